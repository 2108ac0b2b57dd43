"""Paragraphs that have lost their line ends, as in text from a web page, and are told by `[1]`, `[2]` alone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from rrl_cli.readers.layout.cues import awaits_number, dangles
from rrl_cli.readers.layout.lines import TextLine
from rrl_cli.readers.layout.spans import collapsed

NUMBER = re.compile(r"\[(?<!\S\[)(\d{1,3})\] ?(?=[A-Z“\"(])")
FEWEST = 5  # numbers in a sequence


def parted_at_numbers(lines: list[TextLine], view: str) -> list[TextLine]:
    """The lines, cut at each number of the text's own sequence. One that also opens a line is a note's mark."""
    found = list(NUMBER.finditer(view))
    if len(found) < FEWEST:
        return lines
    starts = {line.start for line in lines}
    opening = {number[1] for number in found if number.start() in starts}
    sequence = _sequence([number for number in found if number.start() in starts or not _is_cited(number)])
    if len(sequence) < FEWEST or 2 * (sequence[-1].end() - sequence[0].start()) < len(view):
        return lines
    cuts = [number.start() for number in reversed(sequence) if number[1] not in opening]
    return [part for line in lines for part in _cut(line, cuts, view)]


def _is_cited(number: re.Match[str]) -> bool:
    before = number.string[max(0, number.start() - 30) : number.start()].strip()
    return bool(before) and (dangles(before) or awaits_number(before))


def _sequence(found: list[re.Match[str]]) -> list[re.Match[str]]:
    """The longest run that counts up from 1 or 2, with single gaps. A caption's list yields to a later start."""
    runs: dict[int, list[re.Match[str]]] = {0: []}  # by their last number
    for number in found:
        value = int(number[1])
        before = max((runs[last] for last in (value - 1, value - 2) if last in runs), key=len, default=None)
        if before is not None and len(before) + 1 >= len(runs.get(value, ())):
            runs[value] = [*before, number]
    return max(runs.values(), key=len)


def _cut(line: TextLine, cuts: list[int], view: str) -> Iterator[TextLine]:
    """Takes the line's own offsets from the end of `cuts`."""
    edges = [line.start]
    while cuts and cuts[-1] < line.end:
        edges.append(cuts.pop())
    for start, end in pairwise([*edges, line.end]):
        words = view[start:end].rstrip()
        own = line if start == line.start else TextLine(0, 0, "", 0, False, False, opens_paragraph=True)
        yield replace(own, start=start, end=start + len(words), text=collapsed(words))
