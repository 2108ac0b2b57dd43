"""The rows that `rrl label` wrote, as typed records."""

from __future__ import annotations

from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any, get_origin, get_type_hints

from rrl_cli.core.labels import JUDGMENT
from rrl_cli.core.records import Case, Reference
from rrl_cli.law.case import case_of
from rrl_cli.law.outcome import Outcome, outcome_of

META = "meta_"
REQUIRED = ("doc_id", "index", "start", "end", "text", "label", "confidence")
JUDGMENT_CODES = {label.code for label in JUDGMENT}


class NotARow(ValueError):
    """A JSON value is something other than a labelled row. The message continues a sentence about its line."""


@dataclass(slots=True)
class Row:
    """One labelled sentence. `meta` holds the record's own fields, under their `meta_` names.

    It is not frozen, which would triple the cost of making one, and an export makes millions.
    """

    id: str
    doc_id: str
    record_id: str = ""
    source: str = ""
    index: int = 0
    start: int = 0
    end: int = 0
    page: int = 0
    paragraph: int = 0
    paragraph_number: str = ""
    section: str = ""
    opinion: str = ""
    voice: str = ""
    author: str = ""
    text: str = ""
    citations: list[str] = field(default_factory=list)
    label: str = ""
    confidence: float = 0.0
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
class About:
    """What holds for a whole document, whichever of its rows are selected. None is what its line does not say."""

    doc_id: str
    source: str
    record_id: str
    meta: dict[str, Any]
    case: Case | None = None
    outcome: Outcome | None = None
    outcome_text: str | None = None
    reference: Reference | None = None


@dataclass(slots=True)
class DocumentRows:
    """The rows of one document. Only `--per document` lines have a title, the text and notes.

    `dropped` holds the rows that a selection took out. Only an export with a line for every document is given one
    with no rows. `note_offsets` says where the mark of each footnote stood, if the line does.
    """

    rows: list[Row]
    title: str = ""
    text: str = ""
    notes: list[str] = field(default_factory=list)
    dropped: list[Row] = field(default_factory=list)
    said: About | None = None
    note_offsets: list[int] = field(default_factory=list)

    @property
    def about(self) -> About:
        if self.said is None:
            first = (self.rows or self.dropped)[0]
            self.said = About(first.doc_id, first.source, first.record_id, first.meta)
        return self.said

    @property
    def doc_id(self) -> str:
        return self.about.doc_id

    @property
    def is_judgment(self) -> bool:
        """Only a judgment has an outcome or a voice. The rows of an earlier release show it by their labels."""
        if self.about.outcome is not None:
            return bool(self.about.outcome.outcome)
        rows = self.rows + self.dropped
        return any(row.voice for row in rows) or (bool(rows) and all(row.label in JUDGMENT_CODES for row in rows))

    @property
    def case(self) -> Case:
        if self.about.case is None:
            self.about.case = case_of(self.whole(), title=self.title) if self.is_judgment else Case()
        return self.about.case

    @property
    def outcome(self) -> Outcome:
        """It is empty for an abstract."""
        if self.about.outcome is None:
            self.about.outcome = outcome_of(self.whole()) if self.is_judgment else Outcome("", ())
        return self.about.outcome

    @property
    def outcome_text(self) -> str:
        if self.about.outcome_text is None:
            saying = set(self.outcome.sentences)
            self.about.outcome_text = " ".join(row.text for row in self.whole() if row.index in saying)
        return self.about.outcome_text

    @property
    def reference(self) -> Reference:
        """Rows say no more of it than `--keep` copied into them."""
        about = self.about
        return about.reference or Reference(*(str(about.meta.get(META + name, "")) for name in Reference._fields))

    @property
    def model(self) -> str:
        return self.rows[0].model

    def in_order(self) -> list[Row]:
        return sorted(self.rows, key=lambda row: row.index)

    def whole(self) -> list[Row]:
        """In order, with those that a selection took out."""
        return sorted(self.rows + self.dropped, key=lambda row: row.index)


COLUMNS: dict[str, type] = {
    name: get_origin(kind) or kind for name, kind in get_type_hints(Row).items() if name != "meta"
}
_VALUES, _TYPES = itemgetter(*COLUMNS), tuple(COLUMNS.values())
KINDS = {str: "a string", int: "a whole number", float: "a number", bool: "true or false", list: "a list"}


