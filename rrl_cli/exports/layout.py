"""Rows back into the paragraphs and headings of their document, for the page and the terminal."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rrl_cli.exports.rows import StoredRow

OPINIONS = {"majority": "Opinion of the court", "concurrence": "Concurring opinion", "dissent": "Dissenting opinion"}


@dataclass(slots=True)
class ShownParagraph:
    """Neighbouring sentences of one paragraph. The other fields are set only where something new begins.

    `skipped` counts the sentences that a filter took out before it. `heading` and `number` are set only where
    the sentences do not carry them already.
    """

    rows: list[StoredRow]
    skipped: int = 0
    opinion: str = ""
    heading: str = ""
    number: str = ""
    page: int = 0
    is_heading: bool = False


def paragraphs(rows: Iterable[StoredRow]) -> Iterator[ShownParagraph]:
    last = None
    page = 0
    for group in _groups(rows):
        first = group[0]
        paragraph = ShownParagraph(group, skipped=first.index - (last.index + 1 if last else 0))
        if _opinion(first) != (_opinion(last) if last else ""):
            paragraph.opinion = _opinion(first)
        if first.section and first.section != (last.section if last else ""):
            paragraph.is_heading = _is_heading(group)
            paragraph.heading = "" if paragraph.is_heading or _opens_with(first, first.section) else first.section
        if first.paragraph_number != (last.paragraph_number if last else ""):
            paragraph.number = "" if _opens_with(first, first.paragraph_number) else first.paragraph_number
        if first.page != page:
            paragraph.page = page = first.page
        last = group[-1]
        yield paragraph


def _groups(rows: Iterable[StoredRow]) -> Iterator[list[StoredRow]]:
    group: list[StoredRow] = []
    for row in rows:
        if group and not (row.follows(group[-1]) and _setting(row) == _setting(group[-1])):
            yield group
            group = []
        group.append(row)
    if group:
        yield group


def _setting(row: StoredRow) -> tuple[int, str, str]:
    return row.paragraph, row.section, _opinion(row)


def _opinion(row: StoredRow) -> str:
    kind = OPINIONS.get(row.opinion, row.opinion)
    return f"{kind or 'Opinion'}: {row.author}" if row.author else kind


def _is_heading(group: list[StoredRow]) -> bool:
    """Whether the paragraph is its section's heading, give or take a numeral such as "II."."""
    text, section = " ".join(row.text for row in group).casefold(), group[0].section.casefold()
    return section in text and len(text) <= len(section) + 10


def _opens_with(row: StoredRow, words: str) -> bool:
    return bool(re.match(rf"\W*{re.escape(words)}(?:[.:)\]]|$)", row.text, re.IGNORECASE))
