"""Pairs of quotation marks, which may lie paragraphs apart. A mark with no partner quotes nothing."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rrl_cli.core.records import Span
from rrl_cli.law.speakers.paragraphs import Paragraph

MARK = re.compile(r"[“”\"«»‘’'`](?<!\w['’](?=\w))")
SINGLE = "‘’'`"
LONGEST = 80  # paragraphs
NEAR = 8
DEEPEST = 8
SHORTEST = 4  # characters


class Opener(NamedTuple):
    """`reach` is how many paragraphs on its partner may be: many after a colon, few at the head of a paragraph."""

    offset: int
    single: bool
    reach: int
    paragraph: int
    number: str


def quoted_spans(paragraphs: Sequence[Paragraph], offsets: Sequence[int]) -> Iterator[Span]:
    """`offsets` holds where each paragraph starts, in the text that the spans refer to."""
    stack: list[Opener] = []
    for index, (paragraph, offset) in enumerate(zip(paragraphs, offsets, strict=True)):
        text, number = paragraph.text, paragraph.first.paragraph_number
        if stack:
            stack = [opener for opener in stack if _reaches(opener, paragraph, index)]
        for mark in MARK.finditer(text):
            at, single = mark.start(), mark[0] in SINGLE
            before = text[max(0, at - 4) : at] if at > 7 or not index else paragraphs[index - 1].text[-4:] + text[:at]
            led = before.rstrip().endswith((":", ":-", "—", "–", " -", ":\xad"))
            if _opens(text, at, led):
                opener = Opener(offset + at, single, LONGEST if led else NEAR * (at < 8), index, number)
                if at == 0 and not led and stack and stack[-1].paragraph == index - 1 and stack[-1].single == single:
                    # Each paragraph of a long quotation may open with a mark.
                    opener = stack.pop()._replace(paragraph=index)
                stack = [*stack[-DEEPEST:], opener]
            elif stack and (closed := _closed(stack, text, at, index)) and offset + at - closed.offset >= SHORTEST:
                yield closed.offset, offset + at + 1


def _opens(text: str, at: int, led: bool) -> bool:
    mark, before, after = text[at], text[at - 1] if at else " ", text[at + 1 : at + 2]
    if mark in "“«‘`":
        return True
    if mark in "”»’" or not after:
        return False
    if after == " ":
        return led
    return before in " ([:“‘" or (before in "—–-\"'" and after.isalnum())


def _reaches(opener: Opener, paragraph: Paragraph, index: int) -> bool:
    """No quotation runs on into the court's next numbered paragraph."""
    if not opener.reach:
        return index - opener.paragraph <= 1 and paragraph.text[0] in '“"‘'
    if index - opener.paragraph > LONGEST:
        return False
    number = paragraph.first.paragraph_number
    return not (number.isdigit() and opener.number.isdigit() and int(number) == int(opener.number) + 1)


def _closed(stack: list[Opener], text: str, at: int, index: int) -> Opener | None:
    """Takes from the stack the opener that this mark closes, with those inside it that were never closed."""
    single = text[at] in SINGLE
    for depth in reversed(range(len(stack))):
        opener = stack[depth]
        if opener.single == single:
            possessive = single and text[at - 1] == "s" and text[at + 1 : at + 2] == " "
            if possessive and opener.reach and (opener.paragraph < index or depth == 0):
                return None
            del stack[depth:]
            return opener
        if single:
            return None
    return None
