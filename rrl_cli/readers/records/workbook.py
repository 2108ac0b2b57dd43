"""The rows of an Excel workbook."""

from __future__ import annotations

import warnings
import zipfile
import zlib
from collections.abc import Collection, Iterator
from datetime import datetime, time
from itertools import chain, islice
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from rrl_cli.core.errors import InputError
from rrl_cli.readers.delimited import HEADER_WITHIN, Header, Row, best_header, no_column
from rrl_cli.readers.source import Source

DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, ValueError, TypeError, SyntaxError)

warnings.filterwarnings("ignore", module="openpyxl")  # all about styles and extensions that it would lose on saving


def rows(source: Source, wanted: Collection[str], advice: str) -> Iterator[Row]:
    """The rows that are not blank, from every sheet that has one of the wanted columns."""
    seen: list[Header] = []
    try:
        for sheet in load_workbook(source.stream, read_only=True, data_only=True, keep_links=False).worksheets:
            lines = enumerate(_cells(sheet), 1)
            opening = list(islice(lines, HEADER_WITHIN))
            candidates = [Header(number, [cell.strip() for cell in cells]) for number, cells in opening]
            seen += candidates
            if header := best_header(candidates, wanted):
                yield from _below(header, chain(opening[header.line :], lines), sheet.title)
    except DAMAGE as error:
        raise InputError(f"is a damaged Excel workbook: {error}") from error
    if best_header(seen, wanted) is None:
        raise no_column(seen, advice)


def _below(header: Header, lines: Iterator[tuple[int, list[str]]], title: str) -> Iterator[Row]:
    for number, cells in lines:
        if any(cell.strip() for cell in cells):
            yield Row(f"row {number} of sheet {title}", header.names, cells[: len(header.names)])


def _cells(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some exporters state them wrongly, which would cut the sheet short
    return ([_text(value) for value in values] for values in sheet.iter_rows(values_only=True))


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else unescape(str(value))
