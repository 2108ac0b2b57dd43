"""Quotation marks in delimited text, and what to make of one that is out of place."""

from __future__ import annotations

import csv
import re
from itertools import islice
from typing import TYPE_CHECKING

from rrl_cli.readers.source import MB

if TYPE_CHECKING:
    from rrl_cli.readers.delimited import Header

ENOUGH_LINES = 64  # to tell a long cell from rows that a stray quotation mark swallowed
NARROW = 3  # so few columns that a line of prose may fit them by chance
WITHIN_NUMBER = re.compile(r"\d,\d{1,3}(?![\d,])")
QUOTED = re.compile(r'"((?:[^"]|"")*+)"')


def unquoted(cell: str) -> str:
    """Without the quotes that a spreadsheet puts around a whole cell. Any others are part of the text."""
    match = QUOTED.fullmatch(cell)
    return match[1].replace('""', '"') if match else cell


def swallows_rows(taken: list[str], header: Header) -> bool:
    """Whether the first line of what passes for one row is complete, and most of the others are rows as well."""
    cells = unclosed(taken[0], header)
    rest = [line for line in taken[1:ENOUGH_LINES] if line.strip()]
    if not cells or 2 * sum(is_row(line, header) for line in rest) <= len(rest):
        return False
    # One separator in one line is no evidence, unless both lines open with an id, or the closing mark is for inches.
    has_ids = cells[0].isdigit() and re.match(r"\d+\W+[A-Z]", rest[0])
    return len(cells) + len(rest) > 3 or bool(has_ids or re.match(r'[^,;]+[,;][A-Z].*\d"$', rest[0].rstrip()))


def is_row(line: str, header: Header) -> bool:
    """Whether a line has a cell for each column, and no space after its separators, as prose would."""
    if len(line) > MB:
        return False
    cells = next(csv.reader([line.rstrip("\r\n")], delimiter=header.delimiter), [])
    if len(cells) <= NARROW and header.delimiter == "," and WITHIN_NUMBER.search(line):
        return False
    return len(cells) > 1 and _add_up(cells, header) and bool(cells[0] or header.delimiter != "\t")


def _add_up(cells: list[str], header: Header) -> bool:
    is_prose = not header.spaced and any(cell.startswith(" ") and cell.strip() for cell in cells[1:])
    return len(cells) == len(header.names) and not is_prose


def unclosed(line: str, header: Header) -> list[str]:
    """The cells of a line with a stray quotation mark, or [] if they do not match the header in number.

    The mark is first taken as text, and then as closed by the line's end.
    """
    line, mark = line.rstrip("\r\n"), re.escape(header.delimiter)
    literal = re.finditer(rf"({QUOTED.pattern}|[^{mark}]*+){mark}", line + header.delimiter)
    cells = [unquoted(cell[1]) for cell in islice(literal, len(header.names) + 1)]
    if not _add_up(cells, header):
        cells = next(csv.reader([line], delimiter=header.delimiter, skipinitialspace=header.spaced), [])
    return cells if _add_up(cells, header) else []


def despite_stray_quotes(row: str, header: Header) -> list[str] | None:
    """A row's cells where quotation marks within them are not doubled, as from IEEE Xplore; or None."""
    mark = re.escape(header.delimiter)
    cell = re.compile(rf'(?:"(.*?)"|(?!")([^{mark}]*)){mark}', re.DOTALL)
    row, cells, position = row.rstrip("\r\n") + header.delimiter, list[str](), 0
    while len(cells) < len(header.names) and (match := cell.match(row, position)):
        if match[2] and match[2].strip() and match[2].startswith(" ") and not header.spaced:
            return None  # the quotation mark before it did not close the cell
        cells.append(match[1] or match[2] or "")
        position = match.end()
    return cells if position == len(row) and len(cells) == len(header.names) else None
