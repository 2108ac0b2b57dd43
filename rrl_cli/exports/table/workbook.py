"""Lines as the sheets of an Excel workbook, in which every cell but a count is text, and nothing is cut off."""

from __future__ import annotations

import io
import tempfile
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from rrl_cli.core.escaping import for_xml
from rrl_cli.core.reporting import Reporter
from rrl_cli.exports.table.cells import Text

if TYPE_CHECKING:
    from xlsxwriter.format import Format
    from xlsxwriter.worksheet import Worksheet

CELL = 32_767  # UTF-16 code units
ROWS = 1_048_576
LINKS, LINK_LENGTH = 65_530, 2_079  # the most in one sheet, and the longest
NARROWEST, WIDEST = 10, 60
LINE, TALLEST = 15, 409  # points
LOOKS: dict[str, dict[str, Any]] = {
    "text": {"num_format": "@", "valign": "top", "border": 1, "border_color": "#BFBFBF"},
    "count": {"num_format": "0"},
    "wrapped": {"text_wrap": True},
    "header": {"bold": True, "bg_color": "#E7E6E6"},
    "doubt": {"italic": True, "font_color": "#8A4B00"},
    "link": {"underline": 1, "font_color": "#0563C1"},
}


class Line(NamedTuple):
    """`links` has an address, and `looks` the name of a look, for some columns."""

    texts: Sequence[Text]
    links: dict[str, str]
    looks: dict[str, str]


Lines = Callable[[], Iterator[Line]]
"""Gives the same lines each time that it is called."""


@dataclass(slots=True)
class Column:
    """`span` is the number of Excel's cells that its longest text needs, and `start` the first of them."""

    name: str
    width: int = 0
    wraps: bool = True
    counts: bool = False  # its cells are whole numbers, and so sort as numbers
    span: int = 1
    start: int = 0


class Tab(NamedTuple):
    """A sheet that was written, and the number of rows under its header."""

    sheet: Worksheet
    rows: int


class Book:
    def __init__(self, packed: IO[bytes], scratch: str, reporter: Reporter, looks: dict[str, dict[str, Any]]) -> None:
        from xlsxwriter import Workbook

        self.file = Workbook(packed, {"constant_memory": True, "use_zip64": True, "tmpdir": scratch})
        self._reporter, self._looks = reporter, LOOKS | looks
        self._formats: dict[tuple[str, ...], Format] = {}

    def look(self, *names: str) -> Format:
        if names not in self._formats:
            settings = {key: value for name in names if name for key, value in self._looks[name].items()}
            self._formats[names] = self.file.add_format(settings)
        return self._formats[names]

    def add_table(self, name: str, columns: list[Column], lines: Lines, frozen: int = 0) -> list[Tab]:
        """Text too long for a cell goes on in the next columns, and extra rows in the next sheet."""
        count, body, tabs = _measure(columns, lines()), lines(), []
        for number, _ in enumerate(range(0, count or 1, ROWS - 1), 1):
            sheet = self.file.add_worksheet(name if number == 1 else f"{name} {number}")
            sheet.freeze_panes(1, columns[frozen].start)
            tabs.append(Tab(sheet, self._fill(sheet, columns, islice(body, ROWS - 1))))
        if long := ", ".join(column.name for column in columns if column.span > 1):
            self._reporter.note(f"Text that is too long for one of Excel's cells goes on in further columns: {long}.")
        if len(tabs) > 1:
            self._reporter.warn(f"The rows are too many for one of Excel's sheets, so they take up {len(tabs)}.")
        return tabs

    def _fill(self, sheet: Worksheet, columns: list[Column], lines: Iterable[Line]) -> int:
        """`write` is never used, since it would make formulas and links of some text."""
        row, links = 0, 0
        for column in columns:
            usual = self.look("text", "wrapped" * column.wraps)
            sheet.set_column(column.start, column.start + column.span - 1, column.width, usual)
            for n in range(column.span):
                name = for_xml(f"{column.name} ({n + 1})" if n else column.name)
                sheet.write_string(0, column.start + n, name, self.look("header"))
        for row, line in enumerate(lines, 1):
            sheet.set_row(row, _height(columns, line))
            for column, text in zip(columns, line.texts, strict=True):
                looks = "text", "wrapped" * column.wraps, line.looks.get(column.name, "")
                if (link := line.links.get(column.name)) and len(link) <= LINK_LENGTH and links < LINKS:
                    sheet.write_url(row, column.start, link, self.look(*looks, "link"), for_xml(text.words))
                    links += 1
                elif column.counts:
                    sheet.write_number(row, column.start, int(text.words), self.look("text", "count"))
                elif text.words:
                    for place, piece in enumerate(_pieces(text), column.start):
                        self._write(sheet, (row, place), piece, looks)
        sheet.autofilter(0, 0, row, columns[-1].start + columns[-1].span - 1)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        return row

    def _write(self, sheet: Worksheet, place: tuple[int, int], text: Text, looks: tuple[str, ...]) -> None:
        runs = text.runs()
        if len(runs) == 1:
            sheet.write_string(*place, text.words, self.look(*looks, "doubt" * runs[0][1]))
        else:
            parts = [part for words, doubtful in runs for part in [self.look("doubt")] * doubtful + [words]]
            sheet.write_rich_string(*place, *parts, self.look(*looks))


