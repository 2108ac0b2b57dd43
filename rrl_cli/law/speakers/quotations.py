"""Which sentences are wholly someone else's words."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, count, takewhile

from rrl_cli.core.records import Span
from rrl_cli.law.speakers.marks import quoted_spans
from rrl_cli.law.speakers.paragraphs import JudgmentParagraph
from rrl_cli.readers.layout.cues import ITEM, starts_item
from rrl_cli.readers.layout.headings import is_prose
from rrl_cli.readers.layout.judges import cue

LEAD_IN = (":", ":-", ":–", ":—", ": -", ":\xad", ":--")
LONGEST_LEAD_IN = 160
OPENERS = "“\"‘'«`"
NUMBER = re.compile(r"[\[{¶ ]{0,3}(\d{1,6})")
ALTERED = re.compile(r"\[[A-Za-z]\][a-z ]|…|\. ?\. ?\.|Q[.:]")
CLOSER = re.compile(r"[”\"»]|[’'](?!\w)")
OUTSIDE_WORD = re.compile(r"\b(?!(?:at|v|vs|p|pp|paras?|supra|ibid|id|of|and|n|et|al)\b)[a-z]+\b")
BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
GOES_ON = re.compile(r"[a-z…*]|\. ?\. ?\.|[(\[](?:\.\.\.|…)|\[?\d|\(\w{1,5}\)|Provided\b|Explanation\b|[QA][.:]")


def quotations(texts: Sequence[str], paragraphs: Sequence[JudgmentParagraph]) -> set[int]:
    """The positions of the sentences that are quoted, by the reader's marks, quotation marks or a lead-in."""
    found = set(_in_marks(texts, paragraphs))
    ordered = False
    for index, paragraph in enumerate(paragraphs):
        if paragraph.first.voice == "quotation":
            if not ordered:
                found.update(range(paragraph.start, paragraph.end))
            continue
        ordered = False
        if paragraph.text[:1] == "[" and ALTERED.match(paragraph.text) and not paragraphs[index - 1].text.endswith("."):
            found.update(range(paragraph.start, paragraph.end))
        if paragraph.text.endswith(LEAD_IN) and not paragraph.byline and paragraph.end - 1 not in found:
            lead_in = texts[paragraph.end - 1][-LONGEST_LEAD_IN:]
            # Courts set their own orders in the style of a quotation.
            ordered = cue("own_words", re.IGNORECASE).search(lead_in) is not None
            if cue("substitutions", re.IGNORECASE).search(lead_in):
                ordered = True
                found.difference_update(list(takewhile(found.__contains__, count(paragraph.end))))
            elif not ordered:
                found.update(_led_into(lead_in, paragraphs, index + 1))
    return found


def _in_marks(texts: Sequence[str], paragraphs: Sequence[JudgmentParagraph]) -> Iterator[int]:
    starts = list(accumulate([len(text) + 1 for text in texts], initial=0))
    for span in quoted_spans(paragraphs, starts):
        for index in range(bisect_right(starts, span[0]) - 1, bisect_right(starts, span[1] - 1)):
            if _is_within(texts[index], (span[0] - starts[index], span[1] - starts[index])):
                yield index


def _is_within(text: str, span: Span) -> bool:
    """Whether all that lies outside the span is a list marker before it and a citation after it."""
    start, end = span
    if start > 0 and (
        start > 8 or not (text[:start].strip(OPENERS + "….  ") == "" or ITEM.fullmatch(text[:start].strip()))
    ):
        return False
    rest = text[end:]
    if len(rest) <= 2:
        return True
    return end - max(start, 0) > 20 and not OUTSIDE_WORD.search(BRACKETED.sub("", rest[:300]))


def _led_into(lead_in: str, paragraphs: Sequence[JudgmentParagraph], index: int) -> range:
    """The sentences that a lead-in such as "provides:" quotes: the next paragraph, and any that continue it."""
    if index == len(paragraphs):
        return range(0)
    first, number = paragraphs[index], paragraphs[index - 1].first.paragraph_number
    if number and 0 < (typed := _value(paragraphs[index - 1].text)) - _value(number) < 20:
        number = str(typed)  # the layout passed over it
    if first.first.voice or _is_next(first, number):
        return range(0)
    if not _is_verbatim(lead_in, paragraphs[index - 1], first):
        return range(0)
    if first.text.startswith(tuple(OPENERS)):  # its closing mark says where it ends, unless that is lost
        return range(first.start, first.start if CLOSER.search(first.text, 1) else first.end)
    last = index
    while last + 1 < len(paragraphs) and _goes_on(paragraphs[last], paragraphs[last + 1], number):
        last += 1
    return range(first.start, paragraphs[last].end)


def _is_verbatim(lead_in: str, above: JudgmentParagraph, first: JudgmentParagraph) -> bool:
    """Whether what follows the colon is quoted, and not the court's own list or summary."""
    if ALTERED.match(first.text) or cue("enactments", re.IGNORECASE).search(lead_in):
        return True
    number = NUMBER.match(first.text) if starts_item(first.text) or above.first.paragraph_number else None
    if number and 1 < int(number[1]) < 1000 and above.first.paragraph_number:
        return True  # a paragraph of another judgment
    if starts_item(first.text) and not number:
        return False
    if cue("sayings", re.IGNORECASE).search(lead_in):
        return not (number and lead_in.rstrip(":-–— ").endswith(" that"))
    if number or not first.text[:1].isupper() or above.is_heading or above.is_mostly_names or len(lead_in) < 30:
        return False
    return is_prose(first.text) and not cue("summaries", re.IGNORECASE).search(lead_in)


def _goes_on(above: JudgmentParagraph, below: JudgmentParagraph, number: str) -> bool:
    if _is_next(below, number) or below.byline or (below.is_heading and not below.text.startswith("(")):
        return False
    if not number and below.numbered:
        return above.numbered
    if below.text[0].islower():  # the court's own sentence may go on after the quotation
        return not above.text.endswith(".")
    return GOES_ON.match(below.text) is not None or above.text.endswith((*LEAD_IN, "—", "–", "…", ";"))


def _is_next(paragraph: JudgmentParagraph, number: str) -> bool:
    """Whether it is one of the court's own paragraphs that follow the one with `number`."""
    if not number:
        return False
    follows = 0 < _value(paragraph.text) - _value(number) <= 2
    return follows or (paragraph.numbered and paragraph.first.paragraph_number != number)


def _value(text: str) -> int:
    """The number that the text starts with, or 0."""
    return int(found[1]) if (found := NUMBER.match(text)) else 0
