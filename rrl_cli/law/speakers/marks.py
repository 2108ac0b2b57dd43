"""Pairs of quotation marks, which may lie paragraphs apart. A mark with no partner quotes nothing."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rrl_cli.core.records import Span
from rrl_cli.law.speakers.paragraphs import JudgmentParagraph

# A mark that is no apostrophe. Within a sentence, it takes with it the whole of a phrase that it opens.
MARK = re.compile(
    r"""[“”"«»‘’'`](?<!\w['’](?=\w))
    ( (?<=[\w,][ ]“) [^“”.?!]{0,300}+ ” | (?<=[a-z,][ ]") (?![ ]) [^".?!]{0,300}+ (?<![ ]) "
    | (?<=\w[ ]‘) [^‘’.?!]{0,300}+ ’(?!\w) )?""",
    re.VERBOSE,
)
SINGLE = "‘’'`"
LONGEST = 80  # paragraphs
NEAR = 8
DEEPEST = 8
SHORTEST = 4  # characters


class Opener(NamedTuple):
    """An opening quotation mark.

    `reach` is how many paragraphs later its partner may be, which is most after a colon.
    """

    offset: int
    single: bool
    reach: int
    paragraph: int
    number: str


def quoted_spans(paragraphs: Sequence[JudgmentParagraph], offsets: Sequence[int]) -> Iterator[Span]:
    """The spans between pairs of quotation marks, except short phrases. `offsets` has each sentence's start."""
    stack: list[Opener] = []
    for index, paragraph in enumerate(paragraphs):
        text = paragraph.text
        if stack:
            stack = [opener for opener in stack if _reaches(opener, paragraph, index)]
        if not ("“" in text or '"' in text or "‘" in text or "'" in text or stack or "«" in text or "`" in text):
            continue
        offset = offsets[paragraph.start]
        for mark in MARK.finditer(text):
            if mark.lastindex:
                continue
            at = mark.start()
            before = text[max(0, at - 4) : at] if at > 7 or not index else paragraphs[index - 1].text[-4:] + text[:at]
            led = before.rstrip().endswith((":", ":-", "—", "–", " -", ":\xad"))
            if _opens(text, at, led):
                single, reach = mark[0] in SINGLE, LONGEST if led else NEAR * (at < 8)
                if at == 0 and not led and stack and stack[-1].paragraph == index - 1 and stack[-1].single == single:
                    stack[-1] = stack[-1]._replace(
                        paragraph=index
                    )  # each paragraph of a quotation may open with a mark
                else:
                    stack.append(Opener(offset + at, single, reach, index, paragraph.first.paragraph_number))
                    del stack[:-DEEPEST]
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


def _reaches(opener: Opener, paragraph: JudgmentParagraph, index: int) -> bool:
    """Whether an open quotation can extend into this paragraph. None runs into the court's next numbered one."""
    if index - opener.paragraph > opener.reach:
        return index == opener.paragraph + 1 and paragraph.text.startswith(("“", '"', "‘"))
    number = paragraph.first.paragraph_number
    return not (number.isdecimal() and opener.number.isdecimal() and int(number) == int(opener.number) + 1)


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