def parse_row(record: object) -> Row:
    if not isinstance(record, dict):
        raise NotARow("is not a JSON object")
    try:
        values = _VALUES(record)
    except KeyError:
        values = ()
    meta = _meta(record) if len(record) > len(values) else {}
    row = Row(*values, meta) if tuple(map(type, values)) == _TYPES else _irregular_row(record, meta)  # type: ignore[call-arg]
    _check_ranges(row)
    return row


def _irregular_row(record: dict[str, Any], meta: dict[str, Any]) -> Row:
    """One that is not just as this release writes it."""
    if missing := [key for key in REQUIRED if key not in record]:
        raise NotARow(_lacks(missing, record))
    values = {key: _typed(record, key, kind) for key, kind in COLUMNS.items() if key in record}
    values.setdefault("id", f"{values['doc_id']}#{values['index']}")
    return Row(**values, meta=meta)


def is_document_line(record: object) -> bool:
    return isinstance(record, dict) and "sentences" in record and "doc_id" in record


def parse_document(record: dict[str, Any]) -> DocumentRows:
    """The document on a `--per document` line."""
    record = {"source": "", "title": "", "text": "", "notes": [], "note_offsets": [], **record}
    rows = [parse_row(sentence) for sentence in _typed(record, "sentences", list)]
    text = _typed(record, "text", str)
    if text and any(row.end > len(text) for row in rows):
        raise NotARow("has a sentence that ends beyond the document's text")
    notes = [str(note) for note in _typed(record, "notes", list)]
    title, offsets = _typed(record, "title", str), _whole_numbers(record, "note_offsets")
    return DocumentRows(rows, title, text, notes, said=_about(record, rows), note_offsets=offsets)


def _about(record: dict[str, Any], rows: list[Row]) -> About:
    """A line of an earlier release lacks the case, the outcome and the reference, and has the rest in its rows."""
    own = _strings(record, ("doc_id", "source", "record_id"))
    about = About(own[0], own[1], own[2], _meta(record))
    if rows:
        about = About(rows[0].doc_id, rows[0].source, rows[0].record_id, rows[0].meta | about.meta)
    if record.keys() & Case._fields:
        about.case = Case(*_strings(record, Case._fields))
    if "outcome" in record:
        saying = _whole_numbers({"outcome_sentences": []} | record, "outcome_sentences")
        about.outcome = Outcome(_typed(record, "outcome", str), tuple(saying))
    if "outcome_text" in record:
        about.outcome_text = _typed(record, "outcome_text", str)
    if record.keys() & Reference._fields:
        about.reference = Reference(*_strings(record, Reference._fields))
    return about


def _strings(record: dict[str, Any], keys: tuple[str, ...]) -> list[str]:
    return [_typed(record, key, str) if key in record else "" for key in keys]


def _whole_numbers(record: dict[str, Any], key: str) -> list[int]:
    numbers: list[int] = _typed(record, key, list)
    if not all(type(number) is int for number in numbers):
        raise NotARow(f"has {numbers!r:.40} as its `{key}`, which must be a list of whole numbers")
    return numbers


def _meta(record: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in record.items() if key.startswith(META)}


def _typed(record: dict[str, Any], key: str, kind: type) -> Any:
    value = record[key]
    if type(value) is kind or (kind is float and type(value) is int):  # jq writes 1.0 as 1
        return value
    raise NotARow(f"has {value!r:.40} as its `{key}`, which must be {KINDS[kind]}")


def _check_ranges(row: Row) -> None:
    if not row.label:
        raise NotARow("has an empty `label`")
    if row.citations and not all(isinstance(citation, str) for citation in row.citations):
        raise NotARow(f"has {row.citations!r:.40} as its `citations`, which must be a list of strings")
    if not 0 <= row.confidence <= 1:
        raise NotARow(f"has {row.confidence} as its `confidence`, which must be from 0 to 1")
    if not 0 <= row.start <= row.end:
        raise NotARow(f"has the offsets {row.start} to {row.end}, which are no span")


def _lacks(missing: list[str], record: dict[str, Any]) -> str:
    if missing == ["label", "confidence"]:
        return "has no label, like the rows of `rrl split`; run `rrl label` instead"
    return f"is not a row of `rrl label`: it lacks {', '.join(missing)} (its keys: {', '.join(record) or 'none':.200})"
