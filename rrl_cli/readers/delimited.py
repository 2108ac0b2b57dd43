"""The rows of CSV and TSV files, as spreadsheets and databases write them."""

from __future__ import annotations

import csv
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from rrl_cli.core.errors import InputError
from rrl_cli.readers.fields import key
from rrl_cli.readers.source import MB, Limits, Source

DELIMITERS = ",\t;|"
HEADER_WITHIN = 50
SCANNED_LINES = 200_000
NARROW = 3  # so few columns that "1,000" may pass for two cells
QUOTED = re.compile(r'"((?>(?:[^"]++|"")*))"')
QUOTING = 'put a cell that holds a quotation mark in quotes, and write the mark twice ("6"" long")'

csv.field_size_limit(2**31 - 1)  # a cell may hold a whole judgment; rrl's own limits apply instead


class NoColumn(InputError):
    """No header names a wanted column."""


@dataclass(frozen=True, slots=True)
class Header:
    """A line that may be a table's header. `line` is its number, from 1."""

    line: int
    names: list[str]
    delimiter: str = ""
    spaced: bool = False


@dataclass(frozen=True, slots=True)
class TableRow:
    """A row of a table. `fault` says why it cannot be read, and `struck` has the words that are struck out in it.

    `warning` says what else in the file was not read. A workbook's row `is_in_grid`, where no cell can have moved.
    """

    place: str
    names: list[str]
    cells: list[str]
    fault: str = ""
    struck: tuple[str, ...] = ()
    warning: str = ""
    is_in_grid: bool = False

    @property
    def overflows(self) -> bool:
        """Whether it has text beyond the last column, which means that some of its cells are in the wrong columns."""
        return not self.is_in_grid and any(cell.strip() for cell in self.cells[len(self.names) :])

    def pairs(self) -> list[tuple[str, str]]:
        """Each column's name and value."""
        if self.fault:
            raise InputError(f"{self.place} {self.fault}")
        if self.overflows:
            raise InputError(
                f"{self.place} has {len(self.cells)} cells under {len(self.names)} columns; "
                "put quotes around text that holds the separator"
            )
        return list(zip(self.names, self.cells + [""] * len(self.names), strict=False))


def find_header(lines: Sequence[str], wanted: Collection[str]) -> Header | None:
    """The line that names one of the wanted columns, below any title, and the delimiter that it shows."""
    mention = _mention_of(wanted)
    likely = ((number, line) for number, line in enumerate(lines, 1) if mention.search(line.casefold()))
    return best_header([header for pair in likely for header in _possible_headers(*pair)], wanted)


def best_header(candidates: list[Header], wanted: Collection[str]) -> Header | None:
    fitting = [header for header in candidates if any(key(name) in wanted for name in header.names)]
    return min(fitting, key=lambda header: (_width(header) < 2, header.line, -_width(header)), default=None)


def no_column(candidates: list[Header], advice: str) -> InputError:
    names = max(candidates[: 5 * len(DELIMITERS)], key=_width).names if candidates else []
    return NoColumn(f"{advice}; its columns are: {', '.join(name[:40] for name in names if name) or 'none'}")


def rows(source: Source, wanted: Collection[str], advice: str) -> Iterator[TableRow]:
    """The rows below the header that are not blank."""
    lines = [line[:MB] for line in islice(source.scan(), HEADER_WITHIN)]
    header = find_header(lines, wanted)
    if header is None:
        raise no_column([header for pair in enumerate(lines, 1) for header in _possible_headers(*pair)], advice)
    split = _by_line if _is_row_per_line(source, header) else _by_quotes
    lines_below = _bounded(islice(source.lines(), header.line, None), header, source.options.limits)
    for row in split(lines_below, header):
        if row.fault or any(cell.strip() for cell in row.cells):
            yield row


def unquoted(cell: str) -> str:
    """Without the quotes that a spreadsheet puts around a whole cell. Any others are part of the text."""
    match = QUOTED.fullmatch(cell)
    return match[1].replace('""', '"') if match else cell


def _mention_of(wanted: Collection[str]) -> re.Pattern[str]:
    """A quick filter for lines that could name one of the columns, since parsing prose as CSV is slow."""
    spellings = (
        rf"{name[0]}(?<![^\W_].)" + "".join(rf"[\W_]*+{letter}" for letter in name[1:]) + r"(?![^\W_])"
        if name.isalnum()
        else ""
        for name in wanted
    )
    return re.compile("|".join(spellings))


def _possible_headers(number: int, line: str) -> Iterator[Header]:
    for delimiter in DELIMITERS:
        cells = next(csv.reader([line.rstrip("\r\n")], delimiter=delimiter, skipinitialspace=True), [])
        yield Header(number, [cell.strip() for cell in cells], delimiter, spaced=f"{delimiter} " in line)


def _width(header: Header) -> int:
    return sum(map(bool, header.names))


def _bounded(lines: Iterator[str], header: Header, limits: Limits) -> Iterator[str]:
    """Yields the lines, but refuses one with too many cells, since a cell takes far more memory than its text."""
    for line in lines:
        if len(line) > MB:
            limits.check_markup(line.count(header.delimiter))
        yield line


def _is_row_per_line(source: Source, header: Header) -> bool:
    """Whether the file is tab-separated with no quoting, as from Web of Science. Then quotes are just text."""
    tabs = len(header.names) - 1
    lines = (line for line in islice(source.scan(), header.line, SCANNED_LINES) if line.strip())
    return header.delimiter == "\t" and all(line.rstrip().count("\t") <= tabs <= line.count("\t") for line in lines)


def _by_line(lines: Iterator[str], header: Header) -> Iterator[TableRow]:
    for number, line in enumerate(lines, header.line + 1):
        if line.isspace():
            continue
        cells = [unquoted(cell) for cell in line.rstrip("\r\n").split("\t", len(header.names))]
        fault = "has too few cells, unlike the lines before it" if len(cells) < len(header.names) else ""
        yield TableRow(f"line {number}", header.names, cells, fault)


def _by_quotes(lines: Iterator[str], header: Header) -> Iterator[TableRow]:
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=header.spaced, strict=True)
    after_fault = False
    while True:
        first, cells, fault = header.line + reader.line_num + 1, [], ""
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            fault = "has a quotation mark out of place, or is cut off"
        last = header.line + reader.line_num
        if last > first and _has_swallowed_rows(cells, header):
            fault = "has a quotation mark that is not closed"
        if fault:
            fault += f", so lines {first} to {last} were not read" * (last > first) + f"; {QUOTING}"
        elif after_fault and 0 < len(cells) < len(header.names):
            fault = "has too few cells, and may be the rest of the broken row before it"
        after_fault = bool(fault) or (after_fault and not cells)
        yield TableRow(f"line {first}", header.names, cells, fault)


def _has_swallowed_rows(cells: list[str], header: Header) -> bool:
    """Whether each of a row's lines has a cell for each column, as when one stray quotation mark closes another."""
    text = header.delimiter.join(cell if "\n" in cell or "\r" in cell else "" for cell in cells)
    prose = "" if header.spaced else "(?! )"
    thousands = r"(?!(?<=\d,)\d{1,3}(?![\d,]))" if len(header.names) <= NARROW else ""
    separator, gaps = re.compile(re.escape(header.delimiter) + prose + thousands), len(header.names) - 1
    lines = [line for line in text.splitlines() if line.strip()]
    is_telling = gaps * (len(lines) - 1) > 1 or (gaps and len(lines) > 1 and text[-1].isdigit())  # a mark for inches
    return bool(is_telling) and all(len(separator.findall(line)) == gaps for line in lines)
