"""Which sentences of a judgment are in an appendix, whose numbered items are not the court's paragraphs."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rrl_cli.exports.layout import paragraphs
from rrl_cli.exports.rows import StoredRow

HEADING = re.compile(
    r"(?:THE |The )?(?P<kind>(?i:appendix|annex(?:ure|e)?|schedule|addendum))"
    r"(?P<mark> (?:(?i:no)\.? ?)?[\"“‘']?(?:\d{1,2}|[A-Z]|[IVX]{1,5}|(?i:one|two|three))\b[\"”’']?)?"
    r"(?:[.:]?| ?[:.–—-] ?[A-Z][^.]{0,120}| \([^()]{0,80}\)| (?i:to (?:the )?(?:opinion|judgment|reasons))\b.{0,60}"
    r"| [A-Z][^a-z]{0,120})"
)
OPENING = 0.05  # of a judgment's sentences. A heading among them is in its table of contents


class Item(NamedTuple):
    """The name of a sentence's appendix, and its number there, if it has one."""

    appendix: str
    number: str


def appendices(rows: Sequence[StoredRow], outcome: Collection[int]) -> dict[int, Item]:
    """The sentences that are in an appendix, by index. `outcome` has those that state the result.

    An appendix runs from its heading to the next, or to the end of its opinion. If the court's numbering goes on after
    the heading, or the result is still to come, the heading only named what the court discussed there.
    """
    found: dict[int, Item] = {}
    for _, opinion in groupby(rows, key=lambda row: (row.opinion, row.author)):
        found |= _in_opinion(list(opinion), OPENING * rows[-1].index, min(outcome, default=-1))
    return found


def _in_opinion(rows: list[StoredRow], opening: float, result: int) -> dict[int, Item]:
    found: dict[int, Item] = {}
    name = courts = previous = number = latest_item = ""
    for row, heading in _headed(rows):
        if heading and row.index > opening:
            name, number = heading, ""  # a row may still carry the number of the paragraph above the heading
        if row.paragraph_number != previous:
            number = previous = row.paragraph_number
        if row.index == result or (_follows(courts, number) and latest_item not in (courts, number)):
            name, latest_item, found = "", "", {}
        if name:
            found[row.index], latest_item = Item(name, number), number or latest_item
        else:
            courts = number or courts
    return found


def _follows(number: str, other: str) -> bool:
    return number.isdecimal() and other == str(int(number) + 1)


def _headed(rows: list[StoredRow]) -> Iterator[tuple[StoredRow, str]]:
    """Each row, with the name of the appendix that it opens, or ""."""
    for paragraph in paragraphs(rows):
        first, *rest = paragraph.rows
        text = " ".join(row.text for row in paragraph.rows)
        match = first.voice != "quotation" and (HEADING.fullmatch(paragraph.heading) or HEADING.fullmatch(text))
        yield first, match["kind"].capitalize() + (match["mark"] or "") if match else ""
        yield from ((row, "") for row in rest)
