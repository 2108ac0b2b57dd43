"""Where one core's time goes in `rrl label`, and how near the encoder comes to that core's limit.

OMP_NUM_THREADS=1 python benchmarks/limits.py CORPUS [-m MODEL] [--sentences 2000]

The limit is the best rate of a lone fp32 matrix product in ONNX Runtime.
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

from rrl_cli.bundle.names import open_model
from rrl_cli.cli.app import app
from rrl_cli.corpus import read_corpus
from rrl_cli.nn.cpu.backend import OnnxBackend, _session
from rrl_cli.nn.cpu.graph import Graph

STAGES = {"__init__": "loading", "_pooled": "encoder", "_logits": "BiLSTM head", "cosines": "label space"}
SIDE = 1024


def run(inputs: Path, model: str) -> tuple[Counter[str], list[int]]:
    """Seconds in each stage but loading, and the length of each row."""
    seconds, lengths = Counter[str](), []

    def clocked(method: Callable[..., Any], stage: str) -> Callable[..., Any]:
        def call(backend: OnnxBackend, given: Any) -> Any:
            started, result = time.perf_counter(), method(backend, given)
            seconds[stage] += time.perf_counter() - started
            if stage == "encoder":
                lengths.append(len(given.ids))
            return result

        return call

    with ExitStack() as patches:
        for name, stage in STAGES.items():
            patches.enter_context(patch.object(OnnxBackend, name, clocked(getattr(OnnxBackend, name), stage)))
        started = time.perf_counter()
        app(["label", str(inputs), "-m", model, "--device", "cpu", "-o", f"{inputs}.jsonl"], standalone_mode=False)
        seconds["all else"] = time.perf_counter() - started - seconds.total()
    del seconds["loading"]
    return seconds, lengths


def operations(model: str, lengths: list[int]) -> float:
    """The layers' matrix products, and attention over whole rows."""
    backbone = open_model(model).description.network.backbone
    encoder = AutoModel.from_pretrained(backbone.id, revision=backbone.revision)
    weights = sum(value.numel() for name, value in encoder.named_parameters() if "layer" in name and value.ndim == 2)
    attention = encoder.config.num_hidden_layers * encoder.config.hidden_size
    return sum(2 * weights * length + 4 * attention * length**2 for length in lengths)


def limit(path: Path) -> float:
    graph, square = Graph(path), np.ones((SIDE, SIDE), np.float32)
    graph.save(graph.op("MatMul", graph.input("x", np.float32, SIDE, SIDE), square))
    session = _session(path)
    return 2 * SIDE**3 / min(timeit.repeat(lambda: session.run(None, {"x": square}), number=1, repeat=200))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("-m", "--model", default="judgment-fast")
    parser.add_argument("--sentences", type=int, default=2000)
    options = parser.parse_args()
    logging.set_verbosity_error()
    with tempfile.TemporaryDirectory() as scratch:
        short, inputs = Path(scratch, "short"), Path(scratch, "inputs")
        write_files(short, [["The appeal is dismissed."]], 1)
        write_files(inputs, [document.sentences for document in read_corpus(options.corpus)], options.sentences)
        run(short, options.model)
        seconds, lengths = run(inputs, options.model)
        sentences = Path(f"{inputs}.jsonl").read_bytes().count(b"\n")
        most = limit(Path(scratch, "product.onnx"))
    print(f"{sentences / seconds.total():.1f} sentences/s, of {sum(lengths) / sentences:.0f} tokens each")
    for stage, spent in seconds.most_common():
        print(f"{spent / seconds.total():6.1%} {stage}")
    rate = operations(options.model, lengths) / seconds["encoder"]
    print(f"The encoder does {rate / 1e9:.0f} of {most / 1e9:.0f} GFLOP/s.")


if __name__ == "__main__":
    main()
