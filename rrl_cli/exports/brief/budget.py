"""Sharing a number of words among the sections."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from rrl_cli.exports.brief.outline import Section
from rrl_cli.exports.brief.ranking import Candidate, rank, similarity
from rrl_cli.exports.rows import Row

REPEATS = 0.85


@dataclass(slots=True)
class Draft:
    section: Section
    waiting: deque[Candidate]
    chosen: list[Candidate] = field(default_factory=list)
    words: int = 0

    def rows(self) -> list[Row]:
        return sorted((candidate.row for candidate in self.chosen), key=lambda row: row.index)


def fill(rows: list[Row], sections: list[Section], budget: int, cost: Callable[[Row], int]) -> list[Draft]:
    """Every section gets one sentence, by rank. Then the one furthest below its share gets the next, and so on."""
    drafts = [Draft(section, deque(ranked)) for section, ranked in zip(sections, rank(rows, sections), strict=True)]
    while hungry := [draft for draft in drafts if draft.waiting]:
        draft = min(hungry, key=lambda draft: (draft.words / draft.section.share, draft.section.rank))
        candidate = draft.waiting.popleft()
        words = cost(candidate.row) + (0 if draft.chosen else 1 + len(draft.section.heading.split()))
        if words <= budget and not any(_repeats(candidate, other) for other in draft.chosen):
            draft.chosen.append(candidate)
            draft.words += words
            budget -= words
    return [draft for draft in drafts if draft.chosen]


def _repeats(candidate: Candidate, other: Candidate) -> bool:
    """Sentences that differ in their figures say different things, however alike their words."""
    figures = [[word for word in c.row.text.split()[1:] if any(map(str.isdigit, word))] for c in (candidate, other)]
    return figures[0] == figures[1] and similarity(candidate.vector, other.vector) > REPEATS
