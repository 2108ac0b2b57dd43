"""Choosing the excerpts of a brief within a limit of words."""

from __future__ import annotations

import heapq
from collections.abc import Sequence

from rrl_cli.exports.brief.excerpts import Excerpt
from rrl_cli.exports.brief.outline import IF_WORTH_IT, Section, heading_of, outline
from rrl_cli.exports.brief.parts import BriefLine, BriefSection
from rrl_cli.exports.brief.ranking import Candidate, Themes

SURE_ONLY = 3  # the rank from which a section is promised only a line that is not doubtful


class Draft:
    """The excerpts chosen so far, and the words that are left. With `signed`, each line names its author."""

    def __init__(self, excerpts: Sequence[Excerpt], budget: int, signed: bool = False) -> None:
        self.budget = budget
        self._signed = signed
        self._themes = Themes(excerpts)
        self._sections = outline(excerpts)
        self._home = {section.heading: section for section in self._sections}
        self._waiting = {c.excerpt.index: c for c in self._themes.candidates if heading_of(c.excerpt)}
        self._chosen: dict[str, list[Candidate]] = {}

    def take(self, index: int) -> bool:
        """Adds the excerpt that starts at this sentence, if it fits."""
        candidate = self._waiting[index]
        heading = heading_of(candidate.excerpt)
        words = self._line(candidate).words + (0 if heading in self._chosen else BriefSection(heading, []).words)
        if words > self.budget:
            return False
        self.budget -= words
        self._chosen.setdefault(heading, []).append(self._waiting.pop(index))
        self._themes.use(candidate)
        return True

    def filled(self) -> list[BriefSection]:
        self._open_sections()
        self._fill()
        return [
            BriefSection(section.heading, [self._line(c) for c in sorted(chosen, key=lambda c: c.excerpt.index)])
            for section in self._sections
            if (chosen := self._chosen.get(section.heading))
        ]

    def _open_sections(self) -> None:
        """Gives each section its best excerpt that fits, starting with the section of lowest `rank`."""
        for section in sorted(self._sections, key=lambda section: section.rank):
            if section.heading not in self._chosen and section.rank < IF_WORTH_IT:
                any(self.take(candidate.excerpt.index) for candidate in self._best_of(section))

    def _fill(self) -> None:
        """Spends the remaining words, always on the excerpt that is worth most.

        An excerpt's worth can only fall as others are chosen, so it is recomputed only when it reaches the top of the
        heap.
        """
        heap = [(-self._worth(candidate), index) for index, candidate in self._waiting.items()]
        heapq.heapify(heap)
        while heap:
            before, index = heapq.heappop(heap)
            candidate = self._waiting[index]
            if self._line(candidate).words > self.budget:
                continue
            if (now := -self._worth(candidate)) > before:
                heapq.heappush(heap, (now, index))
            elif not self._themes.repeats(candidate):
                self.take(index)

    def _line(self, candidate: Candidate) -> BriefLine:
        return candidate.excerpt.line(self._signed)

    def _best_of(self, section: Section) -> list[Candidate]:
        """A section's unused candidates, best first. Only a section that matters most is opened in doubt."""
        members = [c for c in self._waiting.values() if heading_of(c.excerpt) == section.heading]
        members = [c for c in members if not c.excerpt.doubtful or section.rank < SURE_ONLY]
        return sorted(members, key=lambda c: -self._worth(c) * self._weight(c) * c.excerpt.confidence)

    def _worth(self, candidate: Candidate) -> float:
        return self._weight(candidate) * self._themes.worth(candidate)

    def _weight(self, candidate: Candidate) -> float:
        return self._home[heading_of(candidate.excerpt)].labels.get(candidate.excerpt.label, 1)
