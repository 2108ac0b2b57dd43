"""Counts the faults of structure in texts that came from a PDF, and the separate opinions that are found.

    python benchmarks/structure.py COURTS [--part development] [--list]

COURTS is the folder of the `courts` corpus. `structure.csv` has model-labelled line numbers of its texts, counted
from 1: those that were `read`, and among them each running `head` or page number, `footnote`, `title` (a caption,
byline or heading) and line that opens one of the court's own `numbered` paragraphs. The other lines read are the body,
and a head above all of it counts as a title.
The separate opinions are the corpus's own, in every text of the part's courts. The `second sample` has other texts
of the courts that are `set aside`.
"""

from __future__ import annotations

import argparse
import csv
import gzip
import hashlib
import json
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise, takewhile
from pathlib import Path
from typing import Any

from rrl_cli.annotate import annotate
from rrl_cli.core.records import SEPARATE, Document, Sentence
from rrl_cli.readers.layout.plain_text import lay_out
from rrl_cli.readers.layout.spans import blanked
from rrl_cli.text.segment import segment

Json = dict[str, Any]
Fault = tuple[str, int]  # its kind, and the line
LONE_NUMBER = re.compile(r"[\[({¶ ]*\d{1,3}(?:\.\d+)*[.)\]} ]*")
UNFINISHED = re.compile(r"(?:(?<!;) [a-z]+|,)$")
KINDS = (
    "running head in a sentence",
    "footnote among the sentences",
    "body set aside",
    "title fused with a sentence",
    "paragraph number alone",
    "false paragraph number",
    "paragraph number missed",
    "body cut after a word or a comma",
)


def part_of(judgment: Json) -> str:
    """A third of the training courts are set aside, and all the others."""
    aside = judgment["split"] != "train" or hashlib.sha256(judgment["court"].encode()).digest()[0] % 3 == 0
    return "set aside" if aside else "development"


def judgments(folder: Path) -> Iterator[Json]:
    for split in ("train", "dev", "test"):
        with gzip.open(folder / f"{split}.jsonl.gz", "rt", encoding="utf-8") as lines:
            yield from (json.loads(line) | {"split": split} for line in lines)


def numbers(ranges: str) -> list[int]:
    ends = (span.split("-") for span in ranges.split())
    return [number for span in ends for number in range(int(span[0]), int(span[-1]) + 1)]


def faults(document: Document, sentences: list[Sentence], labels: dict[str, str]) -> Iterator[Fault]:
    """Adjacent lines with one fault count once. A number is false once for each paragraph that it wrongly opens."""
    lines = ["", *document.text.split("\n")]
    starts = list(accumulate((len(line) + 1 for line in lines[1:]), initial=0))
    kinds = {number: "body" for number in numbers(labels["read"]) if lines[number].strip()}
    kinds |= {number: kind for kind in ("head", "footnote", "title") for number in numbers(labels[kind])}
    cover = takewhile(lambda number: kinds[number] != "body", sorted(kinds))
    kinds |= {number: "title" for number in cover if kinds[number] == "head" and not lines[number].strip().isdigit()}
    numbered, view = set(numbers(labels["numbered"])), blanked(document.text, document.furniture)
    kept: set[int] = set()
    opened: dict[int, str] = {}
    previous = ""
    for sentence in sentences:
        first, last = bisect_right(starts, sentence.start), bisect_right(starts, sentence.end - 1)
        own = [n for n in range(first, last + 1) if view[starts[n - 1] : starts[n] - 1].strip()]
        kept.update(own)
        number, changed, previous = (
            sentence.paragraph_number,
            sentence.paragraph_number != previous,
            sentence.paragraph_number,
        )
        opened.setdefault(first, number)
        if {"title", "body"} <= {kinds.get(n) for n in own}:
            yield "title fused with a sentence", first
        if kinds.get(first) == "body" and LONE_NUMBER.fullmatch(sentence.text):
            yield "paragraph number alone", first
        if first in kinds and number and changed and first not in numbered:
            yield "false paragraph number", first
    for above, below in pairwise(sentences):
        last, first = bisect_right(starts, above.end - 1), bisect_right(starts, below.start)
        if kinds.get(last) == kinds.get(first) == "body" and UNFINISHED.search(above.text[-40:]):
            yield "body cut after a word or a comma", last
    for line in numbered:
        if not (opened.get(line) and re.match(rf"\D*0*{re.escape(opened[line])}(?!\d)", lines[line])):
            yield "paragraph number missed", line
    wrong = {("head", True): KINDS[0], ("footnote", True): KINDS[1], ("body", False): KINDS[2]}
    worded = (n for n in sorted(kinds) if re.search(r"[^\W\d_]" if kinds[n] == "body" else r"[^\W_]", lines[n]))
    for kind, run in groupby(worded, key=lambda n: wrong.get((kinds[n], n in kept))):
        if kind:
            yield kind, next(run)


