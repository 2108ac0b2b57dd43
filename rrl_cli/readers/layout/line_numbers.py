"""The line numbers of pleading paper, in text that was copied from it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from rrl_cli.core.records import Span

NUMBERED = re.compile(r"^[ \t\f]*+(\d\d?)(?:[ \t]++(.*)|$)", re.MULTILINE)
FEWEST = 4
FULL_PAGE = 20  # lines
FARTHEST = 400  # characters between two numbered lines: single-spaced text has two lines to a number


def line_numbers(text: str) -> Iterator[Span]:
    """The spans of numbers that count the lines from 1. Unlike paragraph numbers, they fall within sentences."""
    runs: list[list[re.Match[str]]] = []
    for line in NUMBERED.finditer(text):
        last = runs[-1][-1] if runs else None
        if last and 0 < int(line[1]) - int(last[1]) <= 2 and line.start() - last.end() < FARTHEST:
            runs[-1].append(line)
        elif line[1] in ("1", "2"):  # a scan often loses a number
            runs.append([line])
    if any(map(_counts_lines, runs)):
        full = any(len(run) >= FULL_PAGE and _counts_lines(run) for run in runs)
        for run in runs:
            if _counts_lines(run) or (full and len(run) >= FULL_PAGE):
                yield from (line.span(1) for line in run)


def _counts_lines(run: list[re.Match[str]]) -> bool:
    texts = [(line[2] or "").strip() for line in run]
    if len(run) >= FULL_PAGE and sum(not text for text in texts) > 1 and _is_unbroken(run):
        return True
    return len(run) >= FEWEST and 3 * sum(cuts_sentence(*pair) for pair in pairwise(texts)) >= len(run)


def _is_unbroken(run: list[re.Match[str]]) -> bool:
    """Whether numbers with no words beside them follow one another, with no paragraph between."""
    bare = [(above, below) for above, below in pairwise(run) if not (above[2] or "").strip()]
    return 2 * sum(not above.string[above.end() : below.start()].strip() for above, below in bare) > len(bare)


def cuts_sentence(above: str, below: str, shortest: int = 30) -> bool:
    """Whether two lines are running text, and not two items of a list."""
    return len(above) > shortest and below[:1].islower() and not above.endswith((".", ";", ":", "; and", "; or"))
