"""Removes line counters from a page's margin: pleading paper's numbers, every fifth number, or a report's A to H."""

from __future__ import annotations

from itertools import pairwise
from statistics import median

from rrl_cli.readers.judgments.pdf.words import Word, WordRow, text_of
from rrl_cli.readers.layout.asides import Asides
from rrl_cli.readers.layout.line_numbers import cuts_sentence

MANY = 15  # so many numbers in step are no list
LETTERS = frozenset("ABCDEFGHIJKLMNOPQRSTUV")


class MarginCleaner:
    """Clears each page's margins. It remembers where counters stood, since a last page may have too few to detect."""

    def __init__(self, asides: Asides) -> None:
        self._asides = asides
        self._edges: set[int] = set()

    def cleared(self, rows: list[WordRow]) -> list[WordRow]:
        for side in (0, -1):
            for letters in (False, True):
                counters = _in_one_column([row[side] for row in rows if _could_count(row, side, letters)])
                if counters:
                    rows = self._without(counters, rows, side)
        return rows

    def _without(self, counters: list[Word], rows: list[WordRow], side: int) -> list[WordRow]:
        chosen = set(map(id, counters))
        rest = [kept for row in rows if (kept := row if id(row[side]) not in chosen else row[:-1] if side else row[1:])]
        edge = counters[len(counters) // 2]
        inside = sum(row[-1].right < edge.left - 2 if side else row[0].left > edge.right + 2 for row in rest)
        known = round(edge.right / edge.size) in self._edges
        if not rest or inside < 0.8 * len(rest) - (len(rest) > 3) or not _count_lines(counters, rest, known):
            return rows
        self._edges |= {round(word.right / word.size) for word in counters}
        self._asides.add("line numbers", *(word.text for word in counters))
        return rest


def _could_count(row: WordRow, side: int, letters: bool) -> bool:
    word = row[side]
    if not (word.text in LETTERS if letters else word.text.isdecimal() and len(word.text) < 5):
        return False
    return len(row) == 1 or (word.left - row[-2].right if side else row[1].left - word.right) > 0.4 * word.size


def _in_one_column(words: list[Word]) -> list[Word]:
    """The words that stand in one column, from the top down."""
    middle = median([word.right for word in words] or [0])
    return sorted((word for word in words if abs(word.right - middle) < 1.5 * word.size), key=lambda word: -word.y)


def _value(word: Word) -> int:
    return int(word.text) if word.text.isdecimal() else ord(word.text) - ord("A") + 1


def _count_lines(counters: list[Word], rest: list[WordRow], known: bool) -> bool:
    """Whether they go up in even steps at even distances, unlike the numbers of paragraphs, and number no list."""
    steps = [(_value(below) - _value(above), above.y - below.y) for above, below in pairwise(counters)]
    step, distance = map(median, zip(*steps or [(1, 0)], strict=True))
    even = sum(count == step and abs(gap - distance) < 0.2 * distance for count, gap in steps)
    in_step = sum(count == 1 for count, _ in steps) >= 0.8 * len(counters)
    if len(counters) >= max(MANY, len(rest) / 3) and in_step and counters[0].text.isdecimal():
        return True
    if step not in (1, 5, 10) or even < 0.8 * len(steps):
        return False
    if known:
        return _value(counters[0]) in (1, 5) or len(counters) > 2
    if step > 1:
        return len(counters) > 2 and _value(counters[0]) % step == 0 and distance > 0.9 * step * counters[0].size
    if counters[0].text in LETTERS and len(counters) > 4 and distance > 3 * counters[0].size:
        return True
    beside = (next((row for row in rest if abs(row[0].y - word.y) < word.size / 2), []) for word in counters[:MANY])
    texts = map(text_of, beside)
    return len(counters) > 1 and 3 * sum(cuts_sentence(*pair) for pair in pairwise(texts)) >= len(steps[:MANY])
