"""Whole commands side by side, from text files to JSONL.

python benchmarks/speed.py CORPUS... [--scale 1] [--only NAME ...] [--before CHECKOUT] [--fasttext MODEL]

The files are the documents of CORPUS in a seeded order, repeated as often as need be: their raw `text` if they have
one. Start-up is the time of the same command on one short file, and rates leave it out. Memory is that of all the
command's processes together.
"""

from __future__ import annotations

import argparse
import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

import psutil

HERE = Path(__file__).resolve().parent
MODERNBERT = "answerdotai/ModernBERT-base"
RRL, BASELINES = ["-m", "rrl_cli"], [str(HERE / "baselines.py")]
SHORT = [("The appeal is dismissed. Costs follow.", 2)]
MANY, SOME, FEW = 150_000, 2500, 400
COLUMNS = "| Command | Sentences | Sentences/s | Characters/s | Start-up, s | Peak MB |\n|---|---|---|---|---|---|"

Text = tuple[str, int]
"""A document, and how many sentences its corpus counts in it."""


@dataclass(frozen=True)
class Case:
    """A command to time, in `folder` if given. It gets whole documents until they add up to `sentences`."""

    name: str
    command: list[str]
    sentences: int
    cores: int | None = None
    folder: Path | None = None


def cases(before: Path | None, fasttext: Path | None) -> Iterator[Case]:
    fast, large = ([*RRL, "label", "--device", "cpu", "-m", name] for name in ("judgment-fast", "judgment"))
    yield Case("split", [*RRL, "split"], MANY)
    yield Case("judgment-fast", fast, MANY)
    yield Case("judgment-fast, one core", fast, MANY, cores=1)
    if fasttext:
        yield Case("fastText, one core", [str(HERE / "bag_of_words.py"), "label", str(fasttext.resolve())], MANY, 1)
    yield Case("judgment", large, FEW)
    if before:
        yield Case("judgment-fast, before", fast, SOME, folder=before)
        yield Case("judgment, before", large, FEW, folder=before)
    yield Case("windows, ModernBERT", [*BASELINES, "window", "--backbone", MODERNBERT], FEW // 8)
    yield Case("BERT-base and a BiLSTM", [*BASELINES, "peer"], FEW // 4)


def texts_of(corpora: Sequence[Path]) -> list[Text]:
    """A document without its raw text gets four sentences to a paragraph."""
    texts = []
    for path in corpora:
        for line in (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).splitlines():
            record = json.loads(line)
            laid = (" ".join(own.split()) + (" " if n % 4 else "\n\n") for n, own in enumerate(record["sentences"], 1))
            texts.append((record.get("text") or "".join(laid), len(record["sentences"])))
    random.Random(0).shuffle(texts)
    return texts


def write_files(folder: Path, texts: Sequence[Text], sentences: int) -> int:
    """Returns the number of characters. The last document is cut short, in proportion."""
    folder.mkdir()
    characters = 0
    for number, (text, count) in enumerate(cycle(texts)):
        characters += (folder / f"{number:07}.txt").write_text(text[: len(text) * sentences // count], encoding="utf-8")
        if (sentences := sentences - count) <= 0:
            break
    return characters


def timed(case: Case, inputs: Path) -> tuple[float, int, float]:
    """Runs a command. Returns its seconds, its number of rows, and its peak memory in MB."""
    environment = os.environ | ({"OMP_NUM_THREADS": str(case.cores)} if case.cores else {})
    with tempfile.TemporaryFile() as rows, tempfile.TemporaryFile("w+") as messages:
        started, peak, command = time.perf_counter(), 0, [sys.executable, *case.command, str(inputs)]
        process = subprocess.Popen(command, stdout=rows, stderr=messages, env=environment, cwd=case.folder)
        while process.returncode is None:
            with suppress(subprocess.TimeoutExpired, psutil.Error):
                process.wait(1 if time.perf_counter() - started > 3 else 0.02)
            with suppress(psutil.Error):
                if time.perf_counter() - started > 2:
                    own = psutil.Process(process.pid)
                    peak = max(peak, sum(one.memory_info().rss for one in (own, *own.children(recursive=True))))
        seconds = time.perf_counter() - started
        rows.seek(0), messages.seek(0)
        if process.returncode:
            raise SystemExit(messages.read())
        return seconds, sum(1 for _ in rows), peak / 2**20


def row_for(case: Case, texts: Sequence[Text], scale: float = 1) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        write_files(short := Path(scratch, "short"), SHORT, 2)
        characters = write_files(inputs := Path(scratch, "inputs"), texts, round(case.sentences * scale))
        start = min(timed(case, short)[0] for _ in range(2))  # the first fills the caches
        seconds, rows, memory = timed(case, inputs)
    rates = f"{rows / (seconds - start):,.1f} | {characters / (seconds - start):,.0f}"
    return f"| {case.name} | {rows:,} | {rates} | {start:.2f} | {memory:,.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path, nargs="+", help="in rrl's JSONL form")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the sentences that each command gets")
    parser.add_argument("--only", nargs="+", help="the names of the commands to run")
    parser.add_argument("--before", type=Path, help="a checkout of an earlier release, to time its models too")
    parser.add_argument("--fasttext", type=Path, help="a model from bag_of_words.py, to time it too")
    options = parser.parse_args()
    texts = texts_of(options.corpora)
    print(COLUMNS)
    for case in cases(options.before, options.fasttext):
        if not options.only or case.name in options.only:
            print(row_for(case, texts, options.scale), flush=True)


if __name__ == "__main__":
    main()
