"""Whole commands side by side, from text files to JSONL.

python benchmarks/speed.py CORPUS [--scale 1] [--only NAME ...]

The files are the documents of CORPUS, repeated as often as need be. Start-up is the time of the same command on one
short sentence, and rates leave it out. A GPU needs a --scale of some hundreds.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from rrl_cli.corpus import read_corpus

HERE = Path(__file__).parent
MAXRSS_PER_MB = 1 << (20 if sys.platform == "darwin" else 10)
MINILM, MODERNBERT = "sentence-transformers/all-MiniLM-L6-v2", "answerdotai/ModernBERT-base"
RRL, BASELINES = ["-m", "rrl_cli"], [str(HERE / "baselines.py")]


@dataclass(frozen=True)
class Case:
    """A command to time. It is given whole documents until they add up to `sentences`."""

    name: str
    command: list[str]
    sentences: int


def cases() -> list[Case]:
    fast, modern = ([*RRL, "label", "-m", name, "--rerank"] for name in ("judgment-fast", "judgment"))
    return [
        Case("(a) windows, ModernBERT", [*BASELINES, "window", "--backbone", MODERNBERT], 100),
        Case("judgment", modern, 500),
        Case("judgment, torch", [*modern, "--engine", "torch"], 500),
        Case("judgment, int8", [*modern, "--engine", "int8"], 500),
        Case("(a) windows, MiniLM", [*BASELINES, "window", "--backbone", MINILM], 500),
        Case("(b) BERT-base", [*BASELINES, "peer"], 200),
        Case("(b) BERT-base, sorted", [*BASELINES, "peer", "--sort"], 500),
        Case("judgment-fast", fast, 5000),
        Case("judgment-fast, no reranking", [*fast, "--no-rerank"], 5000),
        Case("judgment-fast, torch", [*fast, "--engine", "torch"], 5000),
        Case("judgment-fast, int8", [*fast, "--engine", "int8"], 5000),
        Case("split, one process", [*RRL, "split", "--workers", "0"], 100_000),
        Case("split", [*RRL, "split"], 100_000),
    ]


def write_files(folder: Path, documents: list[list[str]], sentences: int) -> int:
    """Writes documents as text files, four sentences to a paragraph. Returns the number of characters."""
    folder.mkdir()
    characters = 0
    for number, document in enumerate(cycle(documents)):
        text = "".join(" ".join(line.split()) + (" " if n % 4 else "\n\n") for n, line in enumerate(document, 1))
        characters += (folder / f"{number:06}.txt").write_text(text, encoding="utf-8")
        if (sentences := sentences - len(document)) <= 0:
            break
    return characters


def timed(command: list[str], inputs: Path) -> tuple[float, int, float]:
    """Runs a command. Returns its seconds, its number of rows, and the peak memory of its largest process."""
    with tempfile.TemporaryFile() as rows, tempfile.TemporaryFile("w+") as messages:
        started = time.perf_counter()
        process = subprocess.Popen([sys.executable, *command, str(inputs)], stdout=rows, stderr=messages)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        rows.seek(0), messages.seek(0)
        if status:
            raise SystemExit(messages.read())
        return seconds, sum(1 for _ in rows), usage.ru_maxrss / MAXRSS_PER_MB


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the sentences that each command gets")
    parser.add_argument("--only", nargs="+", help="the names of the commands to run")
    options = parser.parse_args()
    documents = [document.sentences for document in read_corpus(options.corpus)]
    print("| Command | Sentences | Sentences/s | Characters/s | Start-up, s | Peak MB |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        short = Path(scratch, "short")
        write_files(short, [["The appeal is dismissed. Costs follow."]], 1)
        for number, case in enumerate(case for case in cases() if not options.only or case.name in options.only):
            characters = write_files(
                inputs := Path(scratch, str(number)), documents, round(case.sentences * options.scale)
            )
            first, warm = timed(case.command, short), timed(case.command, short)  # the first fills the caches
            seconds, rows, memory = timed(case.command, inputs)
            rates = f"{rows / (seconds - warm[0]):,.1f} | {characters / (seconds - warm[0]):,.0f}"
            print(f"| {case.name} | {rows:,} | {rates} | {warm[0]:.1f} | {max(memory, first[2]):,.0f} |", flush=True)


if __name__ == "__main__":
    main()
