"""Words to lines, in reading order and without footnote marks."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

from rrl_cli.readers.judgments.pdf.columns import columns
from rrl_cli.readers.judgments.pdf.margins import MarginCleaner
from rrl_cli.readers.judgments.pdf.strikes import without_struck
from rrl_cli.readers.judgments.pdf.words import Word, WordRow
from rrl_cli.readers.layout.anchors import Mark
from rrl_cli.readers.layout.asides import Asides
from rrl_cli.readers.layout.cues import NOTE_MARK
from rrl_cli.readers.layout.marks import labels_of, pending_superscript, set_aside, settled
from rrl_cli.readers.scripts import lowered

SMALLER = 0.96
SCRIPT = re.compile(r"[\w+−–=(),./ -]{1,12}")  # more than this off the line is a stamp or a table's cell


@dataclass(slots=True)
class PdfLine:
    """A line of a page. `marks` are the footnote marks taken out of `text`; one that opened the line is `opening`.

    The lines of one column have the same `column`, which is 0 for those that run across the page.
    """

    text: str
    left: float
    right: float
    y: float
    size: float
    marks: list[str]
    opening: str
    column: int = 0

    def first_word(self) -> float:
        """The width of its first word, with a space."""
        return (len(self.text.partition(" ")[0]) + 1) * (self.right - self.left) / max(1, len(self.text))


def page_lines(words: list[Word], margins: MarginCleaner, asides: Asides) -> list[PdfLine]:
    parts = [[_line(row) for row in _by_height(part)] for part in columns(margins.cleared(_rows(words)))]
    lines = parts[0] if len(parts) == 1 else _in_order(parts)
    usual = body_size([lines])
    notes = (line.text for line in lines if line.size < SMALLER * usual or line.text.isdecimal())
    labels = {line.opening for line in lines} | labels_of(notes)
    for index, (text, marks) in enumerate(settled([line.text for line in lines], labels)):
        line, above = lines[index], lines[index - 1]
        line.text, line.marks = text.strip(), [label for label, _ in marks]
        # A line's first words are too few to find a mark by. What stands further above may be a running head.
        lead = above.text if 0 < above.y - line.y < 1.6 * line.size else ""
        set_aside([Mark(label, f"{lead} {before}") for label, before in marks], labels, asides)
    return lines


def _in_order(parts: list[list[PdfLine]]) -> list[PdfLine]:
    """Numbers the columns, and moves the small type under one, which is its footnotes, to the foot of the last."""
    usual = _usual_size(line for part in parts for line in part[: len(part) // 2 + 1])
    lowest = accumulate((part[-1].y for part in parts), min)
    beside = [False, *(part[0].y > y for part, y in zip(parts[1:], lowest, strict=False)), False]
    lines: list[PdfLine] = []
    feet: list[PdfLine] = []
    for part, (follows, leads) in zip(parts, pairwise(beside), strict=True):
        column = 1 + round(min(line.left for line in part) / 50) if follows or leads else 0
        foot = len(part)
        while foot and part[foot - 1].size < SMALLER * usual:
            foot -= 1
        for line in part:
            line.column = column
        lines += part[:foot]
        feet += part[foot:]
        if not leads:
            lines, feet = lines + feet, []
    return lines


def body_size(pages: list[list[PdfLine]]) -> float:
    """The size of the running text: the commonest in the upper part of pages, where footnotes seldom reach."""
    return _usual_size(line for page in pages for line in page[: len(page) // 2 + 1])


def _usual_size(items: Iterable[Word | PdfLine]) -> float:
    sizes: Counter[float] = Counter()
    for item in items:
        sizes[round(item.size, 1)] += len(item.text)
    return max(sizes, key=sizes.__getitem__, default=0)


def _level(one: Word, other: Word) -> bool:
    return abs(one.y - other.y) < 0.6 * max(one.size, other.size)


def _rows(words: list[Word]) -> list[WordRow]:
    """Runs of words that are drawn one after another at one height."""
    rows: list[WordRow] = []
    for word in words:
        if rows and _level(rows[-1][-1], word) and word.left > rows[-1][-1].left - word.size:
            rows[-1].append(word)
        else:
            rows.append([word])
    return rows


def _by_height(rows: list[WordRow]) -> list[WordRow]:
    """From the top down, with the rows that share a height put together."""
    lines: list[WordRow] = []
    anchor = None
    for largest, row in sorted(((_largest(row), row) for row in rows), key=lambda pair: -pair[0].y):
        if anchor and _level(anchor, largest) and not _overprints(lines[-1], row):
            lines[-1] = sorted(lines[-1] + row, key=lambda word: word.left)
            anchor = max(anchor, largest, key=lambda word: word.size)
        else:
            lines.append(row)
            anchor = largest
    return lines


def _largest(row: WordRow) -> Word:
    return max(row, key=lambda word: word.size)


def _overprints(line: WordRow, row: WordRow) -> bool:
    middles = [(word.left + word.right) / 2 for word in row[:3]]
    return len(line) > 500 or any(word.left < middle < word.right for word in line for middle in middles)


def _line(row: WordRow) -> PdfLine:
    """Joins a row of words into a line. Superscripts are marked with `pending_superscript`."""
    largest = _largest(row)
    text, opening, previous = "", "", row[0]
    for height, group in groupby(row, lambda word: _height(word, largest)):
        run = list(group)
        words = "".join(_space(before, word) + word.text for before, word in pairwise([previous, *run]))
        previous, script = run[-1], words.strip()
        mark = NOTE_MARK.fullmatch(script) if height > 0 else None
        if mark and not text:
            opening = mark[1]
        elif mark or (height and text and words == script and SCRIPT.fullmatch(script)):
            text += pending_superscript(words) if height > 0 else lowered(words)
        else:
            text += words
    return PdfLine(without_struck(text).strip(), row[0].left, row[-1].right, largest.y, _usual_size(row), [], opening)


def _height(word: Word, largest: Word) -> int:
    """1 for a superscript, -1 for a subscript, and 0 for a word on the line."""
    if word.size >= 0.88 * largest.size:
        return 0
    return (word.y > largest.y + 0.12 * largest.size) - (word.y < largest.y - 0.08 * largest.size)


def _space(before: Word, word: Word) -> str:
    """A space or nothing between two words. After a raised word pdfium always reports a break, so distance decides."""
    if word.gap.strip("\r\n"):
        return " "
    return " " if word.left - before.right > (0.15 if word.gap else 0.4) * max(word.size, before.size) else ""
