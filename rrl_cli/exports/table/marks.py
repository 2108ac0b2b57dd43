"""What a reviewer wrote in a row: a decision, a reason, notes, and any columns of their own."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from rrl_cli.core.labels import KNOWN
from rrl_cli.exports.rows import META
from rrl_cli.exports.table.cells import JUDGMENT_COLUMNS, OWN_COLUMNS, ROLE_SUFFIX, WITH_JUDGMENTS

INCLUDE, EXCLUDE, MAYBE = DECISIONS = ("include", "exclude", "maybe")
UNDECIDED = "undecided"
DUPLICATE = "duplicate"  # the reason that counts a record among the duplicates, and not among those screened
SPELLINGS = {word: word for word in DECISIONS} | {"included": INCLUDE, "excluded": EXCLUDE}
DIFFER = "Decisions differ: "

Marks = dict[str, str]
"""By column. None is empty."""


def marks_in(cells: dict[str, str], labels: Collection[str] = ()) -> Marks:
    """Whatever is not in one of rrl's columns. A decision that is none of the three stays as it was typed."""
    free = () if WITH_JUDGMENTS in cells else JUDGMENT_COLUMNS  # a reviewer may well call a column "outcome"
    marks = {name: cells[name].strip() for name in cells if name in free or not (_is_rrls(name) or name in labels)}
    if typed := marks.get("decision"):
        marks["decision"] = SPELLINGS.get(typed.casefold(), typed)
    return marks


def _is_rrls(column: str) -> bool:
    return column in OWN_COLUMNS or column in KNOWN or column.startswith(META) or column.endswith(ROLE_SUFFIX)


def decision_of(marks: Marks) -> str:
    return marks["decision"] if marks.get("decision") in DECISIONS else UNDECIDED


def says_duplicate(marks: Marks) -> bool:
    return decision_of(marks) == EXCLUDE and marks.get("reason", "").casefold() == DUPLICATE


def is_settled(marks: Marks) -> bool:
    """Whether someone has decided a record after the decisions on it were found to differ."""
    return DIFFER in marks.get("notes", "") and decision_of(marks) in (INCLUDE, EXCLUDE)


def merged(several: Sequence[Marks]) -> Marks:
    """One record's marks from several rows. Decisions that differ make a maybe, and the notes say what they were."""
    if len(several) == 1:
        return several[0]
    names = dict.fromkeys(name for marks in several for name in marks)
    whole = {name: _once(marks.get(name, "") for marks in several) for name in names}
    if len(whole.get("decision", ())) > 1:
        whole["notes"] = _once([*whole.get("notes", ()), DIFFER + ", ".join(whole["decision"])])
        whole["decision"] = [MAYBE]
    return {name: ("; " if name == "reason" else "\n").join(texts) for name, texts in whole.items()}


def _once(texts: Iterable[str]) -> list[str]:
    """Without those that another holds whole, as it does after an earlier merge."""
    different = list(dict.fromkeys(filter(None, texts)))
    framed = [f"\n{text}\n".replace("; ", "\n") for text in different]
    within = (any(own in other and own != other for other in framed) for own in framed)
    return [text for text, repeated in zip(different, within, strict=True) if not repeated]
