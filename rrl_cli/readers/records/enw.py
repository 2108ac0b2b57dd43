"""EndNote's tagged text, which is also called Refer."""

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

FIELD = re.compile(r"%(\S)(?=\s|$)")
NAMES = {
    **{"T": "title", "A": "authors", "D": "year", "8": "date", "J": "journal", "B": "secondarytitle", "O": "j2"},
    **{"X": "abstract", "R": "doi", "M": "accessionnumber", "U": "url", "K": "keywords", "Z": "notes", "F": "label"},
    **{"V": "volume", "N": "issue", "P": "pages", "G": "language", "I": "publisher", "0": "type", "@": "isbn"},
    **{"W": "databaseprovider", "~": "database", "2": "c2", "3": "c3"},
}


def read(source: Source) -> Iterator[Document | InputError]:
    lines = OwnLines(source, "EndNote")
    records = tagged_records(lines, FIELD, _starts, "\n")
    yield from documents(records, lambda record: _document(record, source.options))
    yield from lines.errors


def _starts(tag: str, record: Tagged, after_blank: bool) -> bool:
    """Whether a tag starts a new record. A blank line is not proof: some exporters add extra ones, or leave none."""
    opens = tag == next(iter(record)) or tag in ("0", "T")
    return (tag == "0" and tag in record) or (after_blank and opens and (tag in record or "T" in record))


def _document(record: Tagged, options: ReadOptions) -> Document:
    pairs = [(NAMES.get(tag, tag), ("\n\n" if tag == "X" else "; ").join(values)) for tag, values in record.items()]
    return from_fields(Fields(pairs), options)