@contextmanager
def new_book(stream: IO[bytes], reporter: Reporter, looks: dict[str, dict[str, Any]]) -> Iterator[Book]:
    """Yields a workbook, and writes it after the block. `looks` are XlsxWriter's formats, by name."""
    from xlsxwriter.exceptions import FileCreateError

    packed = io.BytesIO()  # an archive on a full disk could not be closed, and would print a traceback
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:  # for what a failure leaves behind
        book = Book(packed, scratch, reporter, looks)
        yield book
        try:
            book.file.close()
        except FileCreateError as error:
            traceback.clear_frames(error.args[0].__traceback__)  # closes the archive, which XlsxWriter leaves open
            raise error.args[0] from None  # the OSError that it wraps
    stream.write(packed.getbuffer())


def overflows(text: str) -> bool:
    """Whether it needs more than one cell. Escaping makes a character at most six long."""
    return len(text) > CELL // 6 and len(_pieces(Text(text))) > 1


def _measure(columns: list[Column], lines: Iterator[Line]) -> int:
    """Gives each column its span, its start and, if it has none, a width. Returns the number of lines."""
    longest, count, start = [len(column.name) + 2 for column in columns], 0, 0
    for line in lines:
        count, longest = count + 1, [max(n, len(text.words)) for n, text in zip(longest, line.texts, strict=True)]
        for column, text in zip(columns, line.texts, strict=True):
            if overflows(text.words):
                column.span = max(column.span, len(_pieces(text)))
    for column, length in zip(columns, longest, strict=True):
        column.width = column.width or min(WIDEST, max(NARROWEST, length + 2))
        column.start, start = start, start + column.span
    return count


def _height(columns: list[Column], line: Line) -> int:
    """An estimate, since LibreOffice would leave each row one line high. Letters are narrower than a width's digits."""
    wrapped = ((text.words, 1.1 * own.width - 4) for own, text in zip(columns, line.texts, strict=True) if own.wraps)
    needed = (sum(1 + int(len(part) / letters) for part in words.split("\n")) for words, letters in wrapped)
    return min(TALLEST, LINE * max(needed, default=1))


def _pieces(text: Text) -> list[Text]:
    """The escaped text in pieces that each fit a cell, cut after a space where there is one."""
    words, doubts = Text.of((for_xml(run), doubtful) for run, doubtful in text.runs())
    pieces, start = [], 0
    while start < len(words):
        piece = words[start : start + CELL].encode("utf-16-le")[: 2 * CELL].decode("utf-16-le", "ignore")
        if start + len(piece) < len(words):
            piece = piece[: piece.rfind(" ") + 1] or piece
        end = start + len(piece)
        own = ((max(a, start) - start, min(b, end) - start) for a, b in doubts if a < end and b > start)
        pieces.append(Text(piece, tuple(own)))
        start = end
    return pieces
