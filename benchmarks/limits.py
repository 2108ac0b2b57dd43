"""Where one core's time goes in `rrl label`, and how near the networks come to that core's limit.

OMP_NUM_THREADS=1 python benchmarks/limits.py CORPUS [-m MODEL] [--sentences 30000]

The limit is the best rate of a lone matrix product in ONNX Runtime, in the model's own precision.
"""

from __future__ import annotations

import argparse
import tempfile
import time
import timeit
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from speed import SHORT, texts_of, write_files

from rrl_cli.cli.app import app
from rrl_cli.engines.onnx.graph import FUSED, Graph
from rrl_cli.engines.onnx.runtime import OnnxEngine, open_session
from rrl_cli.engines.predictor import Predictor
from rrl_cli.model.contents import Model
from rrl_cli.model.names import open_model
from rrl_cli.pipeline import rows, spine

STAGES = (
    (OnnxEngine, "__init__", "loading"),
    (spine, "segment", "split"),
    (spine, "annotate", "annotate"),
    (spine, "tokenise", "features and tokens"),
    (OnnxEngine, "vectors", "encoder"),
    (OnnxEngine, "logits", "head"),
    (Predictor, "__call__", "decide"),
    (rows, "add", "rows"),
)
SIDE, ONE = 1024, np.array(1, np.float32)


def run(inputs: Path, model: str) -> tuple[Counter[str], list[int]]:
    """Labels the inputs. Returns each stage's seconds, less those of the stages within it, and each row's length."""
    seconds, lengths = Counter[str](), []

    def clocked(function: Callable[..., Any], stage: str) -> Callable[..., Any]:
        def call(*given: Any) -> Any:
            started, within, result = time.perf_counter(), seconds.total(), function(*given)
            seconds[stage] += time.perf_counter() - started - (seconds.total() - within)
            if stage == "encoder":
                lengths.extend(given[1].rows.lengths.tolist())
            return result

        return call

    with ExitStack() as patches:
        for owner, name, stage in STAGES:
            patches.enter_context(patch.object(owner, name, clocked(getattr(owner, name), stage)))
        started, options = time.perf_counter(), ("-m", model, "--device", "cpu", "--no-rerank", "--workers", "0")
        app(["label", str(inputs), *options, "-o", f"{inputs}.jsonl"], standalone_mode=False)
        seconds["read, and all else"] = time.perf_counter() - started - seconds.total()
    del seconds["loading"]
    return seconds, lengths


def operations(model: Model, lengths: list[int]) -> float:
    """The arithmetic operations that the encoder needs for rows of these lengths: matrix products and attention."""
    network, weights = model.description.network, model.classifier.weights
    if network.light:
        return 2 * sum(lengths) * sum(weights[f"encoder.{name}.weight"].size for name in ("near", "far"))
    from transformers import AutoConfig

    config = AutoConfig.from_pretrained(network.backbone.id, revision=network.backbone.revision or None)
    adapters = [
        (value, weights[name.replace("lora_A", "lora_B")]) for name, value in weights.items() if "lora_A" in name
    ]
    products = sum(down.shape[1] * len(up) for down, up in adapters)  # each linear layer has an adapter of its shape
    kinds = getattr(config, "layer_types", [""] * config.num_hidden_layers)[: network.layers]
    reach = [config.local_attention if kind == "sliding_attention" else np.inf for kind in kinds]
    return sum(n * (2 * products + 4 * config.hidden_size * np.minimum(n, reach).sum()) for n in lengths)


def limit(path: Path, int8: bool) -> float:
    graph, x = Graph(path), np.ones((SIDE, SIDE), np.uint8 if int8 else np.float32)
    given = graph.input("x", x.dtype.type, SIDE, SIDE)
    if int8:
        graph.save(graph.op("MatMulIntegerToFloat", given, x.astype(np.int8), ONE, ONE, domain=FUSED))
    else:
        graph.save(graph.op("MatMul", given, x))
    session = open_session(path)
    return 2 * SIDE**3 / min(timeit.repeat(lambda: session.run(None, {"x": x}), number=1, repeat=50))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("-m", "--model", default="judgment-fast")
    parser.add_argument("--sentences", type=int, default=30_000)
    options = parser.parse_args()
    model = open_model(options.model)
    with tempfile.TemporaryDirectory() as scratch:
        write_files(short := Path(scratch, "short"), SHORT, 2)
        write_files(inputs := Path(scratch, "inputs"), texts_of([options.corpus]), options.sentences)
        run(short, options.model)
        seconds, lengths = run(inputs, options.model)
        sentences = Path(f"{inputs}.jsonl").read_bytes().count(b"\n")
        most = limit(Path(scratch, "product.onnx"), model.description.network.int8)
    print(f"{sentences / seconds.total():.1f} sentences/s, of {sum(lengths) / sentences:.0f} tokens each")
    for stage, spent in seconds.most_common():
        print(f"{spent / seconds.total():6.1%} {stage}")
    rate = operations(model, lengths) / seconds["encoder"]
    print(f"The encoder does {rate / 1e9:.0f} of {most / 1e9:.0f} billion operations a second.")


if __name__ == "__main__":
    main()
