"""MEDLINE, which PubMed saves as .nbib or .txt."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from Bio import Medline

from rrl_cli.core.records import Document
from rrl_cli.readers.fields import Fields
from rrl_cli.readers.records.abstracts import from_fields
from rrl_cli.readers.source import Source

TAGGED = re.compile(r"[A-Z][A-Z0-9 ]{3}-")
DOI = re.compile(r"(10\.\S+) \[doi\]")
INDENT = " " * 6
WRAPPED = ("OAB", "BTI", "CI")  # running text that Biopython leaves as a list of lines


def read(source: Source) -> Iterator[Document]:
    for record in Medline.parse(_regular(source.lines())):
        values = {tag: _joined(tag, value) for tag, value in record.items()}
        doi = DOI.search(f"{values.get('AID')} {values.get('LID')}")
        yield from_fields(Fields([*values.items(), ("doi", doi[1] if doi else "")]), source.options)


def _regular(lines: Iterable[str]) -> Iterator[str]:
    """Biopython wants one blank line between records, none within one, and six spaces before a wrapped line."""
    started = False
    for line in lines:
        if line.startswith("PMID-"):
            yield "\n"
        if TAGGED.match(line):
            started = True
            yield line
        elif started and line.strip():
            yield INDENT + line.strip()


def _joined(tag: str, value: str | list[str]) -> str:
    return value if isinstance(value, str) else (" " if tag in WRAPPED else "; ").join(value)
