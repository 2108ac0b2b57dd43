"""The Atom feed that arXiv's API returns, an entry at a time."""

from __future__ import annotations

from collections.abc import Iterator

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers.fields import Fields
from rrl_cli.readers.layout.spans import collapsed
from rrl_cli.readers.records.abstracts import documents, from_fields
from rrl_cli.readers.records.markup import check_length, streamed
from rrl_cli.readers.source import ReadOptions, Source
from rrl_cli.readers.xml import Element, name

NAMES = {"summary": "abstract", "journal_ref": "so", "id": "url"}


def read(source: Source) -> Iterator[Document | InputError]:
    entries = streamed(source.stream, source.options.limits, ("entry",))
    return documents(entries, lambda entry: _document(entry, source.options))


def _document(entry: Element, options: ReadOptions) -> Document:
    check_length(entry, options.limits)
    values = {name(child): collapsed("".join(child.itertext())) for child in entry if name(child)}
    if "/api/errors" in values.get("id", ""):
        raise InputError(f"is an error message from arXiv: {values.get('summary', '')}")
    values["authors"] = "; ".join(collapsed(found.text or "") for found in entry.iterfind("{*}author/{*}name"))
    values["keywords"] = "; ".join(found.get("term", "") for found in entry.iterfind("{*}category"))
    renamed = [(new, values.get(old, "")) for old, new in NAMES.items()]
    return from_fields(Fields([*renamed, *values.items()]), options)
