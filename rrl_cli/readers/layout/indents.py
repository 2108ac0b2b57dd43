"""What indents and the names of styles show of a paragraph's voice. `law/speakers` decides what it is."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from rrl_cli.core.records import BLOCKQUOTE, INDENTED
from rrl_cli.readers.layout.outline import SourceParagraph

Margins = tuple[float, float]  # left and right, in points
QUOTATION, EDITORIAL = "quotation", "editorial"
QUOTE_STYLE = re.compile(r"(?i)(?<!after)(?<!after.)(?<!un)(?<!no)quot|block.?text|^citation ?-|^extract$")
EDITORIAL_STYLE = re.compile(r"(?i)head.?note(?!-[ef]\b)|syllabus|catch.?word|cover.?sheet|^coj-index$")
LEFT, RIGHT = 14, 10  # the least that an indent is
MOST = 0.8  # of a judgment that can be quotations


def voice_of(style: str) -> str:
    """What the name of a style or a class says of the paragraphs that have it."""
    return QUOTATION if QUOTE_STYLE.search(style) else EDITORIAL if EDITORIAL_STYLE.search(style) else ""


def inset(paragraphs: Sequence[SourceParagraph], margins: Sequence[Margins]) -> list[bool]:
    """Which paragraphs are narrower on both sides than most of the text."""
    lengths: Counter[Margins] = Counter()
    for paragraph, pair in zip(paragraphs, margins, strict=True):
        lengths[pair] += len(paragraph.text)
    common = [pair for pair, length in lengths.items() if length * 4 >= lengths.total()]
    usual = min(common, key=sum, default=(0, 0))
    return [left >= usual[0] + LEFT and right >= max(0, usual[1]) + RIGHT for left, right in margins]


def mark_indents(paragraphs: Sequence[SourceParagraph], indented: Sequence[bool], tagged: bool = False) -> None:
    """Reports the paragraphs that are set off, unless most are. `tagged` says that the markup calls them quotations."""
    pairs = [pair for pair in zip(paragraphs, indented, strict=True) if pair[0].text.strip()]
    if sum(len(p.text) for p, flag in pairs if flag) > max(1000, MOST * sum(len(p.text) for p, _ in pairs)):
        return
    for paragraph, flag in pairs:
        if flag and not paragraph.label:
            paragraph.voice = paragraph.voice or (BLOCKQUOTE if tagged else INDENTED)
