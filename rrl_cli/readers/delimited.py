"""The rows of CSV and TSV files, as spreadsheets and databases write them."""

from __future__ import annotations

import csv
import re
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from rrl_cli.core.errors import InputError
from rrl_cli.readers.fields import key
from rrl_cli.readers.records.quotes import ENOUGH_LINES, despite_stray_quotes, is_row, swallows_rows, unclosed, unquoted
from rrl_cli.readers.source import MB, Limits, Source

DELIMITERS = ",\t;|"
HEADER_WITHIN = 50
SCANNED_LINES = 200_000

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
class Row:
    """A row of a table. `fault` says why it cannot be read, and `warning` what had to be assumed in reading it."""

    place: str
    names: list[str]
    cells: list[str]
    fault: str = ""
    warning: str = ""

    @property
    def overflows(self) -> bool:
        """Whether it has text beyond the last column, which means that some of its cells are in the wrong columns."""
        return any(cell.strip() for cell in self.cells[len(self.names) :])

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
    return best_header([header for pair in likely for header in _readings(*pair)], wanted)


def best_header(candidates: list[Header], wanted: Collection[str]) -> Header | None:
    fitting = [header for header in candidates if any(key(name) in wanted for name in header.names)]
    return min(fitting, key=lambda header: (_width(header) < 2, header.line, -_width(header)), default=None)


def no_column(candidates: list[Header], advice: str) -> InputError:
    names = max(candidates[: 5 * len(DELIMITERS)], key=_width).names if candidates else []
    return NoColumn(f"{advice}; its columns are: {', '.join(name[:40] for name in names if name) or 'none'}")


def rows(source: Source, wanted: Collection[str], advice: str) -> Iterator[Row]:
    """The rows below the header that are not blank."""
    lines = [line[:MB] for line in islice(source.scan(), HEADER_WITHIN)]
    header = find_header(lines, wanted)
    if header is None:
        raise no_column([header for pair in enumerate(lines, 1) for header in _readings(*pair)], advice)
    split = _by_line if _is_row_per_line(source, header) else _by_quotes
    lines_below = _bounded(islice(source.lines(), header.line, None), header, source.options.limits)
    for row in split(lines_below, header):
        if any(cell.strip() for cell in row.cells) and row.cells != header.names:  # joined exports repeat the header
            yield row


def _mention_of(wanted: Collection[str]) -> re.Pattern[str]:
    """A quick filter for lines that could name one of the columns, since parsing prose as CSV is slow."""
    spellings = (
        rf"{name[0]}(?<![^\W_].)" + "".join(rf"[\W_]*+{letter}" for letter in name[1:]) + r"(?![^\W_])"
        if name.isalnum()
        else ""
        for name in wanted
    )
    return re.compile("|".join(spellings))


def _readings(number: int, line: str) -> Iterator[Header]:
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


def _by_line(lines: Iterator[str], header: Header) -> Iterator[Row]:
    for number, line in enumerate(lines, header.line + 1):
        if line.isspace():
            continue
        cells = [unquoted(cell) for cell in line.rstrip("\r\n").split("\t", len(header.names))]
        fault = "has too few cells, unlike the lines before it" if len(cells) < len(header.names) else ""
        yield Row(f"line {number}", header.names, cells, fault)


def _by_quotes(lines: Iterator[str], header: Header) -> Iterator[Row]:
    """Reads rows as quoted CSV. If a stray quotation mark swallows the lines after it, they are read again."""
    again: deque[str] = deque()
    number, is_adrift = header.line + 1, False
    while True:
        taken: list[str] = []
        feed = _fed(lines, again, taken, header)
        try:
            cells = next(csv.reader(feed, delimiter=header.delimiter, skipinitialspace=header.spaced, strict=True))
        except StopIteration:
            return
        except csv.Error as error:
            row, used = _mended(taken, header, number, error)
        else:
            row, used = Row(f"line {number}", header.names, cells), len(taken)
            if used > 1 and swallows_rows(taken, header):
                row, used = _alone(taken[0], header, number)
            elif is_adrift and len(cells) < len(header.names):
                row = replace(row, fault="has too few cells, and may be the rest of the broken row before it")
        is_adrift = bool(row.fault) or (is_adrift and not row.cells)
        again.extendleft(reversed(taken[used:]))
        number += used
        yield row


def _fed(lines: Iterator[str], again: deque[str], taken: list[str], header: Header) -> Iterator[str]:
    while (line := again.popleft() if again else next(lines, None)) is not None:
        taken.append(line)
        yield line
        if len(taken) == ENOUGH_LINES and swallows_rows(taken, header):
            return


def _mended(taken: list[str], header: Header, number: int, error: csv.Error) -> tuple[Row, int]:
    """Recovers a row that the csv module refused. Returns it, and how many of the lines it takes up."""
    resumes = next((at for at, line in enumerate(taken) if at and is_row(line, header)), len(taken))
    own = "".join(taken[:resumes])
    if cells := despite_stray_quotes(own, header):
        return Row(f"line {number}", header.names, cells), resumes
    if resumes == 1 and (len(taken) > 1 or "end of data" not in str(error)) and unclosed(own, header):
        return _alone(own, header, number)
    fault = f"has a quotation mark out of place, or is cut off: {error}"
    return Row(f"line {number}", header.names, [own], fault), resumes


def _alone(line: str, header: Header, number: int) -> tuple[Row, int]:
    warning = f"has a quotation mark out of place on line {number}, so that line was read as one row"
    return Row(f"line {number}", header.names, unclosed(line, header), warning=warning), 1
