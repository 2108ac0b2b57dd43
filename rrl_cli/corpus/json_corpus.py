"""The corpora that come as JSON, told apart by their keys."""

from __future__ import annotations

from collections.abc import Iterator

from rrl_cli.core.errors import InputError
from rrl_cli.corpus import label_studio, native, sentence_rows
from rrl_cli.corpus.documents import LabelledDocument
from rrl_cli.corpus.sentence_rows import SentenceRow, sentence_row
from rrl_cli.readers.json_records import JsonRecord, as_text, json_records
from rrl_cli.readers.source import Source


def documents(source: Source, name: str) -> Iterator[LabelledDocument]:
    rows: list[SentenceRow] = []
    for number, record in enumerate(json_records(source), 1):
        if isinstance(record, InputError):
            raise record
        if label_studio.is_task(record.values):
            yield label_studio.document(record, f"{name}/{number}")
        elif "sentences" not in record.values:
            rows.append(sentence_row(record))
        elif nested := _nested_rows(record):
            yield from sentence_rows.documents(nested, as_text(record.values.get("doc_id")) or f"{name}/{number}")
        else:
            yield native.document(record, f"{name}/{number}")
    yield from sentence_rows.documents(rows, name)


def _nested_rows(record: JsonRecord) -> list[SentenceRow]:
    """The rows within a line of `--per document` output."""
    items = record.values["sentences"]
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        return []
    return [sentence_row(JsonRecord(f"{record.place}, sentence {n}", item)) for n, item in enumerate(items, 1)]
