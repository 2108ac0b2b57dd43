"""How fast `rrl label` can feed a GPU, measured on any machine with a network that takes no time.

python benchmarks/feeding.py CORPUS [--sentences 200000] [--workers 2]

All else is real: reading, splitting, tokenising, packing and padding rows, deciding, and writing JSONL. The process
that drives the GPU sets the ceiling, however many workers there are.
"""

from __future__ import annotations

import argparse
import resource
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from unittest.mock import patch

import numpy as np
from speed import write_files

from rrl_cli.bundle.names import open_model
from rrl_cli.cli.app import app
from rrl_cli.corpus import read_corpus
from rrl_cli.nn.backend import Text
from rrl_cli.nn.tokens import Packer, padded
from rrl_cli.nn.torch_backend import GPU_CHARACTERS
from rrl_cli.predictor import Predictor
from rrl_cli.settings import Runtime

MODEL = "judgment-fast"


class Instant:
    on_gpu, group_characters = True, GPU_CHARACTERS

    def __init__(self, packer: Packer, labels: int) -> None:
        self.packer, self._labels, self._chance = packer, labels, np.random.default_rng(0)

    def read(self, texts: Sequence[Text]) -> tuple[np.ndarray, list[bool]]:
        tokenized = [text.tokens or self.packer.tokenize(text.sentences) for text in texts]
        padded([row for tokens, _ in tokenized for row in self.packer.pack(tokens)], 0)
        truncated = [cut for _, cuts in tokenized for cut in cuts]
        return self.cosines(truncated), truncated

    def cosines(self, sentences: Sequence[object]) -> np.ndarray:
        return self._chance.random((len(sentences), self._labels), np.float32)


def cpu_seconds(who: int) -> float:
    usage = resource.getrusage(who)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--sentences", type=int, default=200_000)
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    model = open_model(MODEL)
    instant = Instant(Predictor(model, Runtime(), rerank=False).networks.backend.packer, len(model.description.labels))
    with tempfile.TemporaryDirectory() as scratch, patch("rrl_cli.nn.engines.open_backend", return_value=instant):
        inputs, rows = Path(scratch, "inputs"), Path(scratch, "rows.jsonl")
        write_files(inputs, [document.sentences for document in read_corpus(options.corpus)], options.sentences)
        command = ["label", str(inputs), "-m", MODEL, "-o", str(rows), "--workers", str(options.workers)]
        clocks = time.perf_counter, time.process_time, lambda: cpu_seconds(resource.RUSAGE_CHILDREN)
        before = [clock() for clock in clocks]
        app(command, standalone_mode=False)
        spent = [clock() - start for clock, start in zip(clocks, before, strict=True)]
        rates = rows.read_bytes().count(b"\n") / np.array(spent)
    for name, rate in zip(("here, end to end", "ceiling of the driving process", "each worker"), rates, strict=True):
        print(f"{rate:10,.0f} sentences/s: {name}")


if __name__ == "__main__":
    main()
