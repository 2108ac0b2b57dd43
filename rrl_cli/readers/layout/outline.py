"""Each paragraph's place in the judgment: its number, the heading in force, and whose opinion it is in."""

from __future__ import annotations

import re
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
    openings = _openings(paragraphs)
    declared = [index for index, (a, b) in enumerate(pairwise(paragraphs), 1) if a.opinion != b.opinion]
    blocks, opinion = [], ""
    for first, last in pairwise([*sorted({0, *openings, *declared}), len(paragraphs)]):
        # A judge's name straight after the title "Dissenting opinion" belongs to it.
        opinion = openings.get(first) or (opinion if first - 1 in openings else "")
        part = paragraphs[first:last]
        headings = _headings(part)
        section = ""
        for index, number in enumerate(_numbers(part, headings)):
            if index in headings:
                section = within(section, part[index].text)
            given = part[index]
            blocks.append(
                Block(*spans[first + index], number, section, given.opinion or opinion, given.voice, given.author)
            )
    return blocks


def _openings(paragraphs: list[Paragraph]) -> dict[int, str]:
    """Where opinions start. One that repeats the caption starts there."""
    openings: dict[int, str] = {}
    caption = None
    for index, paragraph in enumerate(paragraphs):
        if COURT.fullmatch(paragraph.text) and index > LONGEST_CAPTION:
            caption = index
        if (kind := opinion_opened_by(paragraph.text)) is not None:
            openings[caption if caption and index - caption <= LONGEST_CAPTION else index] = kind
            caption = None
    return openings


def _headings(paragraphs: list[Paragraph]) -> set[int]:
    """Those that the format declares, and those that look like headings and have prose close below them."""
    found = set()
    distance = len(paragraphs) + 3
    for index in reversed(range(len(paragraphs))):
        text = paragraphs[index].text
        declared = paragraphs[index].heading and fits_heading(text)
        led_into = index > 0 and LEAD_IN.search(paragraphs[index - 1].text[-30:]) is not None
        inferred = distance < 2 and not led_into and looks_like_heading(text)
        if (declared or inferred) and opinion_opened_by(text) is None:
            found.add(index)
            distance += not DIVISION.fullmatch(text)
        else:
            distance = 0 if is_prose(text) or len(text) > LONGEST_DECLARED else 2
    return found


def _numbers(paragraphs: list[Paragraph], headings: set[int]) -> list[str]:
    """A number holds for the quotations and lists under it, if the opinion is numbered throughout."""
    own = paragraph_numbers([p.text for p in paragraphs], [p.label for p in paragraphs])
    if not own:
        return [""] * len(paragraphs)
    lengths = [len(paragraph.text) for paragraph in paragraphs]
    throughout = sum(lengths[min(own) : max(own) + 1]) >= 0.3 * sum(lengths)
    numbers = [""]
    for index in range(len(paragraphs)):
        numbers.append(own.get(index, numbers[-1] if throughout and index not in headings else ""))
    return numbers[1:]
