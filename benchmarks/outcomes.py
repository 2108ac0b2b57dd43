"""How often rrl tells who won, and how often it is right.

    python benchmarks/outcomes.py CLONES --half dev
    python benchmarks/outcomes.py CLONES --corpus nm-outcomes/dev.jsonl.gz

CLONES holds clones of public GitHub repositories, each at OWNER/NAME.

--half reads the real judgments listed in outcomes.csv, whose outcomes are model-labelled. Where a line has a `field`,
the judgment is the text at that place in a JSON file. The outcome `unknown` marks a file that decides no case, such as
a party's argument: any answer for it is wrong, and it is left out of the share answered.

--corpus reads New Mexico appeals in rrl's JSONL form, with `RPC` on the sentences that state the outcome. The outcome
itself is the annotators' own, from chinmusique/outcome-prediction.
"""

from __future__ import annotations

import argparse
import csv
import gzip
import json
import subprocess
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from rrl_cli.core.records import Document, Sentence
from rrl_cli.law.outcome import outcome_of
from rrl_cli.law.speakers import attributed
from rrl_cli.readers.inputs import Input
from rrl_cli.readers.loading import load
from rrl_cli.readers.opening import open_source
from rrl_cli.readers.records.jsonl import presplit
from rrl_cli.readers.source import ReadOptions
from rrl_cli.text.segment import segment

ANNOTATED = {"Affirm": "dismissed", "Dismiss": "dismissed", "Reverse": "allowed", "Complex": "mixed"}


class Judgment(NamedTuple):
    """A judgment with its known outcome. `marked` holds the sentences that state it, where they are known."""

    court: str
    name: str
    sentences: list[Sentence]
    outcome: str
    marked: frozenset[int] = frozenset()


def stored(clone: Path, commit: str, path: str) -> bytes:
    return subprocess.run(["git", "-C", clone, "show", f"{commit}:{path}"], capture_output=True, check=True).stdout


def real(clones: Path, half: str) -> Iterator[Judgment]:
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as listing:
        lines = [line for line in csv.DictReader(listing) if line["half"] == half]
    for line in lines:
        data, suffix = stored(clones / line["repository"], line["commit"], line["path"]), Path(line["path"]).suffix
        if line["field"]:
            value = json.loads(data)
            for step in line["field"].split("."):
                value = value[int(step) if step.isdigit() else step]
            data, suffix = value.encode(), ".txt"
        yield Judgment(line["court"], f"{line['path']} {line['field']}", split(data, suffix), line["outcome"])


def split(data: bytes, suffix: str) -> list[Sentence]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"judgment{suffix}")
        path.write_bytes(data)
        with open_source(path, ReadOptions()) as source:
            (document,) = load(source, Input(path, path.name))
    assert isinstance(document, Document), document
    return attributed(document, segment(document))


def new_mexico(clones: Path, corpus: Path) -> Iterator[Judgment]:
    for line in gzip.decompress(corpus.read_bytes()).splitlines():
        case = json.loads(line)
        source = stored(clones / "chinmusique/outcome-prediction", "HEAD", f"data/manual_annotation/{case['id']}.json")
        (outcome,) = {
            ANNOTATED[note["role"]] for note in json.loads(source)["annotations"] if note["role"] in ANNOTATED
        }
        marked = frozenset(index for index, label in enumerate(case["labels"]) if label in ("RPC", ["RPC"]))
        document = presplit(case["sentences"])
        yield Judgment("new-mexico", case["id"], attributed(document, segment(document)), outcome, marked)


def measure(judgments: Iterable[Judgment], misses: bool) -> None:
    courts: dict[str, Counter[str]] = defaultdict(Counter)
    seconds = 0.0
    for judgment in judgments:
        started = time.process_time()
        outcome, found = outcome_of(judgment.sentences)
        seconds += time.process_time() - started if courts else 0
        answered = outcome != "unknown"
        courts[judgment.court].update(
            decided=int(judgment.outcome != "unknown"),
            covered=int(answered and judgment.outcome != "unknown"),
            answered=int(answered),
            right=int(answered and outcome == judgment.outcome),
            sentences=len(judgment.sentences),
            found=len(found),
            marked=len(judgment.marked),
            both=len(judgment.marked.intersection(found)),
            touched=int(not judgment.marked.isdisjoint(found)),
        )
        if misses and outcome != judgment.outcome:
            print(f"{judgment.name}: {outcome}, not {judgment.outcome}")
    total = sum(courts.values(), Counter())
    print("| court | judgments | answered | right |\n|---|---|---|---|")
    for court, count in courts.items():
        print(f"| {court} | {count['decided']} | {count['answered']} | {count['right']} |")
    print(
        f"An answer for {total['covered']} of {total['decided']} ({total['covered'] / total['decided']:.1%}), "
        f"right in {total['right']} of {total['answered']} ({total['right'] / total['answered']:.1%}), "
        f"{seconds / total['sentences'] * 1e6:.1f} µs a sentence."
    )
    if total["marked"]:
        print(
            f"Sentences: precision {total['both'] / total['found']:.1%}, recall {total['both'] / total['marked']:.1%}, "
            f"and at least one that is marked in {total['touched']} of {total['answered']} answers."
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clones", type=Path)
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("--half", choices=("dev", "held-out"))
    which.add_argument("--corpus", type=Path)
    parser.add_argument("--misses", action="store_true", help="list each judgment whose answer is wrong or missing")
    options = parser.parse_args()
    judgments = real(options.clones, options.half) if options.half else new_mexico(options.clones, options.corpus)
    measure(judgments, options.misses)


if __name__ == "__main__":
    main()
