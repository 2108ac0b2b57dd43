"""How well duplicates are found, and what a large screening sheet costs.

python benchmarks/duplicates.py score SET... [--errors]
python benchmarks/duplicates.py scale CORPUS [--records 100000] [-o sheet.xlsx]

A SET is a folder with records_pre_merged.csv and merged_record_ids.csv, as BibDedupe lays its data out. It is scored as
BibDedupe does: a removal is wrong if it leaves a publication with no record, which is then "lost". "marked" counts the
duplicates that the sheet asks a person to check. CORPUS has labelled abstracts.
"""

from __future__ import annotations

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from rrl_cli.core.figures import percent
from rrl_cli.core.records import Document, Reference
from rrl_cli.corpus import read_corpus
from rrl_cli.exports.table.duplicates import doubt, firsts
from rrl_cli.exports.table.identity import Identity
from rrl_cli.pipeline import spine
from rrl_cli.pipeline.parts import Task
from rrl_cli.pipeline.rows import Result, encode
from rrl_cli.readers.inputs import find_inputs
from rrl_cli.readers.records.jsonl import presplit
from rrl_cli.readers.source import ReadOptions
from rrl_cli.text.segment import segment

IDS = ("ID", "record_id")
REPEATED, DOUBTFUL = 0.3, 0.15


def records(path: Path) -> Iterator[Document]:
    for texts in spine.read(find_inputs([path]).inputs, Task(ReadOptions(keep=IDS, keep_empty=True))):
        for part in texts.parts:
            if part.failures:
                sys.exit(f"{path}: {part.failures[0].error}")
            yield from part.documents


def score(folder: Path, errors: bool) -> None:
    def bare(name: str) -> str:
        return name.removeprefix("id_").lstrip("0")

    documents = list(records(folder / "records_pre_merged.csv"))
    with (folder / "merged_record_ids.csv").open(newline="") as lines:
        groups = [row["merged_ids"].split(";") for row in csv.DictReader(lines)]
    group_of = {bare(name): bare(group[0]) for group in groups for name in group}
    names = [bare(next(filter(None, document.meta.values()))) for document in documents]
    truth = [group_of.get(name, name) for name in names]
    identities = [Identity.of(document.title, document.reference) for document in documents]
    found = firsts(identities)
    marked = [own for own, first in enumerate(found) if own != first and doubt(identities[own], identities[first])]
    unmarked = set(truth) - {truth[position] for position in (*found, *marked)}
    removed, repeats = len(found) - len(set(found)), len(truth) - len(set(truth))
    lost = len(set(truth) - {truth[first] for first in found})
    precision, recall = percent((removed - lost) / removed), percent((removed - lost) / repeats)
    cells = folder.name, f"{len(truth):,}", f"{repeats:,}", precision, recall, lost, len(marked), len(unmarked)
    print("|", " | ".join(map(str, cells)), "|")
    earliest: dict[str, int] = {}
    for position, first in enumerate(found) if errors else ():
        right = earliest.setdefault(truth[position], position)
        if truth[first] != truth[position] or first == position != right:
            print("missed" if first == position else "wrong")
            for document in (documents[right if first == position else first], documents[position]):
                print("  ", document.title, *(value[:30] for value in document.reference), sep=" | ")


def lines(corpus: Path, count: int) -> Iterator[bytes]:
    """Generates lines as `rrl label --per document` writes them. Some are duplicates, and half of those have no DOI."""
    draw = random.Random(0)
    abstracts = [(presplit(own.sentences), own.labels) for own in read_corpus(corpus)]
    split = [(document, segment(document), labels) for document, labels in abstracts]
    for number, (document, sentences, labels) in zip(range(count), cycle(split)):
        work = draw.randrange(number) if number and draw.random() < REPEATED else number
        doi = f"10.5555/{work}" if work == number or draw.random() < 0.5 else ""
        authors = "; ".join(f"Author{work + n}, A. B." for n in range(6))
        document.doc_id, document.source, document.record_id = f"search.ris/{number + 1}", "search.ris", doi
        document.title = f"Study {work}: {split[work % len(split)][1][0].text[:100]}"
        document.reference = Reference(authors, str(1990 + work % 35), "Journal of Invented Studies", doi)
        flags = [draw.random() < DOUBTFUL for _ in labels]
        decided = [
            (label[0] if label else "OTHER", 0.9, "OTHER", False, False, doubtful, False, "abstract@0000")
            for label, doubtful in zip(labels, flags, strict=True)
        ]
        yield encode([Result(document, sentences, decided, judgment=False).document_row()])


def scale(corpus: Path, count: int, names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        with (rows := Path(scratch, "all.jsonl")).open("wb") as stream:
            stream.writelines(lines(corpus, count))
        print(f"{count:,} records in {rows.stat().st_size / 1e6:.0f} MB")
        for name in names:
            options = "--to", "ris" if name.endswith(".ris") else "table", "-o", Path(scratch, name)
            command = subprocess.Popen([sys.executable, "-m", "rrl_cli", "export", rows, *options])
            _, status, used = os.wait4(command.pid, 0)
            if status:
                sys.exit(f"The export to {name} failed.")
            print(f"{name}: {used.ru_utime + used.ru_stime:.1f} s of CPU, {used.ru_maxrss / 1024:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=("score", "scale"))
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--errors", action="store_true", help="print each pair that is wrong or missed")
    parser.add_argument("--records", type=int, default=100_000)
    parser.add_argument("-o", "--output", action="append", help="default: sheet.xlsx, sheet.csv and sheet.ris")
    options = parser.parse_args()
    if options.what == "scale":
        scale(options.paths[0], options.records, options.output or ["sheet.xlsx", "sheet.csv", "sheet.ris"])
        return
    print("| set | records | duplicates | precision | recall | lost | marked | lost unmarked |\n" + "|---" * 8 + "|")
    for folder in options.paths:
        score(folder, options.errors)


if __name__ == "__main__":
    main()