def openings(judgment: Json) -> Iterator[tuple[str, int, int]]:
    """The kind of each separate opinion, and the span of its first sentence: the likest place with its letters."""
    offsets = [match.start() for match in re.finditer(r"[^\W\d_]", judgment["text"])]
    text = "".join(judgment["text"][offset] for offset in offsets)
    sentences = [re.sub(r"[\W\d_]", "", sentence) for sentence in judgment["sentences"]]
    before = list(accumulate(map(len, sentences), initial=0))
    for kind in SEPARATE:
        for index in judgment.get(kind, ()):
            words, expected = "".join(sentences[index : index + 3]), before[index] * len(text) / before[-1]
            places = ([match.start() for match in re.finditer(words[:length], text)] for length in (80, 40, 15, 5))
            start = min(next(filter(None, places)), key=lambda place: abs(place - expected))
            yield kind, offsets[start], offsets[min(start + len(sentences[index]), len(offsets) - 1)]


def opinions(judgment: Json, sentences: list[Sentence]) -> Iterator[tuple[str, str]]:
    """An opinion is found if a separate one of its kind starts within three sentences of its first."""
    speakers = [(sentence.opinion, sentence.author) for sentence in sentences]
    starts = {
        i: kind for i, (kind, _) in enumerate(speakers) if kind in SEPARATE and speakers[i - 1 : i] != [speakers[i]]
    }
    matched = set()
    for kind, *span in openings(judgment):
        index, last = (max(0, bisect_right(sentences, at, key=lambda sentence: sentence.start) - 1) for at in span)
        near = {at for at in starts if index - 3 <= at <= last + 3}
        matched |= near
        verdict = "found" if kind in map(starts.get, near) else "found as the other kind" if near else "missed"
        yield f"separate opinion {verdict}", sentences[index].text
    yield from (("separate opinion that the corpus lacks", sentences[at].text) for at in starts.keys() - matched)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("courts", type=Path)
    parser.add_argument("--part", choices=["set aside", "second sample", "development"], default="set aside")
    parser.add_argument("--list", action="store_true", help="print each fault")
    options = parser.parse_args()
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        labelled = {row["id"]: row for row in csv.DictReader(file) if row["part"] == options.part}
    counts = Counter(dict.fromkeys(KINDS, 0))
    for judgment in judgments(options.courts):
        if (part_of(judgment) == "development") != (options.part == "development"):
            continue
        document = lay_out(judgment["text"])
        sentences = annotate(document, segment(document), judgment=True).sentences
        labels = labelled.get(judgment["id"])
        for kind, where in [*(faults(document, sentences, labels) if labels else ()), *opinions(judgment, sentences)]:
            counts[kind] += 1
            if options.list:
                print(judgment["id"], kind, where, sep="\t")
    for kind, count in counts.items():
        print(f"{count:5}  {kind}")


if __name__ == "__main__":
    main()
