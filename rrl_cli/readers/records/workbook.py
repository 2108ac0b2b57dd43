"""The rows of an Excel workbook."""

from __future__ import annotations

import warnings
import zipfile
import zlib
from collections.abc import Collection, Iterator
from datetime import datetime, time
from itertools import chain, islice
from typing import IO, Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from rrl_cli.core.errors import InputError
from rrl_cli.readers.delimited import HEADER_WITHIN, Header, Row, best_header, no_column
from rrl_cli.readers.layout.symbols import shown_in
from rrl_cli.readers.records.markup import SCRIPTS, streamed
from rrl_cli.readers.source import MB, Limits, Source
from rrl_cli.readers.xml import Element, name

DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, IndexError, ValueError, TypeError, SyntaxError, EOFError)
MAIN = f"{{{SHEET_MAIN_NS}}}"
READ_WHOLE = ("[Content_Types].xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml")

warnings.filterwarnings("ignore", module="openpyxl")  # all about styles and extensions that it would lose on saving


def rows(source: Source, wanted: Collection[str], advice: str) -> Iterator[Row]:
    """The rows that are not blank, from every sheet that has one of the wanted columns."""
    seen: list[Header] = []
    try:
        for title, lines in _sheets(source):
            opening = _opening(lines)
            candidates = [Header(number, [cell[:MB].strip() for cell in cells]) for number, cells in opening]
            seen += candidates
            if header := best_header(candidates, wanted):
                yield from _below(header, chain(opening[candidates.index(header) + 1 :], lines), title)
    except DAMAGE as error:
        raise InputError(f"is a damaged Excel workbook: {error}") from error
    if best_header(seen, wanted) is None:
        raise no_column(seen, advice)


def _opening(lines: Iterator[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """The first rows of a sheet, among which the header is looked for. It stops at a very long row."""
    opening = []
    for line in islice(lines, HEADER_WITHIN):
        opening.append(line)
        if sum(map(len, line[1])) > MB:
            break
    return opening


def _below(header: Header, lines: Iterator[tuple[int, list[str]]], title: str) -> Iterator[Row]:
    for number, cells in lines:
        if any(cell.strip() for cell in cells):
            yield Row(f"row {number} of sheet {title}", header.names, cells[: len(header.names)])


def _sheets(source: Source) -> Iterator[tuple[str, Iterator[tuple[int, list[str]]]]]:
    """Yields each sheet's name and rows.

    openpyxl is handed a row at a time, since its own loader flattens superscripts and knows no limits.
    """
    limits = source.options.limits
    book = ExcelReader(source.stream, read_only=True, data_only=True, keep_links=False)
    for part in set(READ_WHOLE).intersection(book.valid_files):
        limits.check_markup(book.archive.getinfo(part).file_size // 8)
    book.read_manifest()
    book.read_workbook()
    apply_stylesheet(book.archive, book.wb)
    table = book.package.find(SHARED_STRINGS)
    strings = [] if table is None else list(_strings(book.archive.open(table.PartName[1:]), limits))
    for sheet, link in book.parser.find_sheets():
        if link.target in book.valid_files:
            parser = WorkSheetParser(None, strings, True, book.wb.epoch, book.wb._date_formats)
            yield sheet.name, _lines(book.archive.open(link.target), parser, limits)


def _strings(part: IO[bytes], limits: Limits) -> Iterator[str]:
    for element in streamed(part, limits, ("si",)):
        limits.check_characters(len(text := _rich(element)))
        yield text


def _lines(part: IO[bytes], parser: Any, limits: Limits) -> Iterator[tuple[int, list[str]]]:
    for row in streamed(part, limits, ("row",)):
        inline = [cell.find(f"{MAIN}is") for cell in row]
        for text in inline:
            if text is not None:
                text.getparent().remove(text)
        number, cells = parser.parse_row(row)
        parser.row_dimensions.clear()
        values = {c["column"]: _text(c["value"] if t is None else _rich(t)) for c, t in zip(cells, inline, strict=True)}
        last = max((column for column, value in values.items() if value), default=0)
        yield number, [values.get(column, "") for column in range(1, last + 1)]


def _rich(string: Element) -> str:
    """The text of a string element, with superscripts and symbols converted, and without any pronunciation guide."""
    pieces = [string.findtext(f"{MAIN}t", "")]
    for run in string.iterfind(f"{MAIN}r"):
        style = {name(setting): setting.get("val", "") for setting in run.iterfind(f"{MAIN}rPr/*")}
        text = shown_in(style.get("rFont", ""), run.findtext(f"{MAIN}t", ""))
        pieces.append(SCRIPTS.get(style.get("vertAlign", ""), str)(text))
    return "".join(pieces)


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else unescape(str(value))
