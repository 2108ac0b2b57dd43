"""Checks the four shipped models on a GPU against the CPU's labels, and times them beside the k = 6 windows.

python benchmarks/gpu.py JUDGMENTS ABSTRACTS [--device cuda] [--seconds 20]

Each rate is of the whole command, from text files to JSONL, without start-up. A trial run first sizes the input to take
about --seconds, so that any card is done within ten minutes once the backbones are downloaded. It exits with 1 if a
model gives the CPU's label for under 98% of the sentences.
"""

from __future__ import annotations

import argparse
import tempfile
import time
from pathlib import Path

from speed import BASELINES, COLUMNS, MODERNBERT, RRL, Case, row_for, texts_of, write_files

import rrl_cli
from rrl_cli.core.concurrency import cores
from rrl_cli.model.names import NAMES

CHECKED, LEAST_SAME = 300, 0.98
MOST_SENTENCES, READING_RATE, MOST_GAIN = 1_000_000, 2500, 4
WINDOW_COST = 10  # about how many times as long the windows take


def trial(name: str, device: str, inputs: Path) -> tuple[float, float]:
    """The share of labels that are the CPU's, and the sentences a second of one warm process on the device."""
    labellers = rrl_cli.load(name, engine="onnx"), rrl_cli.load(name, device=device)
    cpu, ours = ([row.label for own in one.label_paths(inputs) for row in own.sentences] for one in labellers)
    started, count = time.perf_counter(), 0
    while (seconds := time.perf_counter() - started) < 2:
        count += sum(len(own.sentences) for own in labellers[1].label_paths(inputs))
    return sum(a == b for a, b in zip(cpu, ours, strict=True)) / len(cpu), count / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("judgments", type=Path, help="a corpus in rrl's JSONL form")
    parser.add_argument("abstracts", type=Path)
    parser.add_argument("--device", default="cuda", choices=["cuda", "mps", "cpu"])
    parser.add_argument("--seconds", type=float, default=20)
    options = parser.parse_args()
    texts = {"judgment": texts_of([options.judgments]), "abstract": texts_of([options.abstracts])}
    header, rule = COLUMNS.split("\n")
    print(f"{header} The CPU's label |\n{rule}---|")
    sizes, shares = {}, []
    for name in NAMES:
        own = texts[name.removesuffix("-fast")]
        with tempfile.TemporaryDirectory() as scratch:
            write_files(inputs := Path(scratch, "inputs"), own, CHECKED)
            same, rate = trial(name, options.device, inputs)
        command = [*RRL, "label", "-m", name, "--device", options.device]
        sizes[name] = min(round(rate * options.seconds), MOST_SENTENCES)
        if rate > READING_RATE and options.device != "cpu":  # the device waited for the reader, so workers will help
            sizes[name] *= min(MOST_GAIN, cores())
        print(row_for(Case(name, command, sizes[name]), own), f"{same:.1%} |", flush=True)
        shares.append(same)
    windows = Case(
        "windows, ModernBERT",
        [*BASELINES, "window", "--backbone", MODERNBERT],
        sizes["judgment"] // WINDOW_COST // 4 + 1,
    )
    print(row_for(windows, texts["judgment"]), "|")
    raise SystemExit(min(shares) < LEAST_SAME)


if __name__ == "__main__":
    main()
