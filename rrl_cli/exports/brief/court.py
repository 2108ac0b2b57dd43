"""Which sentences speak for the court, and which for a judge who writes separately."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import dropwhile

from rrl_cli.exports.rows import Row

SEPARATE = ("dissent", "concurrence")
UNDISPUTED = ("FAC", "RLC", "ISSUE", "ARG_PETITIONER", "ARG_RESPONDENT")
DISSENTS = re.compile(
    r"\b(?:I|we)(?: (?:must|therefore|accordingly|would|most|respectfully|regretfully),?)* dissent\b"
    r"|\b(?:I am|I find myself) (?:respectfully )?in (?:the|a) minority\b",
    re.IGNORECASE,
)
QUOTED = re.compile(r'"[^"]*"|“[^”]*”')
ABOUT_A_DISSENT = re.compile(r"\bthe dissent(?:ers?|ing \w+)?\b", re.IGNORECASE)
ONE_JUDGE_WOULD = re.compile(r"\bI(?:,? \w+,?)? (?:would|should)\b")


@dataclass(frozen=True, slots=True)
class Voices:
    """`separate` holds the first row of each kind of separate opinion.

    `unmarked` is a judge's "I dissent" in an opinion that the document gives no heading.
    """

    court: list[Row]
    separate: list[Row]
    unmarked: Row | None


def voices(rows: list[Row]) -> Voices:
    firsts = [next((row for row in rows if row.opinion == opinion), None) for opinion in SEPARATE]
    court = [row for row in rows if row.opinion not in SEPARATE and not _reports_a_dissent(row)]
    unmarked = next((row for row in court if DISSENTS.search(QUOTED.sub("", row.text))), None)
    return Voices(_before(unmarked, court) if unmarked else court, [row for row in firsts if row], unmarked)


def _reports_a_dissent(row: Row) -> bool:
    return row.label in ("RPC", "RATIO") and bool(ABOUT_A_DISSENT.search(row.text))


def _before(cue: Row, rows: list[Row]) -> list[Row]:
    """What is safely the court's when a dissent's edges are unknown: no ruling is better than the wrong one.

    "I dissent" may open an opinion or close it. So its paragraph goes with all that follows. So do the reasons and
    rulings that come after the first ruling, since the dissent may begin there.
    """
    earlier = [row for row in rows if row.index < cue.index and row.paragraph != cue.paragraph]
    from_first_ruling = dropwhile(lambda row: row.label != "RPC", earlier)
    after_it = dropwhile(lambda row: row.label == "RPC", from_first_ruling)
    suspect = {row.index for row in after_it if row.label not in UNDISPUTED}
    return [row for row in earlier if row.index not in suspect and not ONE_JUDGE_WOULD.search(row.text)]
