"""Which sentences speak for the court, and which for a judge who writes separately."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import dropwhile

from rrl_cli.core.records import SEPARATE
from rrl_cli.exports.rows import StoredRow

NOT_THE_JUDGES = ("quotation", "editorial")
UNDISPUTED = ("FAC", "RLC", "ISSUE", "ARG_PETITIONER", "ARG_RESPONDENT")
DISSENTS = re.compile(
    r"\b(?:I|we)(?: (?:must|therefore|accordingly|would|most|respectfully|regretfully),?)* dissent\b"
    r"|\b(?:I am|I find myself) (?:respectfully )?in (?:the|a) minority\b",
    re.IGNORECASE,
)
QUOTED = re.compile(r'"[^"]*"|“[^“”]*”')
ABOUT_A_DISSENT = re.compile(r"\bthe dissent(?:ers?|ing \w+)?\b", re.IGNORECASE)
AGREES = re.compile(r"\bI (?:also )?(?:agree|concur)(?: also| too)?\.")
BRIEFLY = 25  # words, with a byline and a signature
ONE_JUDGE_WOULD = re.compile(r"\bI(?:,? \w+,?)? (?:would|should)\b")


@dataclass(frozen=True, slots=True)
class Voices:
    """The judges' own words, without quotations or what an editor added.

    `separate` holds the rows of each separate opinion. `unmarked` is a judge's "I dissent" in an opinion that the
    document gives no heading. `seriatim` says that `court` is the speeches of several judges, none known to decide.
    """

    court: list[StoredRow]
    separate: list[list[StoredRow]]
    unmarked: StoredRow | None
    seriatim: bool


def voices(rows: list[StoredRow]) -> Voices:
    spoken = _with_dissenters([row for row in rows if row.voice not in NOT_THE_JUDGES])
    deciding = {row.author for row in spoken if row.opinion == "majority"}
    court: list[StoredRow] = []
    separate: dict[tuple[str, str], list[StoredRow]] = {}
    for row in spoken:
        if row.opinion in SEPARATE or (deciding and row.author and row.author not in deciding):
            separate.setdefault((row.opinion, row.author), []).append(row)
        elif not _reports_a_dissent(row):
            court.append(row)
    unmarked = next(filter(_dissents, court), None)
    seriatim = not deciding and len(_authors(court)) > 1 and len(_authors(_reasoned(court))) != 1
    return Voices(_before(unmarked, court) if unmarked else court, list(separate.values()), unmarked, seriatim)


def _with_dissenters(rows: list[StoredRow]) -> list[StoredRow]:
    """Where several judges write, marks as a dissent the speech of any who says "I dissent"."""
    speeches = [row for row in rows if row.author and not row.opinion] if len(_authors(rows)) > 1 else []
    dissenters = _authors(list(filter(_dissents, speeches)))
    return [replace(row, opinion="dissent") if row.author in dissenters else row for row in rows]


def _authors(rows: list[StoredRow]) -> set[str]:
    return {row.author for row in rows if row.author}


def _reasoned(rows: list[StoredRow]) -> list[StoredRow]:
    """The rows, less those of judges who only say that they agree."""
    speeches = {author: " ".join(row.text for row in rows if row.author == author) for author in _authors(rows)}
    agreeing = {author for author, text in speeches.items() if AGREES.search(text) and len(text.split()) < BRIEFLY}
    return [row for row in rows if row.author not in agreeing]


def _dissents(row: StoredRow) -> bool:
    return bool(DISSENTS.search(QUOTED.sub("", row.text)))


def _reports_a_dissent(row: StoredRow) -> bool:
    return row.label in ("RPC", "RATIO", "ARG_PETITIONER", "ARG_RESPONDENT") and bool(ABOUT_A_DISSENT.search(row.text))


def _before(cue: StoredRow, rows: list[StoredRow]) -> list[StoredRow]:
    """The rows that are surely the court's, given a dissent (`cue`) whose start and end are unknown.

    "I dissent" may open an opinion or close it, so its paragraph and all that follows are left out. So are the reasons
    and rulings after the first ruling, since the dissent may begin there. No ruling is safer than the wrong one.
    """
    earlier = [row for row in rows if row.index < cue.index and row.paragraph != cue.paragraph]
    from_first_ruling = dropwhile(lambda row: row.label != "RPC", earlier)
    after_it = dropwhile(lambda row: row.label == "RPC", from_first_ruling)
    suspect = {row.index for row in after_it if row.label not in UNDISPUTED}
    return [row for row in earlier if row.index not in suspect and not ONE_JUDGE_WOULD.search(row.text)]
