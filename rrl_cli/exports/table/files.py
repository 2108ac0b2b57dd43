"""The table in each of its forms."""

from __future__ import annotations

from collections.abc import Iterator
from typing import IO

from rrl_cli.core.escaping import to_json
from rrl_cli.core.reporting import Reporter
from rrl_cli.exports.spreadsheet import BOM, csv_line
from rrl_cli.exports.table import screening, workbook
from rrl_cli.exports.table.sheet import Sheet

SUFFIXES = (".csv", ".xlsx", ".jsonl", ".csv.gz", ".jsonl.gz")


def write_table(sheet: Sheet, name: str, stream: IO[bytes], reporter: Reporter) -> None:
    """Writes XLSX, JSONL or CSV, as `name` says. That is the file's name in lower case, or empty for stdout."""
    if name.endswith(".xlsx"):
        screening.write(sheet, stream, reporter)
    else:
        lines = _jsonl(_plain(sheet)) if name.endswith((".jsonl", ".jsonl.gz")) else _csv(_plain(sheet), reporter)
        stream.writelines(line.encode() for line in lines)


def _plain(sheet: Sheet) -> Iterator[list[str]]:
    """The header, and then each entry's cells."""
    columns = sheet.columns()
    yield columns
    yield from ([text.marked() for text in texts] for _, texts in sheet.lines(columns))


def _jsonl(lines: Iterator[list[str]]) -> Iterator[str]:
    header = next(lines)
    return (to_json(dict(zip(header, line, strict=True))) + "\n" for line in lines)


def _csv(lines: Iterator[list[str]], reporter: Reporter) -> Iterator[str]:
    yield BOM
    too_much = False
    for count, line in enumerate(lines, 1):
        too_much = too_much or count > workbook.ROWS or any(map(workbook.overflows, line))
        yield csv_line(line)
    if too_much:
        reporter.warn(
            "The CSV is whole, but has more in a cell or more rows than Excel can open. For Excel, write .xlsx."
        )
