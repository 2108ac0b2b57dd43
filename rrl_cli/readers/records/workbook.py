"""The tables in an Excel workbook."""

from __future__ import annotations

import zipfile
import zlib
from collections.abc import Collection, Iterator
from itertools import islice

from rrl_cli.core.errors import InputError
from rrl_cli.readers.delimited import HEADER_WITHIN, Header, TableRow, best_header, no_column
from rrl_cli.readers.fields import IDENTIFYING, key, with_summary_as_abstract
from rrl_cli.readers.records.sheets import SheetRow, WorkbookSheet, sheets_of
from rrl_cli.readers.source import MB, Source

DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, IndexError, ValueError, TypeError, SyntaxError, EOFError)


def rows(source: Source, wanted: Collection[str], advice: str) -> Iterator[TableRow]:
    """The rows that are not blank, from every visible sheet with a wanted column. The first names the other sheets."""
    try:
        tables, skipped = _tables(sheets_of(source), wanted, advice)
        warning = f"is from a workbook in which these sheets were not read: {', '.join(skipped)}" if skipped else ""
        for sheet, header in tables:
            for row in sheet.rows():
                if row.number > header.line and row.cells:
                    place = f"row {row.number} of sheet {sheet.name}"
                    yield TableRow(place, header.names, row.cells, struck=row.struck, warning=warning, is_in_grid=True)
                    warning = ""
        if warning:  # no row carried it
            raise InputError(f"has no rows under its header, and these sheets were not read: {', '.join(skipped)}")
    except DAMAGE as error:
        raise InputError(f"is a damaged Excel workbook: {error}") from error


def _tables(
    sheets: list[WorkbookSheet], wanted: Collection[str], advice: str
) -> tuple[list[tuple[WorkbookSheet, Header]], list[str]]:
    """The sheets to read, with their headers, and the names of the others that are not empty, with the reasons."""
    openings = [(sheet, [] if sheet.hidden else list(_possible_headers(sheet.rows()))) for sheet in sheets]
    tables, skipped = [], []
    for sheet, headers in openings:
        renamed = [Header(header.line, with_summary_as_abstract(header.names, wanted)) for header in headers]
        if header := best_header(renamed, wanted):
            tables.append((sheet, header))
        elif sheet.hidden or headers:
            skipped.append(f"{sheet.name} ({'hidden' if sheet.hidden else 'no column for the text'})")
    seen = [header for _, headers in openings for header in headers]
    if best_header(seen, wanted) is None:
        hidden = ", ".join(sheet.name for sheet in sheets if sheet.hidden)
        raise no_column(seen, advice + f"; hidden sheets are not read ({hidden})" * bool(hidden))
    return tables, skipped


def _possible_headers(rows: Iterator[SheetRow]) -> Iterator[Header]:
    """The first rows of a sheet that are not blank. It stops at a very long row.

    A row that is no wider than one above it is in that one's table, unless it names a title or an id.
    """
    widest = 0
    for row in islice(rows, HEADER_WITHIN):
        names = [cell[:MB].strip() for cell in row.cells]
        width = sum(map(bool, names))
        if width > widest or not IDENTIFYING.isdisjoint(map(key, names)):
            yield Header(row.number, names)
        widest = max(widest, width if width > 1 else 0)
        if sum(map(len, row.cells)) > MB:
            return
