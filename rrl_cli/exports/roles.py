"""How roles are named and coloured for people, and which ones a person may choose from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rrl_cli.core.labels import ABSTRACT, JUDGMENT, KNOWN, describe
from rrl_cli.exports.rows import StoredRow

BLUE, TEAL, GOLD, ORANGE, PINK = "#2f7fd6", "#16a5a5", "#d9a800", "#ea7a1e", "#d65db1"
BROWN, VIOLET, OLIVE, GREEN, RED = "#a0764b", "#8a63d9", "#93a01c", "#22a355", "#dd3c4b"
SLATE, GREY, PALE = "#7d93ad", "#8d8a84", "#b3b0aa"

LOOKS = {
    "PREAMBLE": ("Preamble", GREY),
    "FAC": ("Facts", BLUE),
    "RLC": ("Lower court", TEAL),
    "ISSUE": ("Issue", GOLD),
    "ARG_PETITIONER": ("Petitioner", ORANGE),
    "ARG_RESPONDENT": ("Respondent", PINK),
    "ANALYSIS": ("Analysis", SLATE),
    "STA": ("Statute", BROWN),
    "PRE_RELIED": ("Case followed", VIOLET),
    "PRE_NOT_RELIED": ("Case not followed", OLIVE),
    "RATIO": ("Ratio", GREEN),
    "RPC": ("Ruling", RED),
    "NONE": ("None", PALE),
    "BACKGROUND": ("Background", BLUE),
    "OBJECTIVE": ("Objective", GOLD),
    "METHODS": ("Methods", VIOLET),
    "RESULTS": ("Results", GREEN),
    "CONCLUSIONS": ("Conclusions", RED),
    "OTHER": ("Other", PALE),
}
SPARE_COLOURS = (ORANGE, TEAL, PINK, OLIVE, VIOLET, BROWN, BLUE, GOLD, GREEN, RED, SLATE)


@dataclass(frozen=True, slots=True)
class Role:
    code: str
    title: str
    description: str
    colour: str


class Palette:
    """Gives each label a title and a colour. The shipped labels' are fixed; a user's own get the next free colour."""

    def __init__(self) -> None:
        self._own: dict[str, str] = {}

    def role(self, code: str) -> Role:
        if code in LOOKS:
            title, colour = LOOKS[code]
            return Role(code, title, describe(code).description, colour)
        return Role(code, code, "", self._own.setdefault(code, SPARE_COLOURS[len(self._own) % len(SPARE_COLOURS)]))


def labels_in(rows: Sequence[StoredRow]) -> set[str]:
    """Every label that occurs in the rows, as `label` or as `runner_up`."""
    return ({row.label for row in rows} | {row.runner_up for row in rows}) - {""}


def scheme(seen: set[str], offered: Sequence[str] = ()) -> list[str]:
    """The labels to offer: those `seen`, with those `offered`, or else with the rest of their shipped scheme."""
    if offered:
        return list(dict.fromkeys([*offered, *sorted(seen)]))
    ours = [[label.code for label in labels] for labels in (JUDGMENT, ABSTRACT)]
    if seen <= KNOWN.keys():
        return [code for codes in ours if seen.intersection(codes) for code in codes]
    return [code for code in KNOWN if code in seen] + sorted(seen - KNOWN.keys())
