"""Where one core's time goes in `rrl label`, and how near the encoder comes to that core's limit.

OMP_NUM_THREADS=1 python benchmarks/limits.py CORPUS [-m MODEL] [--sentences 2000] [--engine int8]

The limit is the best rate of a lone matrix product in ONNX Runtime, in the engine's own precision.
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
from speed import write_files
from transformers import AutoModel, logging

from rrl_cli.cli.app import app
from rrl_cli.corpus import read_corpus
from rrl_cli.engines.onnx.graph import FUSED, Graph
from rrl_cli.engines.onnx.int8 import ONE
from rrl_cli.engines.onnx.runtime import OnnxEngine, open_session
from rrl_cli.model.names import open_model

STAGES = {"__init__": "loading", "_pooled": "encoder", "_read_in_order": "BiLSTM head", "cosines": "label space"}
SIDE = 1024


def run(inputs: Path, model: str, engine: str) -> tuple[Counter[str], list[int]]:
    """Labels the inputs. Returns the seconds spent in each stage except loading, and the length of each encoder row."""
    seconds, lengths = Counter[str](), []

    def clocked(method: Callable[..., Any], stage: str) -> Callable[..., Any]:
        def call(*given: Any) -> Any:
            started, result = time.perf_counter(), method(*given)
            seconds[stage] += time.perf_counter() - started
            if stage == "encoder":
                _, batch, row = given
                lengths.append(len(batch.rows[row]))
            return result

        return call

    with ExitStack() as patches:
        for name, stage in STAGES.items():
            patches.enter_context(patch.object(OnnxEngine, name, clocked(getattr(OnnxEngine, name), stage)))
        started = time.perf_counter()
        options = "-m", model, "--engine", engine, "--rerank" if open_model(model).space else "--no-rerank"
        app(["label", str(inputs), *options, "-o", f"{inputs}.jsonl"], standalone_mode=False)
        seconds["all else"] = time.perf_counter() - started - seconds.total()
    del seconds["loading"]
    return seconds, lengths


def operations(model: str, lengths: list[int]) -> float:
    """The arithmetic operations that the encoder needs for rows of these lengths: matrix products and attention."""
    backbone = open_model(model).description.network.backbone
    encoder = AutoModel.from_pretrained(backbone.id, revision=backbone.revision)
    weights = sum(value.numel() for name, value in encoder.named_parameters() if "layer" in name and value.ndim == 2)
    attention = encoder.config.num_hidden_layers * encoder.config.hidden_size
    return sum(2 * weights * length + 4 * attention * length**2 for length in lengths)


def limit(path: Path, engine: str) -> float:
    graph, x = Graph(path), np.ones((SIDE, SIDE), np.uint8 if engine == "int8" else np.float32)
    given = graph.input("x", x.dtype.type, SIDE, SIDE)
    if engine == "int8":
        graph.save(graph.op("MatMulIntegerToFloat", given, x.astype(np.int8), ONE, ONE, domain=FUSED))
    else:
        graph.save(graph.op("MatMul", given, x))
    session = open_session(path)
    return 2 * SIDE**3 / min(timeit.repeat(lambda: session.run(None, {"x": x}), number=1, repeat=200))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("-m", "--model", default="judgment-fast")
    parser.add_argument("--sentences", type=int, default=2000)
    parser.add_argument("--engine", choices=["onnx", "int8"], default="onnx")
    options = parser.parse_args()
    logging.set_verbosity_error()
    with tempfile.TemporaryDirectory() as scratch:
        short, inputs = Path(scratch, "short"), Path(scratch, "inputs")
        write_files(short, [["The appeal is dismissed."]], 1)
        write_files(inputs, [document.sentences for document in read_corpus(options.corpus)], options.sentences)
        run(short, options.model, options.engine)
        seconds, lengths = run(inputs, options.model, options.engine)
        sentences = Path(f"{inputs}.jsonl").read_bytes().count(b"\n")
        most = limit(Path(scratch, "product.onnx"), options.engine)
    print(f"{sentences / seconds.total():.1f} sentences/s, of {sum(lengths) / sentences:.0f} tokens each")
    for stage, spent in seconds.most_common():
        print(f"{spent / seconds.total():6.1%} {stage}")
    rate = operations(options.model, lengths) / seconds["encoder"]
    print(f"The encoder does {rate / 1e9:.0f} of {most / 1e9:.0f} billion operations a second.")


if __name__ == "__main__":
    main()
