"""Sentence-end F1 and speed of rrl's splitter on gold sets.

    python benchmarks/splitting.py GOLD [GOLD ...] [--wrap COLUMNS] [--splitter PIPELINE]

GOLD, plain or gzipped, is a Label Studio export (LegalEval), a JSON object of `{"text", "annotations"}` documents
(Savelka et al.), or a corpus in rrl's JSONL form, whose sentences are joined by spaces.
"""

from __future__ import annotations

import argparse
import gzip
import json
import re
import time
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path

from rrl_cli.core.records import Document
from rrl_cli.text.segment import segment

Gold = tuple[str, Iterable[int]]


def read_gold(path: Path) -> Iterator[Gold]:
    """Each text, with the offsets at which its sentences end."""
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    if ".jsonl" in path.suffixes:
        for line in data.splitlines():
            sentences = [sentence + " " for sentence in json.loads(line)["sentences"]]
            yield "".join(sentences), accumulate(map(len, sentences))
    elif isinstance(content := json.loads(data), list):
        for task in content:
            yield task["data"]["text"], [span["value"]["end"] for span in task["annotations"][0]["result"]]
    else:
        for decision in content.values():
            yield decision["text"], [span["end"] for span in decision["annotations"]]


def wrapped(text: str, columns: int) -> str:
    """`text` hard-wrapped by turning spaces into line feeds, so that offsets hold."""
    return re.sub(rf"(?=[^\n]{{{columns + 1}}})([^\n]{{1,{columns}}}) ", "\\1\n", text)


def measure(golds: Iterable[Gold], columns: int | None, splitter: str | None) -> str:
    right = found = wanted = characters = 0
    seconds = 0.0
    for text, ends in golds:
        gold = {len(text[:end].rstrip()) for end in ends}
        document = Document(wrapped(text, columns) if columns else text)
        started = time.process_time()
        ours = {sentence.end for sentence in segment(document, splitter)}
        seconds += time.process_time() - started
        right, found, wanted = right + len(ours & gold), found + len(ours), wanted + len(gold)
        characters += len(text)
    return (
        f"F1 {2 * right / (found + wanted):.3f}, precision {right / found:.3f}, recall {right / wanted:.3f}, "
        f"{wanted:,} sentences, {characters / seconds / 1e6:.1f}M characters per CPU second"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("gold", nargs="+", type=Path, help="files that are scored together")
    parser.add_argument("--wrap", type=int, metavar="COLUMNS", help="hard-wrap each text first")
    parser.add_argument("--splitter", help="a spaCy pipeline, in place of rrl's own splitter")
    options = parser.parse_args()
    segment(Document("Load the libraries. Then start the clock on the docu-\nments."), options.splitter)
    print(measure((gold for path in options.gold for gold in read_gold(path)), options.wrap, options.splitter))


if __name__ == "__main__":
    main()
