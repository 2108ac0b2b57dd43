"""How CPU time and peak memory grow with the number of documents, and with the length of one.

python benchmarks/scaling.py            # rrl split
python benchmarks/scaling.py -m MODEL   # rrl label
"""

from __future__ import annotations

import argparse
import io
import json
import random
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr
from pathlib import Path

from rrl_cli.cli.app import app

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


def cpu_seconds(command: list[str], make: Callable[[Path, int], None], count: int) -> float:
    with tempfile.TemporaryDirectory() as scratch, redirect_stderr(io.StringIO()) as messages:
        inputs = Path(scratch, "inputs")
        inputs.mkdir()
        make(inputs, count)
        started = time.process_time()
        if app([*command, str(inputs), "-o", f"{scratch}/run/"], standalone_mode=False):
            raise RuntimeError(messages.getvalue())
        return time.process_time() - started


def measure(command: list[str], make: Callable[[Path, int], None], count: int) -> tuple[float, float, float]:
    """The CPU seconds for start-up and for the run, and the peak MB.

    Start-up is timed apart, on one document, since it varies by more than a short run takes.
    """
    start_up, seconds = cpu_seconds(command, make, 1), cpu_seconds(command, make, count)
    return start_up, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MAXRSS_PER_MB


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("-m", "--model", help="label with this model, rather than only split")
    model = parser.parse_args().model
    command = [*(["label", "-m", model] if model else ["split"]), "--workers", "0"]  # the clock sees one process
    print("| input | start-up, CPU s | run, CPU s | CPU ms each | peak MB |\n|---|---|---|---|---|")
    with ProcessPoolExecutor(max_workers=1, max_tasks_per_child=1) as fresh:
        for name, make, counts in CASES:
            for count in counts:
                start_up, seconds, memory = fresh.submit(measure, command, make, count).result()
                each = 1000 * seconds / count
                print(f"| {count:,} {name} | {start_up:.1f} | {seconds:.2f} | {each:.3f} | {memory:.0f} |", flush=True)


if __name__ == "__main__":
    main()
