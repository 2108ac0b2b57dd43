"""The columns of a law report, told from tables and from wide spaces by the running text on both sides of a gutter."""

from __future__ import annotations

from collections import Counter
from itertools import groupby, pairwise
from statistics import median

from rrl_cli.readers.judgments.pdf.words import WordRow, text_of
from rrl_cli.readers.layout.cues import closes
from rrl_cli.readers.layout.headings import is_prose
from rrl_cli.readers.layout.line_numbers import cuts_sentence

NARROWEST_GUTTER = 0.7  # of the size of the type
FEWEST_LINES = 3
MANY_LINES = 8  # so many full lines side by side are columns, whatever they say
FULL = 0.7  # of a column's width
DENSE = 0.6  # the least share of lines that are full


def columns(rows: list[WordRow]) -> list[list[WordRow]]:
    """The parts of a page in reading order: each column, and what runs across above, between and below them."""
    if len(rows) < FEWEST_LINES:
        return [rows]
    pieces = sorted((piece for row in rows for piece in _pieces(row)), key=lambda piece: -piece[0].y)
    start, end = min(piece[0].left for piece in pieces), max(piece[-1].right for piece in pieces)
    widest = max(piece[-1].right - piece[0].left for piece in pieces)
    lopsided = (
        [widest * 1.1] if 0.45 < widest / max(1, end - start) < 0.9 else []
    )  # a last page, with little at the right
    for width in ((end - start) / 2, (end - start) / 3, *lopsided):
        if len(parts := _parts(pieces, _gutter(pieces, start + width, 0.25 * width), width)) > 1:
            return parts
    return [rows]


def _parts(pieces: list[WordRow], gutter: float, width: float) -> list[list[WordRow]]:
    parts: list[list[WordRow]] = [[]]
    for crosses, group in groupby(pieces, lambda piece: piece[0].left < gutter < piece[-1].right):
        band = list(group)
        above, *sides = [band] if crosses else _split(band, gutter, width)
        parts[-1] += above
        parts += [sides[0], *columns(sides[1]), sides[2]] if sides else []
    return [part for part in parts if part]


def _pieces(row: WordRow) -> list[WordRow]:
    """A row cut at each gap that is far wider than its spaces, since both columns may be drawn a line at a time."""
    gaps = [right.left - left.right for left, right in pairwise(row)]
    if not gaps or max(gaps) < NARROWEST_GUTTER * row[0].size:
        return [row]
    spaces = [gap for gap, word in zip(gaps, row[1:], strict=True) if word.gap]
    least = max(NARROWEST_GUTTER * row[0].size, 1.8 * min(median(spaces or [0]), row[0].size))
    cuts = [index for index, gap in enumerate(gaps, 1) if gap > least]
    return [row[first:last] for first, last in pairwise([0, *cuts, len(row)])]


def _gutter(pieces: list[WordRow], middle: float, reach: float) -> float:
    """Of the places near `middle` at which text starts, the one that fewest pieces run across."""
    edges = Counter(int(piece[0].left) - 1 for piece in pieces if abs(piece[0].left - middle) < reach)
    spans = [(piece[0].left, piece[-1].right) for piece in pieces]

    def cost(x: float) -> tuple[int, int]:
        return sum(left < x < right for left, right in spans), -sum(x < left < x + 3 for left, _ in spans)

    return min((edge for edge, _ in edges.most_common(MANY_LINES)), key=cost, default=middle)


def _split(band: list[WordRow], gutter: float, width: float) -> list[list[WordRow]]:
    """Divides a band into [above, left column, right of the gutter, below], or gives [band] if it has no columns."""
    full = [piece for piece in band if piece[-1].right - piece[0].left > FULL * width]
    left, right = [p for p in full if p[0].left < gutter], [p for p in full if p[0].left >= gutter]
    if len(left) < 2 or not (_runs_over(band, left, gutter) or (right and _are_columns(band, left, right, gutter))):
        return [band]
    step = median(above[0].y - below[0].y for above, below in pairwise(left))
    top, bottom = _extent(band, full, step)
    parts: list[list[WordRow]] = [[], [], [], []]
    for piece in band:
        parts[0 if piece[0].y > top else 3 if piece[0].y < bottom else 1 + (piece[0].left >= gutter)].append(piece)
    return parts


