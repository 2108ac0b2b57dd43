"""MEDLINE, which PubMed saves as .nbib or .txt, and which ERIC and Ovid imitate."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers.fields import Fields
from rrl_cli.readers.records.abstracts import documents, from_fields
from rrl_cli.readers.records.authors import FULL_NAMES, as_group
from rrl_cli.readers.records.joined_tags import OwnLines
from rrl_cli.readers.records.tagged import Tagged, tagged_records
from rrl_cli.readers.source import ReadOptions, Source

# A word processor changes the spaces and the dash.
FIELD = re.compile(r"(?=[A-Z][A-Z0-9 \xa0]{3}[ \xa0]?[-–](?:\s|$)|PMID-)([A-Z0-9]+)[ \xa0]*[-–]")
COUNTER = re.compile(r"<\d+\.? ?>\s*")  # Ovid numbers its records
RUN_ON = re.compile(r"(?<=\S)(?=PMID- \d+\s*$)")  # where a joined file had no last line end
DOI = re.compile(r"(10\.\S+) \[doi\]")
PROSE = ("AB", "TI", "BTI", "CI")


def read(source: Source) -> Iterator[Document | InputError]:
    lines = OwnLines(source, "MEDLINE")
    records = tagged_records(_regular(lines), FIELD, _starts, " ")
    yield from documents(records, lambda record: _document(record, source.options))
    yield from lines.errors


def _regular(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        if "PMID- " in line:
            yield from RUN_ON.split(line)
        else:
            yield "\n" if line.startswith("<") and COUNTER.fullmatch(line) else line


def _starts(tag: str, record: Tagged, after_blank: bool) -> bool:
    return tag == "PMID" or (after_blank and tag == next(iter(record)))


def _document(record: Tagged, options: ReadOptions) -> Document:
    """The document for a record. OAB holds its other abstracts, and OABL the language of each."""
    others, languages = record.get("OAB", []), record.get("OABL", [])
    if len(others) == len(languages):
        others = [text for _, text in sorted(zip(languages, others, strict=True), key=lambda pair: pair[0] != "eng")]
    values = {tag: ("\n\n" if tag in PROSE else "; ").join(lines) for tag, lines in record.items()}
    doi = DOI.search(f"{values.get('AID')} {values.get('LID')}")
    groups = record.get("CN", []) if "PMID" in record else []
    names = [*(record.get("FAU") or record.get("AU", [])), *map(as_group, groups)]
    own = [("doi", doi[1] if doi else ""), ("oab", "".join(others[:1])), (FULL_NAMES, "; ".join(names))]
    return from_fields(Fields([*own, *values.items()]), options, others)
