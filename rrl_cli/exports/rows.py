"""The rows that `rrl label` wrote, as typed records."""

from __future__ import annotations

from dataclasses import dataclass, field
from operator import itemgetter
from typing import TYPE_CHECKING, Any, get_origin, get_type_hints

from rrl_cli.core.records import Case, Reference
from rrl_cli.core.rows import LabelledSentence
from rrl_cli.law.case import case_of
from rrl_cli.law.case.sides import winner_of
from rrl_cli.law.outcome import CaseOutcome, outcome_of

if TYPE_CHECKING:
    from rrl_cli.exports.authorities.links import Links

META = "meta_"
REQUIRED = ("doc_id", "index", "start", "end", "text", "label", "confidence")


class NotARow(ValueError):
    """A JSON value is something other than a labelled row. The message continues a sentence about its line."""


@dataclass(slots=True)
class StoredRow(LabelledSentence):
    """A row as it is read back. `meta` holds the record's own fields, and `absent` the keys that its line lacked."""

    meta: dict[str, Any] = field(default_factory=dict)
    absent: frozenset[str] = frozenset()

    def follows(self, other: StoredRow) -> bool:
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
    outcome: CaseOutcome | None = None
    outcome_text: str | None = None
    reference: Reference | None = None
    winner: str | None = None
    corrected: bool = False  # whether a person gave the outcome


@dataclass(slots=True)
class DocumentRows:
    """The rows of one document. Only `--per document` lines have a title, the text and notes.

    `dropped` holds the rows that a selection took out. Only an export with a line for every document is given one
    with no rows. `note_offsets` says where the mark of each footnote stood, if the line does.
    """

    rows: list[StoredRow]
    title: str = ""
    text: str = ""
    notes: list[str] = field(default_factory=list)
    dropped: list[StoredRow] = field(default_factory=list)
    said: About | None = None
    note_offsets: list[int] = field(default_factory=list)
    links: Links | None = None  # what it cites and what cites it, once the whole export has been read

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
        """Only a judgment has an outcome or a voice."""
        if self.about.outcome is not None:
            return bool(self.about.outcome.outcome)
        return any(row.voice for row in self.rows + self.dropped)

    @property
    def case(self) -> Case:
        if self.about.case is None:
            self.about.case = case_of(self.whole(), title=self.title) if self.is_judgment else Case()
        return self.about.case

    @property
    def outcome(self) -> CaseOutcome:
        """It is empty for an abstract."""
        if self.about.outcome is None:
            self.about.outcome = outcome_of(self.whole()) if self.is_judgment else CaseOutcome("", ())
        return self.about.outcome

    @property
    def outcome_text(self) -> str:
        if self.about.outcome_text is None:
            saying = set(self.outcome.sentences)
            self.about.outcome_text = " ".join(row.text for row in self.whole() if row.index in saying)
        return self.about.outcome_text

    @property
    def winner(self) -> str:
        if self.about.winner is None:
            self.about.winner = winner_of(self.whole(), self.case.case_name, self.outcome.outcome, self.outcome_text)
        return self.about.winner

    @property
    def reference(self) -> Reference:
        """Rows say no more of it than `--keep` copied into them."""
        about = self.about
        return about.reference or Reference(*(str(about.meta.get(META + name, "")) for name in Reference._fields))

    @property
    def model(self) -> str:
        return self.rows[0].model

    def in_order(self) -> list[StoredRow]:
        return sorted(self.rows, key=lambda row: row.index)

    def whole(self) -> list[StoredRow]:
        """In order, with those that a selection took out."""
        return sorted(self.rows + self.dropped, key=lambda row: row.index)


COLUMNS: dict[str, type] = {
    name: get_origin(kind) or kind for name, kind in get_type_hints(StoredRow).items() if name not in ("meta", "absent")
}
_VALUES, _TYPES = itemgetter(*COLUMNS), tuple(COLUMNS.values())
KINDS = {str: "a string", int: "a whole number", float: "a number", bool: "true or false", list: "a list"}


def parse_row(record: object) -> StoredRow:
    if not isinstance(record, dict):
        raise NotARow("is not a JSON object")
    try:
        values = _VALUES(record)
    except KeyError:
        values = ()
    meta = _meta(record) if len(record) > len(values) else {}
    row = StoredRow(*values, meta) if tuple(map(type, values)) == _TYPES else _irregular_row(record, meta)  # type: ignore[call-arg]
    _check_ranges(row)
    return row


def _irregular_row(record: dict[str, Any], meta: dict[str, Any]) -> StoredRow:
    """One that is not just as this release writes it."""
    if missing := [key for key in REQUIRED if key not in record]:
        raise NotARow(_lacks(missing, record))
    values = {key: _typed(record, key, kind) for key, kind in COLUMNS.items() if key in record}
    values.setdefault("id", f"{values['doc_id']}#{values['index']}")
    return StoredRow(**values, meta=meta, absent=frozenset(COLUMNS.keys() - record.keys()))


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


def _about(record: dict[str, Any], rows: list[StoredRow]) -> About:
    """What the line says of its document. Its rows have the ids and kept fields too, if it has any rows."""
    if rows:
        about = About(rows[0].doc_id, rows[0].source, rows[0].record_id, rows[0].meta | _meta(record))
    else:
        doc_id, source, record_id = _strings(record, ("doc_id", "source", "record_id"))
        about = About(doc_id, source, record_id, _meta(record))
    if record.keys() & Case._fields:
        about.case = Case(*_strings(record, Case._fields))
    if "outcome" in record:
        saying = _whole_numbers({"outcome_sentences": []} | record, "outcome_sentences")
        about.outcome = CaseOutcome(_typed(record, "outcome", str), tuple(saying))
    if "outcome_text" in record:
        about.outcome_text = _typed(record, "outcome_text", str)
    if "winner" in record:
        about.winner = _typed(record, "winner", str)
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


def _check_ranges(row: StoredRow) -> None:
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