def _runs_over(band: list[WordRow], left: list[WordRow], gutter: float) -> bool:
    """Whether the right holds only a few lines at the top, which finish the running text on the left."""
    rest = [piece for piece in band if piece[0].left >= gutter and piece[0].y < left[0][0].y + 1]
    if not 0 < len(rest) <= min(FEWEST_LINES, len(left) + 1) or rest[0][0].y < left[0][0].y - 1:
        return False
    last, text = next(piece for piece in reversed(band) if piece[0].left < gutter), " ".join(map(text_of, rest))
    if last is left[-1] and not closes(text_of(last)):
        return 2 * _cuts([*left, *rest]) >= len(left) and closes(text) and (text[0].islower() or is_prose(text))
    return len(left) > 3 and 2 * _cuts(left) >= len(left) and closes(text) and is_prose(text) and " " in text


def _are_columns(band: list[WordRow], left: list[WordRow], right: list[WordRow], gutter: float) -> bool:
    """Whether the full lines `left` and `right` are columns of text, and not a table.

    A table's full lines are few, or differ in width, or start their rows together.
    """
    top, bottom = max(left[0][0].y, right[0][0].y), min(left[-1][0].y, right[-1][0].y)
    within = [piece for piece in band if bottom <= piece[0].y <= top]
    sides = [[piece for piece in within if (piece[0].left < gutter) == first] for first in (True, False)]
    widths = sorted(max(piece[-1].right - piece[0].left for piece in side) for side in (left, right))
    lines = sum(len({round(piece[0].y) for piece in side if len(text_of(piece)) > 4}) for side in sides)
    if right[0][0].y < left[-1][0].y or left[0][0].y < right[-1][0].y or len(left + right) < DENSE * lines:
        return False
    if min(len(left), len(right)) >= MANY_LINES and widths[0] > 0.9 * widths[1] and not any(map(_has_holes, sides)):
        return True
    if min(piece[0].left for piece in left) > min(piece[0].left for piece in band) + 2 * left[0][0].size:
        return False  # a column of serial numbers comes first
    starts = [_starts(side) for side in sides]
    if widths[0] < 0.75 * widths[1] or 2 * len(starts[0] & starts[1]) > max(1, min(map(len, starts))):
        return False
    return len(left) >= FEWEST_LINES and 2 * _cuts(left) >= len(left) - 1 and 3 * _cuts(right) >= len(right) - 1


def _has_holes(side: list[WordRow]) -> bool:
    """Whether a side has over two large gaps, as under a table's shorter cells. One may be above footnotes."""
    return sum(above[0].y - below[0].y > 3.5 * above[0].size for above, below in pairwise(side)) > 2


def _starts(side: list[WordRow]) -> set[int]:
    """The heights at which a paragraph or a cell may start, but for the first."""
    return {
        round(below[0].y / 3)
        for above, below in pairwise(side)
        if not below[0].text.islower() and (closes(text_of(above)) or above[0].y - below[0].y > 2.6 * above[0].size)
    }


def _cuts(side: list[WordRow]) -> int:
    texts = map(text_of, side)
    return sum(cuts_sentence(above, below, shortest=15) for above, below in pairwise(texts))


def _extent(band: list[WordRow], full: list[WordRow], step: float) -> tuple[float, float]:
    """The top and bottom of the columns. A line that stands apart at either end is a running head or a page number."""
    heights, size = [piece[0].y for piece in band], full[0][0].size
    gaps = [(above, below) for above, below in pairwise(heights) if above - below > 1.45 * step]
    highest, lowest = min(full[0][0].y + size, heights[0] - size), min(full[-1][0].y, heights[-1] + size)
    top = min((below for above, below in gaps if above > highest), default=heights[0])
    bottom = max((above for above, below in gaps if below < lowest), default=heights[-1])
    return top + 1, bottom - 1
