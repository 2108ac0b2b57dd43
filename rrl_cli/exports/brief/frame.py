"""What a brief says in its own words: the title, the case and its outcome, and the closing notes."""

from __future__ import annotations

from rrl_cli.core.records import SEPARATE
from rrl_cli.exports.brief.court import Voices
from rrl_cli.exports.brief.parts import Brief, count, place
from rrl_cli.exports.brief.ruling import deciding, ordering
from rrl_cli.exports.rows import DocumentRows, StoredRow
from rrl_cli.law.case.sides import parties_of

UNKNOWN = "unknown; read the judgment"
IN_DOUBT = ", doubtful)"


def plain_frame(document: DocumentRows, heard: Voices, max_words: int) -> Brief:
    title = _shortened(document.title or document.doc_id, max_words // 5)
    return Brief(title, [], [], _notes(heard, max_words // 3))


def case_frame(document: DocumentRows, heard: Voices, max_words: int) -> Brief:
    """A judgment's brief with only its title, case, outcome, parties and notes.

    These take at most two thirds of `max_words`. The outcome is always given, and the others only if there is room.
    """
    case = document.case
    title = _shortened(case.case_name or document.title or document.doc_id, max_words // 5)
    brief = Brief(title, [("Outcome", _outcome(document, heard))], [], [])
    brief.notes.extend(_notes(heard, min(max_words // 3, 2 * max_words // 3 - brief.words)))
    particulars = "; ".join(filter(None, [case.citation, case.court, case.date, case.docket]))
    value = particulars or (None if case.case_name else "not identified")
    if value and brief.words + 1 + count(value) <= max_words // 2:
        brief.opening.insert(0, ("Case", value))
    parties = parties_of(document.whole(), case.case_name)
    roles = "; ".join(f"{party.name} ({party.role})" if party.role else party.name for party in parties)
    winner = "" if brief.opening[-1][1].endswith((UNKNOWN, IN_DOUBT)) else document.winner
    for name, value in (("Parties", roles if any(party.role for party in parties) else ""), ("Winner", winner)):
        if value and brief.words + 1 + count(value) <= max_words // 2:
            brief.opening.append((name, value))
    return brief


def named(first: StoredRow) -> str:
    """A name, such as "the dissent of Oke", for the opinion that starts with this row."""
    kind = first.opinion if first.opinion in SEPARATE else "separate opinion"
    return f"the {kind} of {first.author}" if first.author else f"the {kind}"


def _outcome(document: DocumentRows, heard: Voices) -> str:
    """The text of the Outcome line. It is "unknown" unless a person gives it, or surely the court does."""
    outcome, sentences = document.outcome
    if document.about.corrected and outcome != "unknown":
        return f"{outcome} (corrected)"
    saying = [row for row in heard.court if row.index in sentences]
    if not saying or outcome == "unknown":
        return UNKNOWN
    orders = ordering(saying)
    return f"{outcome} ({place(deciding(orders))})" if orders else f"{outcome} ({place(saying[0])}{IN_DOUBT}"


def _notes(heard: Voices, budget: int) -> list[str]:
    """The closing notes that fit `budget`, warnings first. Separate opinions are named, or else only counted."""
    notes = []
    if heard.unmarked:
        where = place(heard.unmarked)
        notes.append(f"A dissent ({where}) has no heading. Whatever may belong to it is left out: check the ruling.")
    if heard.seriatim:
        notes.append("The judges wrote separately, and may not agree. Each line names its author.")
    left_out = [f"Left out: {named(rows[0])} ({place(rows[0])} onwards)." for rows in heard.separate]
    if left_out and count(*notes, *left_out) > budget:
        left_out = [f"Separate opinions left out: {len(left_out)}."]
    return [note for note in notes + left_out if (budget := budget - count(note)) >= 0]


def _shortened(title: str, limit: int) -> str:
    words = title.split()
    return " ".join(words[:limit]) + ("…" if len(words) > limit else "")
