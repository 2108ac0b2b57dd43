"""Words to lines, in reading order and without footnote marks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby, pairwise

from rrl_cli.readers.judgments.pdf.words import Word
from rrl_cli.readers.layout.cues import NOTE_MARK, is_power

Row = list[Word]
FEWEST_LINE_NUMBERS = 15
FEWEST_COLUMN_LINES = 8


@dataclass(slots=True)
class Line:
    """`marks` are the footnote marks taken out of `text`, but for one that opens the line, which is `opening`."""

    text: str
    left: float
    right: float
    y: float
    size: float
    marks: list[str]
    opening: str


def page_lines(words: list[Word]) -> list[Line]:
    rows = _without_line_numbers(_rows(words))
    return [_line(row) for column in _columns(rows) for row in _by_height(column)]


def body_size(pages: list[list[Line]]) -> float:
    """The size of the running text: the commonest in the upper part of pages, where footnotes seldom reach."""
    return _usual_size(line for page in pages for line in page[: len(page) // 2 + 1])


def _usual_size(items: Iterable[Word | Line]) -> float:
    sizes: Counter[float] = Counter()
    for item in items:
        sizes[round(item.size, 1)] += len(item.text)
    return max(sizes, key=sizes.__getitem__, default=0)


def _level(one: Word, other: Word) -> bool:
    return abs(one.y - other.y) < 0.6 * max(one.size, other.size)


def _rows(words: list[Word]) -> list[Row]:
    """Runs of words that are drawn one after another at one height."""
    rows: list[Row] = []
    for word in words:
        if rows and _level(rows[-1][-1], word) and word.left > rows[-1][-1].left - word.size:
            rows[-1].append(word)
        else:
            rows.append([word])
    return rows


def _without_line_numbers(rows: list[Row]) -> list[Row]:
    """Pleading paper numbers every line in the margin."""
    counters = [row[0] for row in rows if row[0].text.isdecimal() and len(row[0].text) < 5]
    if len(counters) < max(FEWEST_LINE_NUMBERS, len(rows) / 3):
        return rows
    edge = sorted(word.right for word in counters)[len(counters) // 2]
    counters = [word for word in counters if word.left < edge]
    in_step = sum(int(b.text) - int(a.text) == 1 for a, b in pairwise(counters))
    numbers = set(map(id, counters))
    rest = [kept for row in rows if (kept := row[id(row[0]) in numbers :])]
    in_margin = sum(row[0].left > edge + 2 for row in rest) >= 0.8 * len(rest)
    return rest if in_margin and in_step >= 0.8 * len(counters) else rows


def _columns(rows: list[Row]) -> list[list[Row]]:
    """One column, or the two of a law report with what stands above and below them."""
    if len(rows) < 2 * FEWEST_COLUMN_LINES:
        return [rows]
    start, end = min(row[0].left for row in rows), max(row[-1].right for row in rows)
    middle = (start + end) / 2
    wide = [row for row in rows if row[-1].right - row[0].left > 0.38 * (end - start)]
    left, right = [row for row in wide if row[-1].right < middle], [row for row in wide if row[0].left > middle]
    if min(len(left), len(right)) < max(FEWEST_COLUMN_LINES, len(wide) / 4):
        return [rows]
    top, bottom = max(row[0].y for row in left + right) + 1, min(row[0].y for row in left + right) - 1
    parts: list[list[Row]] = [[], [], [], []]
    for row in rows:
        parts[0 if row[0].y > top else 3 if row[0].y < bottom else 1 + (row[0].left > middle)].append(row)
    return parts


def _by_height(rows: list[Row]) -> list[Row]:
    """From the top down, with the rows that share a height put together."""
    lines: list[Row] = []
    anchor = None
    for largest, row in sorted(((_largest(row), row) for row in rows), key=lambda pair: -pair[0].y):
        if anchor and _level(anchor, largest) and not _overprints(lines[-1], row):
            lines[-1] = sorted(lines[-1] + row, key=lambda word: word.left)
            anchor = max(anchor, largest, key=lambda word: word.size)
        else:
            lines.append(row)
            anchor = largest
    return lines


def _largest(row: Row) -> Word:
    return max(row, key=lambda word: word.size)


def _overprints(line: Row, row: Row) -> bool:
    middles = [(word.left + word.right) / 2 for word in row[:3]]
    return len(line) > 500 or any(word.left < middle < word.right for word in line for middle in middles)


def _line(row: Row) -> Line:
    largest = _largest(row)
    text, marks, opening, previous = "", [], "", row[0]
    for raised, group in groupby(row, lambda w: w.size < 0.88 * largest.size and w.y > largest.y + 0.12 * largest.size):
        run = list(group)
        words = "".join(_space(before, word) + word.text for before, word in pairwise([previous, *run]))
        previous = run[-1]
        mark = NOTE_MARK.fullmatch(words.strip()) if raised else None
        if mark is None or is_power(text, words):
            text += words
        elif text:
            marks.append(mark[1])
        else:
            opening = mark[1]
    return Line(text.strip(), row[0].left, row[-1].right, largest.y, _usual_size(row), marks, opening)


def _space(before: Word, word: Word) -> str:
    """pdfium puts a line break after a raised word whether or not a space follows, so there the distance decides."""
    if word.gap.strip("\r\n"):
        return " "
    return " " if word.left - before.right > (0.15 if word.gap else 0.4) * max(word.size, before.size) else ""
