"""The sections of a brief, and which labels feed them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from rrl_cli.core.labels import KNOWN
from rrl_cli.exports.brief.excerpts import Excerpt


@dataclass(frozen=True, slots=True)
class Section:
    """A section of a brief. `labels` has each label's weight. When words are short, a low `rank` is filled first."""

    heading: str
    labels: dict[str, float]
    rank: int = 5


RULING = Section("Ruling", {"RPC": 1}, rank=0)
SECTIONS = (
    RULING,
    Section("Facts", {"FAC": 1}, rank=3),
    Section("Lower courts", {"RLC": 1}, rank=4),
    Section("Issues", {"ISSUE": 1}, rank=1),
    Section("Petitioner's arguments", {"ARG_PETITIONER": 1}),
    Section("Respondent's arguments", {"ARG_RESPONDENT": 1}),
    Section("Reasoning", {"RATIO": 1.2, "ANALYSIS": 1, "PRE_RELIED": 0.8, "STA": 0.7}, rank=2),
    Section("Background", {"BACKGROUND": 0.5}, rank=4),
    Section("Objective", {"OBJECTIVE": 1}, rank=1),
    Section("Methods", {"METHODS": 1}, rank=3),
    Section("Results", {"RESULTS": 1.5}, rank=2),
    Section("Conclusions", {"CONCLUSIONS": 1.5}, rank=0),
)


def outline(excerpts: Sequence[Excerpt]) -> list[Section]:
    """The sections that these excerpts can fill. A user's own labels get one each, in the document's order."""
    labels = dict.fromkeys(excerpt.label for excerpt in excerpts)
    ours = [section for section in SECTIONS if not labels.keys().isdisjoint(section.labels)]
    own = [Section(_heading(label), {label: 1}) for label in labels if label not in KNOWN]
    if not own:
        return ours
    return sorted(ours + own, key=lambda section: median(e.index for e in excerpts if e.label in section.labels))


def _heading(label: str) -> str:
    words = label.replace("_", " ")
    return words.capitalize() if words.isupper() or words.islower() else words
