"""Each paragraph's place in the judgment: its number and the heading in force."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from rrl_cli.core.records import SEPARATE, SET_OFF, Block, Span
from rrl_cli.readers.layout.headings import (
    DIVISION,
    LONGEST_DECLARED,
    fits_heading,
    is_prose,
    looks_like_heading,
    within,
)
from rrl_cli.readers.layout.judges import cue
from rrl_cli.readers.layout.numbering import paragraph_numbers
from rrl_cli.readers.layout.opinions import opinion_opened_by

COURT = re.compile(r"(?:IN THE )?SUPREME COURT OF [A-Z ]+")
LONGEST_CAPTION = 14  # paragraphs
LEAD_IN = re.compile(r" [a-z]+ ?:[-–— ]*$")


@dataclass(slots=True)
class SourceParagraph:
    """A paragraph and what its format says of it. `label` is its number, which `text` starts with."""

    text: str
    label: str = ""
    heading: bool = False
    opinion: str = ""
    voice: str = ""
    author: str = ""


def outline(paragraphs: list[SourceParagraph], spans: list[Span]) -> list[Block]:
    """A `Block` for each paragraph, with its number and section. Both start afresh with each opinion."""
    bylines = {index for index, paragraph in enumerate(paragraphs) if opinion_opened_by(paragraph.text) is not None}
    declared = [index for index, (a, b) in enumerate(pairwise(paragraphs), 1) if a.opinion != b.opinion]
    blocks = []
    starts = [*sorted({0, *_openings(paragraphs, bylines), *declared}), len(paragraphs)]
    for (first, last), end in zip(pairwise(starts), [*starts[2:], len(paragraphs)], strict=True):
        part = paragraphs[first:last]
        headings = _headings(part, {index - first for index in bylines.intersection(range(first, last))})
        cover = last < end and _is_cover(part, paragraphs[last:end], opens=first == 0 and 0 not in bylines)
        numbers = [""] * len(part) if cover else _numbers(part, headings)
        section = ""
        for index, (given, number) in enumerate(zip(part, numbers, strict=True)):
            if index in headings:
                section = within(section, given.text)
            blocks.append(Block(*spans[first + index], number, section, given.opinion, given.voice, given.author))
    return blocks


def _is_cover(above: list[SourceParagraph], below: list[SourceParagraph], opens: bool) -> bool:
    """Whether a part is the cover of the longer opinion below, so that its numbers are a headnote's or an order's.

    It `opens` the document, or else its byline is only a line of the cover sheet.
    """
    if not (opens or any(cue("fields", re.IGNORECASE).match(p.text) for p in above[1:3])) or any(
        p.label for p in above
    ):
        return False
    separate = below[0].opinion in SEPARATE or opinion_opened_by(below[0].text) in SEPARATE
    return not separate and sum(len(p.text) for p in above) < sum(len(p.text) for p in below)


def _openings(paragraphs: list[SourceParagraph], bylines: set[int]) -> Iterator[int]:
    """Where opinions start. One that repeats the caption starts there."""
    caption = None
    for index, paragraph in enumerate(paragraphs):
        if COURT.fullmatch(paragraph.text) and index > LONGEST_CAPTION:
            caption = index
        if index in bylines and not _is_quoted(paragraph, paragraphs[index - 1]):
            yield caption if caption and index - caption <= LONGEST_CAPTION else index
            caption = None


def _is_quoted(paragraph: SourceParagraph, above: SourceParagraph) -> bool:
    return paragraph.voice == "quotation" or (
        paragraph.voice in SET_OFF and LEAD_IN.search(above.text[-30:]) is not None
    )


def _headings(paragraphs: list[SourceParagraph], bylines: set[int]) -> set[int]:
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


def _numbers(paragraphs: list[SourceParagraph], headings: set[int]) -> list[str]:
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
