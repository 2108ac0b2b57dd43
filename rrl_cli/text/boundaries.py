"""Finds where sentences start. Our rules decide at each stop, and nupunkt decides where they do not."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import nupunkt

from rrl_cli.core.records import Span
from rrl_cli.readers.layout.cues import is_marker
from rrl_cli.text.vetoes import AMBIGUOUS, overruled

# A stop with the closing marks and footnote number after it, or else a blank line; then the space up to the next word.
GAP = re.compile(
    r"""[.?!…\n\r](?:
        (?<=[.?!…]) (?P<tail> ["'”’»)\]}]{0,4}+ (?P<note> \d{1,3} | \[\d{1,3}\] )? ) (?=\s)
      | (?<=[\n\r])
    ) \s*+""",
    re.VERBOSE,
)
BLANK_LINE = re.compile(r"(?:\r\n|\r(?!\n)|\n)[^\S\r\n]*+[\r\n]")
LAST_MARK = re.compile(r"(?:\d{1,3}|\[\d{1,3}\]|\(\d{1,3}\))\.? *+(?:\n\n|\Z)")  # a note's, at the end of a paragraph
CONTEXT = 60  # characters on each side; a bound on them keeps the time linear whatever the text


def sentence_spans(text: str) -> Iterator[Span]:
    """The sentences of `text`, without the whitespace around them."""
    for start, end in pairwise([0, *sentence_starts(text), len(text)]):
        if (words := text[start:end]).strip():
            yield end - len(words.lstrip()), start + len(words.rstrip())


def sentence_starts(text: str) -> Iterator[int]:
    """The offset of each sentence but the first."""
    start = first = len(text) - len(text.lstrip())
    caseless = text.islower()
    for gap in GAP.finditer(text, first):
        if gap.end() < len(text) and (BLANK_LINE.search(gap[0]) or _ends_sentence(text, start, gap, caseless)):
            start = gap.end()
            yield start


def _ends_sentence(text: str, start: int, gap: re.Match[str], caseless: bool) -> bool:
    """Whether a sentence ends at this gap. In a text with no capitals (`caseless`), any word can open one."""
    if gap["tail"] is None or LAST_MARK.match(text, gap.end()):
        return False
    stop = gap.start("note") if gap["note"] else gap.end("tail")
    before = text[max(start, stop - CONTEXT) : stop].split()
    after = text[gap.end() : gap.end() + CONTEXT].split(None, 3)[:3]
    if stop - start < CONTEXT and (all(map(is_marker, before)) or (before[1:] == ["."] and before[0].isdigit())):
        return False
    if caseless and before[-1][:-1] not in AMBIGUOUS:
        after[0] = after[0].capitalize()
    verdict = overruled(before, after, noted=bool(gap["note"]))
    return _punkt(before[-1], after[0]) if verdict is None else verdict


@lru_cache(maxsize=1 << 14)
def _punkt(word: str, following: str) -> bool:
    """nupunkt's verdict on the stop between two words. "the" goes first, so that it sees no list marker."""
    window = f"the {word} {following}"
    return any(end == len(word) + 4 for _, end in nupunkt.load("default").span_tokenize(window))
