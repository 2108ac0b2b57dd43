"""Each paragraph's place in the judgment: its number and the heading in force."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from rrl_cli.core.records import Block, Span
from rrl_cli.readers.layout.headings import (
    DIVISION,
    LONGEST_DECLARED,
    fits_heading,
    is_prose,
    looks_like_heading,
    within,
)
from rrl_cli.readers.layout.numbering import paragraph_numbers
from rrl_cli.readers.layout.opinions import opinion_opened_by

COURT = re.compile(r"(?:IN THE )?SUPREME COURT OF [A-Z ]+")
LONGEST_CAPTION = 14  # paragraphs
LEAD_IN = re.compile(r" [a-z]+ ?:[-–— ]*$")


@dataclass(slots=True)
class Paragraph:
    """A paragraph and what its format says of it. `label` is its number, which `text` starts with."""

    text: str
    label: str = ""
    heading: bool = False
    opinion: str = ""
    voice: str = ""
    author: str = ""


def outline(paragraphs: list[Paragraph], spans: list[Span]) -> list[Block]:
    """A `Block` for each paragraph, with its number and section. Both start afresh with each opinion."""
    bylines = {index for index, paragraph in enumerate(paragraphs) if opinion_opened_by(paragraph.text) is not None}
    declared = [index for index, (a, b) in enumerate(pairwise(paragraphs), 1) if a.opinion != b.opinion]
    blocks = []
    for first, last in pairwise([*sorted({0, *_openings(paragraphs, bylines), *declared}), len(paragraphs)]):
        part = paragraphs[first:last]
        headings = _headings(part, {index - first for index in bylines.intersection(range(first, last))})
        section = ""
        for index, (given, number) in enumerate(zip(part, _numbers(part, headings), strict=True)):
            if index in headings:
                section = within(section, given.text)
            blocks.append(Block(*spans[first + index], number, section, given.opinion, given.voice, given.author))
    return blocks


def _openings(paragraphs: list[Paragraph], bylines: set[int]) -> Iterator[int]:
    """Where opinions start. One that repeats the caption starts there."""
    caption = None
    for index, paragraph in enumerate(paragraphs):
        if COURT.fullmatch(paragraph.text) and index > LONGEST_CAPTION:
            caption = index
        if index in bylines and paragraph.voice != "quotation":
            yield caption if caption and index - caption <= LONGEST_CAPTION else index
            caption = None


def _headings(paragraphs: list[Paragraph], bylines: set[int]) -> set[int]:
    """The indices of the headings: those the format declares, and lines that look like one and have prose below."""
    found = set()
    distance = len(paragraphs) + 3
    for index in reversed(range(len(paragraphs))):
        text = paragraphs[index].text
        declared = paragraphs[index].heading and fits_heading(text)
        led_into = index > 0 and LEAD_IN.search(paragraphs[index - 1].text[-30:]) is not None
        inferred = distance < 2 and not led_into and looks_like_heading(text)
        if (declared or inferred) and index not in bylines:
            found.add(index)
            distance += not DIVISION.fullmatch(text)
        else:
            distance = 0 if is_prose(text) or len(text) > LONGEST_DECLARED else 2
    return found


def _numbers(paragraphs: list[Paragraph], headings: set[int]) -> list[str]:
    """Each paragraph's number. If the opinion is numbered throughout, quotations and lists take the one above them."""
    own = paragraph_numbers([p.text for p in paragraphs], [p.label for p in paragraphs])
    if not own:
        return [""] * len(paragraphs)
    lengths = [len(paragraph.text) for paragraph in paragraphs]
    throughout = sum(lengths[min(own) : max(own) + 1]) >= 0.3 * sum(lengths)
    numbers = [""]
    for index in range(len(paragraphs)):
        numbers.append(own.get(index, numbers[-1] if throughout and index not in headings else ""))
    return numbers[1:]
