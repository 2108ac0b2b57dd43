"""What a brief is made of, whatever it is written in. Words are counted as `wc -w` would count its Markdown."""

from __future__ import annotations

from typing import NamedTuple

from rrl_cli.exports.rows import StoredRow

ORDINALS = {1: "st", 2: "nd", 3: "rd"}


class BriefLine(NamedTuple):
    """A quoted line of a brief, and its place in the document."""

    place: str
    text: str

    @property
    def words(self) -> int:
        return 1 + count(self.place, self.text)


class BriefSection(NamedTuple):
    heading: str
    lines: list[BriefLine]

    @property
    def words(self) -> int:
        return 1 + count(self.heading) + sum(line.words for line in self.lines)


class Brief(NamedTuple):
    """A finished brief. `opening` holds a name and a value for each of the lines under the title."""

    title: str
    opening: list[tuple[str, str]]
    parts: list[BriefSection]
    notes: list[str]

    @property
    def words(self) -> int:
        opening = sum(count(*pair) for pair in self.opening)
        return 1 + count(self.title, *self.notes) + opening + sum(part.words for part in self.parts)


def count(*texts: str) -> int:
    return sum(len(text.split()) for text in texts)


def place(row: StoredRow) -> str:
    """Where a row stands: its paragraph number and page, such as "¶12, p.3".

    Without either, it is rrl's own count, written as "7th paragraph" so that nobody takes it for the court's number.
    """
    cited = [f"{mark}{value}" for mark, value in (("¶", row.paragraph_number), ("p.", row.page)) if value]
    if cited:
        return ", ".join(cited)
    return f"{_ordinal(row.paragraph)} paragraph" if row.paragraph else f"sentence {row.index + 1}"


def _ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else ORDINALS.get(number % 10, 'th')}"
