"""Lines as an Excel workbook in which every cell is text, and nothing is cut off."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import IO, Any

from rrl_cli.core.escaping import visible
from rrl_cli.core.reporting import Reporter

CELL = 32_767  # UTF-16 code units
ROWS = 1_048_576
NARROWEST, WIDEST = 10, 60
ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")  # Excel would read _x0041_ as A

Lines = Callable[[], Iterator[list[str]]]
"""Gives the header and then the lines, each time that it is called."""


def write(lines: Lines, stream: IO[bytes], reporter: Reporter) -> None:
    """A cell that is too long goes on in the next columns, and lines that are too many on the next sheet."""
    from openpyxl import Workbook

    names, spans, widths = _columns(lines())
    header = [f"{name} ({n + 1})" if n else name for name, span in zip(names, spans, strict=True) for n in range(span)]
    widths = [width for width, span in zip(widths, spans, strict=True) for _ in range(span)]
    body = (_spread(line, spans) for line in islice(lines(), 1, None))
    book = Workbook(write_only=True)
    for first in body:
        sheet = book.create_sheet(f"Documents {len(book.worksheets) + 1}" if book.worksheets else "Documents")
        _fill(sheet, list(map(_safe, header)), widths, chain([first], islice(body, ROWS - 2)))
    book.save(stream)
    if long := [name for name, span in zip(names, spans, strict=True) if span > 1]:
        reporter.note(f"Text that is too long for one of Excel's cells goes on in further columns: {', '.join(long)}.")
    if len(book.worksheets) > 1:
        reporter.warn(f"The rows are too many for one of Excel's sheets, so they take up {len(book.worksheets)}.")


def overflows(line: list[str]) -> bool:
    """Whether any of its texts needs more than one cell. No character is written as more than eight."""
    return max(map(len, line)) > CELL // 8 and any(len(_pieces(_safe(text))) > 1 for text in line)


def _columns(lines: Iterator[list[str]]) -> tuple[list[str], list[int], list[int]]:
    """Each one's name, the number of cells that its longest text needs, and its width."""
    names = next(lines)
    spans, longest = [1] * len(names), [len(name) + 2 for name in names]
    for line in lines:
        longest = list(map(max, longest, map(len, line)))
        if overflows(line):
            spans = [max(span, len(_pieces(_safe(text)))) for span, text in zip(spans, line, strict=True)]
    return names, spans, [min(WIDEST, max(NARROWEST, length + 2)) for length in longest]


def _fill(sheet: Any, header: list[str], widths: list[int], lines: Iterator[list[str]]) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    def styled(bold: bool) -> list[Any]:
        cells = [WriteOnlyCell(sheet) for _ in header]
        for cell in cells:
            cell.number_format, cell.alignment = "@", Alignment(vertical="top", wrap_text=True)
            cell.font = Font(name="Calibri", size=11, bold=bold)
        return cells

    def append(cells: list[Any], line: list[str]) -> None:
        for cell, text in zip(cells, line, strict=True):
            cell.value, cell.data_type = text, "s"  # or openpyxl makes a formula of =1 and an error of #N/A
        sheet.append([cell if text else None for cell, text in zip(cells, line, strict=True)])

    for number, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    sheet.freeze_panes = "A2"
    append(styled(bold=True), header)
    cells, count = styled(bold=False), 1
    for line in lines:
        append(cells, line)
        count += 1
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{count}"


def _spread(line: list[str], spans: list[int]) -> list[str]:
    cells = []
    for text, span in zip(map(_safe, line), spans, strict=True):
        cells += [text] if span == 1 else [*_pieces(text), *[""] * span][:span]
    return cells


def _safe(text: str) -> str:
    """What XML cannot hold is spelt out."""
    return ESCAPE.sub("_x005F_", visible(text)).replace("\ufffe", r"\ufffe").replace("\uffff", r"\uffff")


def _pieces(text: str) -> list[str]:
    """Cut after a space where there is one. Joined, they are the text."""
    pieces, start = [], 0
    while start < len(text):
        piece = text[start : start + CELL].encode("utf-16-le")[: 2 * CELL].decode("utf-16-le", "ignore")
        if start + len(piece) < len(text):
            piece = piece[: piece.rfind(" ") + 1] or piece
        pieces.append(piece)
        start += len(piece)
    return pieces
