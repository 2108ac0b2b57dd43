"""The corpora that come as JSON, told apart by their keys."""

from __future__ import annotations

from collections.abc import Iterator

from rrl_cli.core.errors import InputError
from rrl_cli.corpus import label_studio, native, sentence_rows, spans
from rrl_cli.corpus.documents import LabelledDocument
from rrl_cli.corpus.sentence_rows import SentenceRow, sentence_row
from rrl_cli.readers.fields import key
from rrl_cli.readers.json_records import JsonRecord, as_text, json_records
from rrl_cli.readers.source import Source


def documents(source: Source, name: str) -> Iterator[LabelledDocument]:
    rows: list[SentenceRow] = []
    tasks: list[tuple[JsonRecord, str]] = []
    for number, record in enumerate(json_records(source), 1):
        if isinstance(record, InputError):
            raise record
        if label_studio.is_task(record.values):
            tasks.append((record, f"{name}/{number}"))
        elif "sentences" not in record.values:
            if spans.listed_in(record.values) or _awaits_spans(record):
                yield spans.document(record, f"{name}/{number}")
            else:
                rows.append(sentence_row(record, needs_document="answer" not in record.values))
        elif nested := _nested_rows(record):
            yield from sentence_rows.documents(nested, as_text(record.values.get("doc_id")) or f"{name}/{number}")
        else:
            yield native.document(record, f"{name}/{number}")
    yield from label_studio.documents(tasks, name)
    yield from sentence_rows.documents(rows, name)


def _awaits_spans(record: JsonRecord) -> bool:
    """Whether it is a text in which nothing has been marked yet."""
    values = record.values
    empty = [] in map(values.get, spans.LISTS) or str(values.get("_view_id")).startswith(("spans", "ner"))
    return empty and not any(key(name) in sentence_rows.LABEL for name in values)


def _nested_rows(record: JsonRecord) -> list[SentenceRow]:
    """The rows within a line of `--per document` output."""
    items = record.values["sentences"]
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        return []
    return [sentence_row(JsonRecord(f"{record.place}, sentence {n}", item)) for n, item in enumerate(items, 1)]
