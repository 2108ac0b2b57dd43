"""Footnotes in text copied from pages: numbered lines at the foot of a page, whose marks stand above them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from rrl_cli.core.records import Span
from rrl_cli.readers.layout.anchors import NOT_FOUND
from rrl_cli.readers.layout.lines import Line

MOST_LINES = 15  # without a rule above them, more lines than this are taken for the judgment's own
RULE = re.compile(r"—{4,}")
OPENING = re.compile(r"(\d{1,3})(?:$| ?(?=[A-Z“‘\"(\[§])| (?=\d|supra|ibid))")
MARK = re.compile(
    r"(?:(?<=[A-Za-z]{3})|(?<=[)\]”’])|(?<=[a-z]{3}[.,;])|(?<=[)”][.,;])|(?<=Anr\.|Ors\.|Ltd\.|Inc\.)"
    r"|(?<=\b(?:18|19|20)\d\d))\d{1,3}(?![\w/]|[.,]\d)"
)


@dataclass(slots=True)
class Footnotes:
    """Collects the notes of page after page, and the spans of their marks."""

    view: str
    notes: list[list[str]] = field(default_factory=list)
    marks: list[Span] = field(default_factory=list)
    last: int = 0

    def take(self, page: list[Line]) -> list[Line]:
        """The page without its footnotes."""
        marks = {int(m[0]): m.span() for m in reversed(list(MARK.finditer(self.view, page[0].start, page[-1].end)))}
        foot = self._foot(page, marks)
        for line in page[foot:]:
            if number := self._opens(line, marks, page[foot].start):
                self.marks.append(marks[number])
                self.notes.append([line.text])
                self.last = number
            elif not RULE.fullmatch(line.text):
                self.notes = self.notes or [[]]
                self.notes[-1].append(line.text)
        return page[:foot]

    def offsets(self) -> list[int]:
        """Only the first note can lack a mark, when it began before the first page."""
        return [NOT_FOUND] * (len(self.notes) - len(self.marks)) + [start for start, _ in self.marks]

    def _foot(self, page: list[Line], marks: dict[int, Span]) -> int:
        ruled = (index for index, line in enumerate(page) if index and line.text == "——————")
        candidates = range(max(1, len(page) - MOST_LINES), len(page))
        numbered = (index for index in candidates if self._opens(page[index], marks, page[index].start))
        return next(ruled, None) or next(numbered, len(page))

    def _opens(self, line: Line, marks: dict[int, Span], foot: int) -> int:
        """The number of the note that the line opens, or 0."""
        opening = OPENING.match(line.text)
        number = int(opening[1]) if opening else 0
        in_turn = number == 1 or 0 < number - self.last <= 4
        return number if in_turn and number in marks and marks[number][1] <= foot else 0
