"""Running heads and page numbers: lines at the edge of a page that its neighbours have at the same height."""

from __future__ import annotations

from collections import defaultdict

from rrl_cli.readers.judgments.pdf.lines import PdfLine
from rrl_cli.readers.layout import heads
from rrl_cli.readers.layout.asides import Asides
from rrl_cli.readers.layout.cues import closes, is_marker

DEPTH = 6  # the most lines that a head or a foot has
NEIGHBOURS = (-2, -1, 1, 2)  # left and right pages often have different heads
Heights = defaultdict[tuple[int, str], list[float]]


def without_heads(pages: list[list[PdfLine]], body_size: float, asides: Asides) -> list[list[PdfLine]]:
    heights: Heights = defaultdict(list)
    for number, page in enumerate(pages):
        for line in page[:DEPTH] + page[-DEPTH:]:
            for signature in heads.signatures(line.text, number):
                heights[number, signature].append(line.y)
    slip = any(line.text.startswith("Cite as:") for page in pages for line in page[:DEPTH])
    trimmed = []
    for number, page in enumerate(pages):
        top = _depth(page, number, heights, body_size, slip)
        bottom = _depth(page[top:][::-1], number, heights, body_size, slip=False)
        asides.add(
            "running heads", *(f"{line.opening} {line.text}" for line in page[:top] + page[len(page) - bottom :])
        )
        trimmed.append(page[top : len(page) - bottom])
    return trimmed


def _depth(lines: list[PdfLine], page: int, heights: Heights, body_size: float, slip: bool) -> int:
    """How many of `lines`, which run inwards from the edge of the page, are furniture."""
    for index, line in enumerate(lines[:DEPTH]):
        inward = lines[index + 1 : index + 3]
        if heads.is_certain(line.text) or _is_page_number(line, inward, page) or (slip and _is_slip_head(line, inward)):
            continue
        if not _recurs(line, page, heights) or _is_body(line, inward, body_size):
            return index
    return min(DEPTH, len(lines))


def _is_page_number(line: PdfLine, inward: list[PdfLine], page: int) -> bool:
    if label := heads.PAGE_LABEL.search(line.text):
        return int(label[1] or label[2]) == page + 1 and not label[0].islower() and _is_apart(line, inward)
    number = heads.BARE_NUMBER.fullmatch(line.text)
    return number is not None and int(number[1]) == page + 1 and not line.opening


def _is_slip_head(line: PdfLine, inward: list[PdfLine]) -> bool:
    if heads.SLIP_TITLE.fullmatch(line.text):
        return bool(inward and heads.OPINION_HEAD.fullmatch(inward[0].text))
    return heads.OPINION_HEAD.fullmatch(line.text) is not None


def _recurs(line: PdfLine, page: int, heights: Heights) -> bool:
    return any(
        abs(height - line.y) < line.size
        for signature in heads.signatures(line.text, page)
        for step in NEIGHBOURS
        for height in heights.get((page + step, signature), ())
    )


def _is_body(line: PdfLine, inward: list[PdfLine], body_size: float) -> bool:
    """Whether a line that recurs is the judgment's own all the same: "Ibid.", a list marker or a stock sentence."""
    if line.opening or line.text.startswith("——") or (is_marker(line.text) and line.text.endswith(".")):
        return True
    words = line.text.split()
    if len(words) == 2 and words[1].lower() in ("ibid.", "ibid", "id.", "supra", "supra."):
        return True
    prose = sum(map(str.islower, words)) > len(words) / 2
    return prose and abs(line.size - body_size) < 0.3 and (closes(line.text) or not _is_apart(line, inward))


def _is_apart(line: PdfLine, inward: list[PdfLine]) -> bool:
    if len(inward) < 2 or abs(line.size - inward[0].size) > 0.5:
        return True
    return abs(line.y - inward[0].y) > min(1.25 * abs(inward[0].y - inward[1].y), 3 * line.size)
