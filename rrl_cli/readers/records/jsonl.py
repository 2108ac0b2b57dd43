"""JSON records, each with a text or with sentences that are already split."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Block, Document
from rrl_cli.readers.fields import ABSTRACT, DOI, OWN_ID, PMID, Fields, key, text_names
from rrl_cli.readers.json_records import JsonRecord, as_text, json_records
from rrl_cli.readers.records.abstracts import from_parts, plain
from rrl_cli.readers.source import ReadOptions, Source

TEXT = ("sentences", "text", *ABSTRACT)
IDS = ("id", "recordid", *PMID, *DOI, *OWN_ID)


def read(source: Source) -> Iterator[Document | InputError]:
    for record in json_records(source):
        try:
            yield _document(record, source.options) if isinstance(record, JsonRecord) else record
        except InputError as error:
            yield error


def _document(record: JsonRecord, options: ReadOptions) -> Document:
    name, content = _content(record, options)
    fields = Fields((field, as_text(value)) for field, value in record.values.items())
    if isinstance(content, list) and all(isinstance(item, str) for item in content):
        document = presplit(content)
    elif not isinstance(content, str):
        raise InputError(f"{record.place} has a {name} that is neither a string nor a list of strings")
    elif name in ABSTRACT:
        document = from_parts([("", plain(content))], fields, options)
    else:
        document = Document(content)
    document.kind = "abstract" if name in ABSTRACT else "judgment"
    document.record_id, document.title = fields.record_id(options, IDS), fields.get("title")
    document.meta = {field: fields.get(field) for field in options.keep}
    return document


def _content(record: JsonRecord, options: ReadOptions) -> tuple[str, Any]:
    values = {key(name): value for name, value in record.values.items()}
    present = [name for name in (text_names(options) if options.text_field else TEXT) if name in values]
    if not present:
        raise InputError(
            f"{record.place} has no field called {options.text_field or 'text, abstract or sentences'}; "
            f"name the right one with --text-field; its fields are: {', '.join(record.values) or 'none'}"
        )
    return next(((name, values[name]) for name in present if values[name] not in (None, "", [])), (present[0], ""))


def presplit(sentences: list[str]) -> Document:
    blocks, start = [], 0
    for sentence in sentences:
        blocks.append(Block(start, start + len(sentence)))
        start += len(sentence) + 1
    return Document("\n".join(sentences), blocks=blocks, presplit=True)
