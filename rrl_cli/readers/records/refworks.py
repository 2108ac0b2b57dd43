"""RefWorks' tagged text."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers.fields import Fields
from rrl_cli.readers.records.abstracts import documents, from_fields
from rrl_cli.readers.records.joined_tags import OwnLines
from rrl_cli.readers.records.tagged import Tagged, tagged_records
from rrl_cli.readers.source import ReadOptions, Source

# Only its own tags, and RT only before a type, since a wrapped line may open with "CT scans" or "RT was given."
FIELD = re.compile(
    r"(RT(?= +[A-Za-z][A-Za-z ,/()-]{2,40}\s*$)|A[1-6BDNV]|T[1-3]|U\d{1,2}|K1|C[LNR]|D[BOS]|ED|FD|I[DPS]|J[FO]|L[AKL]"
    r"|NO|O[LPT]|P[BP]|RD|S[FLNPRT]|UL|VO|W[PTV]|YR|PMC?ID)(?=\s|$)"
)
NAMES = {"FD": "date", "K1": "keywords", "NO": "notes", "OP": "ep", "OT": "originaltitle", "UL": "url"}
PROSE = ("AB", "T1")


def read(source: Source) -> Iterator[Document | InputError]:
    lines = OwnLines(source, "RefWorks")
    records = tagged_records(lines, FIELD, lambda tag, *_: tag == "RT", "\n")
    yield from documents(records, lambda record: _document(record, source.options))
    yield from lines.errors


def _document(record: Tagged, options: ReadOptions) -> Document:
    values = {tag: ("\n\n" if tag in PROSE else "; ").join(lines) for tag, lines in record.items()}
    renamed = [(name, values[tag]) for tag, name in NAMES.items() if tag in values]
    return from_fields(Fields([*renamed, *values.items()]), options)
