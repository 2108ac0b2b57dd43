"""Lines as an Excel workbook in which every cell is text, and nothing is cut off.

openpyxl makes the workbook with its headers. The rows are written into it here, since at openpyxl's cost for a cell
100,000 records would take over a minute.
"""

from __future__ import annotations

import io
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from html import escape
from itertools import islice
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from rrl_cli.core.escaping import for_xml
from rrl_cli.core.reporting import Reporter
from rrl_cli.readers.source import MB

CELL = 32_767  # UTF-16 code units
ROWS = 1_048_576
NARROWEST, WIDEST = 10, 60
ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")  # Excel would read _x0041_ as A

Lines = Callable[[], Iterator[list[str]]]
"""Gives the header and then the lines, each time that it is called."""


@dataclass(slots=True)
class Column:
    """A column of the table. `span` is the number of Excel's cells that its longest text needs."""

    name: str
    width: int
    span: int


def write(lines: Lines, stream: IO[bytes], reporter: Reporter) -> None:
    """Writes the workbook. Text too long for a cell goes on in the next columns, and extra rows in the next sheet."""
    columns, count = _measure(lines())
    sizes = [min(ROWS - 1, count - done) for done in range(0, count, ROWS - 1)]
    frame, members, style = _frame(columns, sizes)
    body, size_of = islice(lines(), 1, None), dict(zip(members, sizes, strict=True))
    with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1) as book, tempfile.TemporaryDirectory() as scratch:
        for name in frame.namelist():
            if name in size_of:  # by way of a file, so that ZIP64 is used only if it is needed
                _fill(Path(scratch, "sheet"), frame.read(name), _rows(islice(body, size_of[name]), columns, style))
                book.write(Path(scratch, "sheet"), name)
            else:
                book.writestr(name, frame.read(name))
    if long := [column.name for column in columns if column.span > 1]:
        reporter.note(f"Text that is too long for one of Excel's cells goes on in further columns: {', '.join(long)}.")
    if len(sizes) > 1:
        reporter.warn(f"The rows are too many for one of Excel's sheets, so they take up {len(sizes)}.")


def overflows(line: list[str]) -> bool:
    """Whether any text in the line needs more than one cell. Escaping makes a character at most eight long."""
    return max(map(len, line)) > CELL // 8 and any(len(_pieces(text)) > 1 for text in line)


def _measure(lines: Iterator[list[str]]) -> tuple[list[Column], int]:
    """Each column's width and span, and the number of lines under the header."""
    names, count = next(lines), 0
    spans, longest = [1] * len(names), [len(name) + 2 for name in names]
    for line in lines:
        count, longest = count + 1, list(map(max, longest, map(len, line)))
        if overflows(line):
            spans = [max(span, len(_pieces(text))) for span, text in zip(spans, line, strict=True)]
    widths = (min(WIDEST, max(NARROWEST, length + 2)) for length in longest)
    return list(map(Column, names, widths, spans)), count


def _frame(columns: list[Column], sizes: list[int]) -> tuple[ZipFile, list[str], int]:
    """The workbook without its rows, its sheets' names in the archive, and the number of the style for text."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    header = [(f"{own.name} ({n + 1})" if n else own.name, own.width) for own in columns for n in range(own.span)]
    book, wrapped = Workbook(), Alignment(vertical="top", wrap_text=True)
    book.remove(book.worksheets[0])
    for number, size in enumerate(sizes, 1):
        sheet = book.create_sheet("Documents" if number == 1 else f"Documents {number}")
        for position, (name, width) in enumerate(header, 1):
            cell = sheet.cell(1, position, _safe(name))
            cell.data_type, cell.font = "s", Font(name="Calibri", size=11, bold=True)
            column = sheet.column_dimensions[cell.column_letter]
            column.width, column.number_format, column.alignment = width, "@", wrapped
        sheet.freeze_panes, sheet.auto_filter.ref = "A2", f"A1:{cell.column_letter}{size + 1}"
    book.save(saved := io.BytesIO())
    return ZipFile(saved), [sheet.path.lstrip("/") for sheet in book], column.style_id


def _fill(path: Path, sheet: bytes, rows: Iterable[str]) -> None:
    """Writes a sheet's XML with the rows inserted. Its dimension is set to cover them, as some readers stop there."""
    head, end, tail = sheet.decode().partition("</sheetData>")
    (extent,) = re.findall(r'<autoFilter (ref="[^"]+")', tail)
    with path.open("w", MB, encoding="utf-8", newline="") as file:
        file.write(re.sub(r'<dimension ref="[^"]+"', f"<dimension {extent}", head))
        file.writelines(rows)
        file.write(end + tail)


def _rows(lines: Iterable[list[str]], columns: list[Column], style: int) -> Iterator[str]:
    from openpyxl.utils import get_column_letter

    letters = map(get_column_letter, range(1, sum(column.span for column in columns) + 1))
    places = [list(islice(letters, column.span)) for column in columns]
    for number, line in enumerate(lines, 2):
        cells = [
            f'<c r="{letter}{number}" s="{style}" t="inlineStr">'
            f'<is><t xml:space="preserve">{escape(piece, quote=False)}</t></is></c>'
            for own, text in zip(places, line, strict=True)
            if text
            for letter, piece in zip(own, _pieces(text) if len(own) > 1 else [_safe(text)], strict=False)
        ]
        yield f'<row r="{number}">{"".join(cells)}</row>'


def _safe(text: str) -> str:
    """The text, escaped for XML and for Excel's own `_xHHHH_` notation."""
    text = for_xml(text)
    return ESCAPE.sub("_x005F_", text) if "_x" in text else text


def _pieces(text: str) -> list[str]:
    """The escaped text in pieces that each fit a cell, cut after a space where there is one."""
    text, pieces, start = _safe(text), list[str](), 0
    while start < len(text):
        piece = text[start : start + CELL].encode("utf-16-le")[: 2 * CELL].decode("utf-16-le", "ignore")
        if start + len(piece) < len(text):
            piece = piece[: piece.rfind(" ") + 1] or piece
        pieces.append(piece)
        start += len(piece)
    return pieces
