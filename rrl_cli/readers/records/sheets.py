"""The text of a workbook's cells.

openpyxl is handed a row at a time, since its own loader flattens superscripts and knows no limits.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from datetime import datetime, time
from functools import partial
from typing import IO, NamedTuple

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from rrl_cli.readers.layout.symbols import shown_in
from rrl_cli.readers.records.markup import SCRIPTS, streamed
from rrl_cli.readers.records.struck import marked, without_struck
from rrl_cli.readers.source import Limits, Source
from rrl_cli.readers.xml import Element, name

MAIN = f"{{{SHEET_MAIN_NS}}}"
READ_WHOLE = ("[Content_Types].xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml")

Runs = list[tuple[str, bool | None]]
"""The pieces of a cell in several fonts, and whether each is struck out. None leaves that to the cell's own font."""

warnings.filterwarnings("ignore", module="openpyxl")  # all about styles and extensions that it would lose on saving


class SheetRow(NamedTuple):
    """A row up to its last filled cell. `struck` has the words that are struck out in it."""

    number: int
    cells: list[str]
    struck: tuple[str, ...]


class WorkbookSheet(NamedTuple):
    name: str
    hidden: bool
    rows: Callable[[], Iterator[SheetRow]]


def sheets_of(source: Source) -> list[WorkbookSheet]:
    limits = source.options.limits
    book = ExcelReader(source.stream, read_only=True, data_only=True, keep_links=False)
    for part in set(READ_WHOLE).intersection(book.valid_files):
        limits.check_markup(book.archive.getinfo(part).file_size // 8)
    book.read_manifest()
    book.read_workbook()
    apply_stylesheet(book.archive, book.wb)
    table = book.package.find(SHARED_STRINGS)
    strings = [] if table is None else list(_strings(book.archive.open(table.PartName[1:]), limits))
    return [
        WorkbookSheet(
            sheet.name, sheet.state in ("hidden", "veryHidden"), partial(_rows, book, link.target, strings, limits)
        )
        for sheet, link in book.parser.find_sheets()
        if link.target in book.valid_files
    ]


def _strings(part: IO[bytes], limits: Limits) -> Iterator[str | Runs]:
    for element in streamed(part, limits, ("si",)):
        limits.check_characters(sum(map(len, element.itertext())))
        yield _string(element)


def _rows(book: ExcelReader, part: str, strings: list[str | Runs], limits: Limits) -> Iterator[SheetRow]:
    parser = WorkSheetParser(None, strings, True, book.wb.epoch, book.wb._date_formats)
    for row in streamed(book.archive.open(part), limits, ("row",)):
        inline = [cell.find(f"{MAIN}is") for cell in row]
        for text in inline:
            if text is not None:
                text.getparent().remove(text)
        number, cells = parser.parse_row(row)
        parser.row_dimensions.clear()
        values, struck = {}, []
        for cell, text in zip(cells, inline, strict=True):
            value = cell["value"] if text is None else _string(text)
            if isinstance(value, list):
                value, words = _standing(value, book.wb._fonts[book.wb._cell_styles[cell["style_id"]].fontId].strike)
                struck += words
            values[cell["column"]] = _text(value)
        last = max((column for column, value in values.items() if value.strip()), default=0)
        yield SheetRow(number, [values.get(column, "") for column in range(1, last + 1)], tuple(struck))


def _string(string: Element) -> str | Runs:
    """The text of a string element, with superscripts and symbols converted, and without any pronunciation guide."""
    own, runs = string.findtext(f"{MAIN}t", ""), Runs()
    for run in string.iterfind(f"{MAIN}r"):
        style = {name(setting): setting.get("val", "") for setting in run.iterfind(f"{MAIN}rPr/*")}
        text = shown_in(style.get("rFont", ""), run.findtext(f"{MAIN}t", ""))
        is_struck = style.get("strike", "0") not in ("0", "false") if style else None
        runs.append((SCRIPTS.get(style.get("vertAlign", ""), str)(text), is_struck))
    return [(own, None), *runs] if runs else own


def _standing(runs: Runs, by_default: bool | None) -> tuple[str, list[str]]:
    """A cell's text without what is struck out, and those words. One that is all struck out is a reviewer's mark."""
    pieces = [(text, by_default if is_struck is None else is_struck) for text, is_struck in runs if text]
    if all(is_struck for _, is_struck in pieces):
        return "".join(text for text, _ in pieces), []
    return without_struck("".join(marked(text) if is_struck else text for text, is_struck in pieces))


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else unescape(str(value))
