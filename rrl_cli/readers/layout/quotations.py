"""Block quotations that are known only by their indents, which courts also give to their own lists and orders."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from rrl_cli.readers.layout.cues import starts_item
from rrl_cli.readers.layout.headings import is_prose
from rrl_cli.readers.layout.outline import Paragraph

Margins = tuple[float, float]  # left and right, in points
QUOTATION, EDITORIAL = "quotation", "editorial"
QUOTE_STYLE = re.compile(r"(?i)(?<!after)(?<!after.)(?<!un)(?<!no)quot|block.?text|^citation ?-|^extract$")
EDITORIAL_STYLE = re.compile(r"(?i)head.?note(?!-[ef]\b)|syllabus|catch.?word|cover.?sheet|^coj-index$")
QUOTING = re.compile(
    r"(?i)\b(?:provid(?:es?|ed|ing)|reads?|stat(?:es?|ed|ing)|sa(?:ys?|id)|wrote|observed|defin(?:es|ed)|reproduced"
    r"|quoted?|extracted|terms|section|article)\b[^.]{0,80}[:.][-–— ]*$"
)
ORDERING = re.compile(
    r"(?i)\b(?:(?:we|i)(?: \w+){0,2} (?:order|direct|declare|hold|conclude|answer)|following (?:orders?|directions)"
    r"|ordered(?: and \w+)?(?: that| as follows)?(?=:))\b[^.]{0,40}:"
)
LEFT, RIGHT = 14, 10  # the least that an indent is
MOST = 0.8  # of a judgment that can be quotations


def voice_of(style: str) -> str:
    """What the name of a style or a class says of the paragraphs that have it."""
    return QUOTATION if QUOTE_STYLE.search(style) else EDITORIAL if EDITORIAL_STYLE.search(style) else ""


def inset(paragraphs: Sequence[Paragraph], margins: Sequence[Margins]) -> list[bool]:
    """Which paragraphs are narrower on both sides than most of the text."""
    lengths: Counter[Margins] = Counter()
    for paragraph, pair in zip(paragraphs, margins, strict=True):
        lengths[pair] += len(paragraph.text)
    common = [pair for pair, length in lengths.items() if length * 4 >= lengths.total()]
    usual = min(common, key=sum, default=(0, 0))
    return [left >= usual[0] + LEFT and right >= max(0, usual[1]) + RIGHT for left, right in margins]


def mark_quotations(paragraphs: Sequence[Paragraph], indented: Sequence[bool], tagged: bool = False) -> None:
    """Sets the voice `quotation` on each run of indented paragraphs that reads as one.

    `tagged` says that the markup calls them quotations, so that they need no lead-in or quotation mark.
    """
    pairs = [pair for pair in zip(paragraphs, indented, strict=True) if pair[0].text.strip()]
    if sum(len(p.text) for p, flag in pairs if flag) > max(1000, MOST * sum(len(p.text) for p, _ in pairs)):
        return
    lead_in = ""
    for flag, group in groupby(pairs, key=lambda pair: pair[1] and not pair[0].label):
        run = [paragraph for paragraph, _ in group]
        if flag and _is_quotation(lead_in, [paragraph.text.strip() for paragraph in run], tagged):
            for paragraph in run:
                paragraph.voice = paragraph.voice or QUOTATION
        lead_in = run[-1].text.strip()[-150:]


def _is_quotation(lead_in: str, texts: list[str], tagged: bool) -> bool:
    if not lead_in or not any(map(is_prose, texts)):  # a caption, a summary on the cover or a signature
        return False
    if texts[0][0] in "“\"‘‛'" or texts[-1].rstrip(".").endswith(("”", '"')):
        return True
    if ORDERING.search(lead_in):
        return False
    if starts_item(texts[0]):
        return QUOTING.search(lead_in) is not None
    return tagged or lead_in.rstrip("-–— ").endswith(":")
