"""The rows that `rrl label` wrote, as typed records."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, get_type_hints

META = "meta_"
REQUIRED = ("doc_id", "index", "start", "end", "text", "label", "confidence")


class NotARow(ValueError):
    """A JSON value is something other than a labelled row. The message continues a sentence about its line."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Row:
    """One labelled sentence. `meta` holds the record's own fields, under their `meta_` names."""

    id: str
    doc_id: str
    record_id: str = ""
    source: str = ""
    index: int
    start: int
    end: int
    page: int = 0
    paragraph: int = 0
    paragraph_number: str = ""
    section: str = ""
    opinion: str = ""
    voice: str = ""
    author: str = ""
    text: str
    label: str
    confidence: float
    runner_up: str = ""
    hard: bool = False
    reranked: bool = False
    review: bool = False
    truncated: bool = False
    model: str = ""
    meta: dict[str, Any] = field(default_factory=dict)

    def follows(self, other: Row) -> bool:
        """Whether this is the very next sentence, with none filtered out between."""
        return self.index == other.index + 1


@dataclass(slots=True)
class DocumentRows:
    """At least one row, all of one document. Only `--per document` lines have a title, the text and notes.

    `dropped` holds the rows that a selection took out.
    """

    rows: list[Row]
    title: str = ""
    text: str = ""
    notes: list[str] = field(default_factory=list)
    dropped: list[Row] = field(default_factory=list)

    @property
    def doc_id(self) -> str:
        return self.rows[0].doc_id

    @property
    def model(self) -> str:
        return self.rows[0].model

    def in_order(self) -> list[Row]:
        return sorted(self.rows, key=lambda row: row.index)


COLUMNS: dict[str, type] = {name: kind for name, kind in get_type_hints(Row).items() if name != "meta"}
KINDS = {str: "a string", int: "a whole number", float: "a number", bool: "true or false", list: "a list"}


def parse_row(record: object) -> Row:
    if not isinstance(record, dict):
        raise NotARow("is not a JSON object")
    if missing := [key for key in REQUIRED if key not in record]:
        raise NotARow(_lacks(missing, record))
    values = {key: _typed(record, key, kind) for key, kind in COLUMNS.items() if key in record}
    values.setdefault("id", f"{values['doc_id']}#{values['index']}")
    row = Row(**values, meta={key: value for key, value in record.items() if key.startswith(META)})
    _check_ranges(row)
    return row


def is_document_line(record: object) -> bool:
    return isinstance(record, dict) and "sentences" in record and "doc_id" in record


def parse_document(record: dict[str, Any]) -> DocumentRows | None:
    """The document on a `--per document` line, or None where it has no sentences."""
    record = {"title": "", "text": "", "notes": [], **record}
    rows = [parse_row(sentence) for sentence in _typed(record, "sentences", list)]
    text = _typed(record, "text", str)
    if text and any(row.end > len(text) for row in rows):
        raise NotARow("has a sentence that ends beyond the document's text")
    notes = [str(note) for note in _typed(record, "notes", list)]
    return DocumentRows(rows, _typed(record, "title", str), text, notes) if rows else None


def _typed(record: dict[str, Any], key: str, kind: type) -> Any:
    value = record[key]
    if type(value) is kind or (kind is float and type(value) is int):  # jq writes 1.0 as 1
        return value
    raise NotARow(f"has {value!r:.40} as its `{key}`, which must be {KINDS[kind]}")


def _check_ranges(row: Row) -> None:
    if not row.label:
        raise NotARow("has an empty `label`")
    if not 0 <= row.confidence <= 1:
        raise NotARow(f"has {row.confidence} as its `confidence`, which must be from 0 to 1")
    if not 0 <= row.start <= row.end:
        raise NotARow(f"has the offsets {row.start} to {row.end}, which are no span")


def _lacks(missing: list[str], record: dict[str, Any]) -> str:
    if missing == ["label", "confidence"]:
        return "has no label, like the rows of `rrl split`; run `rrl label` instead"
    return f"is not a row of `rrl label`: it lacks {', '.join(missing)} (its keys: {', '.join(record) or 'none':.200})"
