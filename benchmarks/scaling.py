"""How CPU time and peak memory grow with the number of documents, and with the length of one.

python benchmarks/scaling.py            # rrl split
python benchmarks/scaling.py -m MODEL   # rrl label
"""

from __future__ import annotations

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

WORDS = "court tenant notice lease appeal order witness deposit repair rent evidence hearing the of a was that"
SENTENCES_EACH = 10
MAXRSS_PER_MB = 1 << (20 if sys.platform == "darwin" else 10)


def prose(sentences: int, seed: int) -> str:
    chance, words = random.Random(seed), WORDS.split()
    made = (" ".join(chance.choices(words, k=22)).capitalize() + "." for _ in range(sentences))
    return "".join(sentence + (" " if number % 5 else "\n\n") for number, sentence in enumerate(made, 1))


def text_files(folder: Path, count: int) -> None:
    for number in range(count):
        (folder / f"{number}.txt").write_text(prose(SENTENCES_EACH, number))


def jsonl_file(folder: Path, count: int) -> None:
    with (folder / "all.jsonl").open("w") as file:
        file.writelines(json.dumps({"text": prose(SENTENCES_EACH, number)}) + "\n" for number in range(count))


def pubmed_file(folder: Path, count: int) -> None:
    article = (
        "<PubmedArticle><MedlineCitation><PMID>{}</PMID><Article><Abstract><AbstractText>{}</AbstractText>"
        "</Abstract></Article></MedlineCitation></PubmedArticle>\n"
    )
    with (folder / "all.xml").open("w") as file:
        file.write("<PubmedArticleSet>\n")
        file.writelines(article.format(number, prose(SENTENCES_EACH, number)) for number in range(count))
        file.write("</PubmedArticleSet>\n")


def one_document(folder: Path, count: int) -> None:
    (folder / "long.txt").write_text(prose(count, 0))


CASES: list[tuple[str, Callable[[Path, int], None], tuple[int, ...]]] = [
    ("text files", text_files, (1_000, 10_000)),
    ("records in one JSONL file", jsonl_file, (1_000, 10_000)),
    ("articles in one PubMed file", pubmed_file, (1_000, 10_000)),
    ("sentences in one document", one_document, (5_000, 20_000)),
]


def measure(command: list[str], make: Callable[[Path, int], None], count: int) -> tuple[float, float]:
    """CPU seconds and peak MB of one run into a run folder."""
    with tempfile.TemporaryDirectory() as scratch:
        inputs = Path(scratch, "inputs")
        inputs.mkdir()
        make(inputs, count)
        arguments = [sys.executable, "-m", "rrl_cli", *command, str(inputs), "-o", f"{scratch}/run/"]
        log = Path(scratch, "log")
        with log.open("wb") as stderr:
            process = subprocess.Popen(arguments, stderr=stderr)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(log.read_text())
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / MAXRSS_PER_MB


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("-m", "--model", help="label with this model, rather than only split")
    model = parser.parse_args().model
    command = ["label", "-m", model] if model else ["split"]
    start_up, memory = measure(command, text_files, 1)
    print("| input | CPU s | CPU ms each, less start-up | peak MB |\n|---|---|---|---|")
    print(f"| 1 text file (start-up) | {start_up:.1f} | | {memory:.0f} |")
    for name, make, counts in CASES:
        for count in counts:
            seconds, memory = measure(command, make, count)
            each = 1000 * (seconds - start_up) / count
            print(f"| {count:,} {name} | {seconds:.1f} | {each:.2f} | {memory:.0f} |", flush=True)


if __name__ == "__main__":
    main()
