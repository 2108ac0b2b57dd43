"""JSON records, each with a text or with sentences that are already split."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Block, Document
from rrl_cli.readers.fields import ABSTRACT, DOI, OWN_ID, PMID, Fields, asked_for, holds_prose, key, text_names
from rrl_cli.readers.json_records import JsonRecord, as_text, json_records
from rrl_cli.readers.records import works
from rrl_cli.readers.records.abstracts import from_fields
from rrl_cli.readers.records.authors import FULL_NAMES, authors_in
from rrl_cli.readers.records.references import reference_of
from rrl_cli.readers.source import ReadOptions, Source

TEXT = ("sentences", "text", *ABSTRACT)
IDS = ("id", "recordid", *PMID, *DOI, *OWN_ID)
PUBLISHED = {*PMID, *DOI, "journal", "containertitle", "authorships"}


def read(source: Source) -> Iterator[Document | InputError]:
    return from_records(json_records(source, works.wrappers_in(source.head())), source.options)


def from_records(records: Iterable[JsonRecord | InputError], options: ReadOptions) -> Iterator[Document | InputError]:
    for record in records:
        if isinstance(record, InputError):
            yield record
            continue
        try:
            yield _document(record, options)
        except InputError as error:
            yield InputError(f"{record.place} {error}")


def _document(record: JsonRecord, options: ReadOptions) -> Document:
    values = {key(name): value for name, value in works.paper_in(record.values).items()}
    name, content = _content(record, values, options)
    if name == works.INVERTED:
        name, content = "abstract", works.uninverted(content, options.limits)
    if isinstance(content, list):
        options.limits.check_raw(sum(len(item) for item in content if isinstance(item, str)))
    fields = _fields(values | {name: content}, options)
    if isinstance(content, list) and all(isinstance(item, str) for item in content):
        document = presplit(content)
    elif not isinstance(content, str):
        raise InputError(f"has neither a string nor a list of strings as its {name}")
    else:
        document = from_fields(fields, options) if name in ABSTRACT else Document(content, bare=True)
    if document.kind != "abstract":
        options.limits.check_raw(fields.longest())
        document.kind, document.title = "abstract" if name in ABSTRACT else "judgment", fields.get("title")
        if name in ABSTRACT or not PUBLISHED.isdisjoint(values):
            document.reference = reference_of(fields)
    document.record_id = fields.record_id(options, IDS)
    document.meta = {field: fields.get(field) or document.meta.get(field, "") for field in options.keep}
    return document


def _fields(values: dict[str, Any], options: ReadOptions) -> Fields:
    """A JSON record's fields as strings. A nested list or object is included only if the user asked for it by name."""
    asked = asked_for(options)
    flat = [(name, value) for name, value in values.items() if name in asked or not _is_nested(value)]
    found = list(works.flat_fields(values))
    found += [("authors", authors_in(value)) for name, value in found if name == FULL_NAMES and "authors" in asked]
    first = [pair for pair in found if pair[0] == "title"]
    return Fields([*first, *((name, as_text(value)) for name, value in flat), *found])


def _is_nested(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and bool(value) and isinstance(value[0], dict | list))


def _content(record: JsonRecord, values: dict[str, Any], options: ReadOptions) -> tuple[str, Any]:
    wanted = text_names(options) if options.text_field else TEXT
    present = [
        name for name in (*wanted, works.INVERTED) if name in values and (name in wanted or "abstract" in wanted)
    ]
    if present:
        return next(((name, values[name]) for name in present if values[name] not in (None, "", [])), (present[0], ""))
    if "abstract" in wanted and _is_reference(values):
        return "abstract", ""
    raise InputError(
        f"has no field called {options.text_field or 'text, abstract or sentences'}; "
        f"name the right one with --text-field; its fields are: {', '.join(record.values) or 'none'}"
    )


def _is_reference(values: dict[str, Any]) -> bool:
    """Whether a record is a reference with no abstract. Crossref and others then leave the field out."""
    strings = ((name, value) for name, value in values.items() if isinstance(value, str))
    return works.is_work(values) or (not PUBLISHED.isdisjoint(values) and not holds_prose(strings))


def presplit(sentences: list[str]) -> Document:
    blocks, start = [], 0
    for sentence in sentences:
        blocks.append(Block(start, start + len(sentence)))
        start += len(sentence) + 1
    return Document("\n".join(sentences), blocks=blocks, presplit=True)
