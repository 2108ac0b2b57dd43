"""How well duplicates are found, and what a large screening sheet costs.

python benchmarks/duplicates.py score SET... [--errors]
python benchmarks/duplicates.py scale CORPUS [--records 100000] [-o sheet.xlsx]

A SET is a folder with records_pre_merged.csv and merged_record_ids.csv, as BibDedupe lays its data out. It is scored as
BibDedupe does: a removal is wrong if it leaves a publication with no record, which is then "lost". "marked" counts the
records that are kept for a person to check, and "with marked" is the recall once the true ones among them are removed
too. CORPUS has labelled abstracts.
"""

from __future__ import annotations

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from rrl_cli.annotate import annotate
from rrl_cli.core.figures import percent
from rrl_cli.core.records import Document, Reference
from rrl_cli.corpus import read_corpus
from rrl_cli.exports.table.duplicates import find_duplicates
from rrl_cli.exports.table.identity import Identity
from rrl_cli.pipeline import spine
from rrl_cli.pipeline.parts import Task
from rrl_cli.pipeline.rows import Result, encode
from rrl_cli.readers.inputs import find_inputs
from rrl_cli.readers.records.jsonl import presplit
from rrl_cli.readers.source import ReadOptions
from rrl_cli.text.segment import segment

IDS = ("ID", "record_id")
COUNTS = ("records", "duplicates", "removed", "lost", "marked", "confirmed")
REPEATED, DOUBTFUL = 0.3, 0.15


def records(path: Path) -> Iterator[Document]:
    for texts in spine.read(find_inputs([path]).inputs, Task(ReadOptions(keep=IDS, keep_empty=True))):
        for part in texts.parts:
            if part.failures:
                sys.exit(f"{path}: {part.failures[0].error}")
            yield from part.documents


def publications(folder: Path, documents: list[Document]) -> list[str]:
    """The labels: for each record, a name that it shares with its duplicates."""

    def bare(name: str) -> str:
        return name.removeprefix("id_").lstrip("0")

    with (folder / "merged_record_ids.csv").open(newline="") as lines:
        groups = [row["merged_ids"].split(";") for row in csv.DictReader(lines)]
    group_of = {bare(name): bare(group[0]) for group in groups for name in group}
    names = [bare(next(filter(None, document.meta.values()))) for document in documents]
    return [group_of.get(name, name) for name in names]


def score(folder: Path, errors: bool) -> Counter[str]:
    documents = list(records(folder / "records_pre_merged.csv"))
    truth = publications(folder, documents)
    abstracts = (" ".join(own.text[block.start : block.end] for block in own.blocks) for own in documents)
    firsts, doubts = find_duplicates(
        [Identity.of(own.title, own.reference, abstract) for own, abstract in zip(documents, abstracts, strict=True)]
    )
    kept = sorted(set(firsts))
    confirmed = {later for later, doubt in doubts.items() if truth[later] == truth[doubt.first]}
    earliest = {truth[position]: position for position in reversed(kept)}
    wrong = [(first, own) for own, first in enumerate(firsts) if truth[first] != truth[own]]
    missed = [(earliest[truth[own]], own) for own in kept if earliest[truth[own]] != own and own not in confirmed]
    for kind, pairs in (("wrong", wrong), ("missed", missed)) if errors else ():
        for pair in pairs:
            print(kind)
            for document in (documents[position] for position in pair):
                print("  ", document.title, *(value[:30] for value in document.reference), sep=" | ")
    return Counter(
        records=len(truth),
        duplicates=len(truth) - len(set(truth)),
        removed=len(truth) - len(kept),
        lost=len(set(truth)) - len(earliest),
        marked=len(doubts),
        confirmed=len(confirmed),
    )


def print_scores(name: str, counts: Counter[str]) -> None:
    right = counts["removed"] - counts["lost"]
    recalls = (percent(found / counts["duplicates"]) for found in (right, right + counts["confirmed"]))
    print("|", " | ".join([name, *(f"{counts[column]:,}" for column in COUNTS), *recalls]), "|")


def lines(corpus: Path, count: int) -> Iterator[bytes]:
    """Generates lines as `rrl label --per document` writes them. Some are duplicates, and half of those have no DOI."""
    draw = random.Random(0)
    abstracts = [(presplit(own.sentences), own.labels) for own in read_corpus(corpus)]
    split = [(document, segment(document), labels) for document, labels in abstracts]
    for number in range(count):
        work = draw.randrange(number) if number and draw.random() < REPEATED else number
        document, sentences, labels = split[work % len(split)]
        doi = f"10.5555/{work}" if work == number or draw.random() < 0.5 else ""
        authors = "; ".join(f"Author{work + n}, A. B." for n in range(6))
        document.doc_id, document.source, document.record_id = f"search.ris/{number + 1}", "search.ris", doi
        document.title = f"Study {work}: {sentences[0].text[:100]}"
        place = str(1 + work % 35), "1", str(1 + work // 35)
        document.reference = Reference(authors, str(1990 + work % 35), "Journal of Invented Studies", doi, "", *place)
        flags = [draw.random() < DOUBTFUL for _ in labels]
        decided = [
            (role := label[0] if label else "OTHER", 0.9, "OTHER", False, False, doubtful, False, "a@0", role, 0.9)
            for label, doubtful in zip(labels, flags, strict=True)
        ]
        yield encode([Result(document, annotate(document, sentences, False), decided).document_row()])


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
    print("|", " | ".join(["set", *COUNTS, "recall", "with marked"]), "|\n" + "|---" * 9 + "|")
    total = Counter[str]()
    for folder in options.paths:
        total.update(counts := score(folder, options.errors))
        print_scores(folder.name, counts)
    print_scores("all", total)


if __name__ == "__main__":
    main()
