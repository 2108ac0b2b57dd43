"""The rows of CSV and TSV files, as spreadsheets and databases write them."""

from __future__ import annotations

import csv
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from rrl_cli.core.errors import InputError
from rrl_cli.readers.fields import key
from rrl_cli.readers.source import Source

DELIMITERS = ",\t;|"
HEADER_WITHIN = 50
QUOTED = re.compile(r'"((?:[^"]|"")*+)"')

csv.field_size_limit(2**31 - 1)  # a cell may hold a whole judgment; rrl's own limits apply instead


@dataclass(frozen=True, slots=True)
class Header:
    """`line` counts from 1."""

    line: int
    names: list[str]
    delimiter: str = ""
    spaced: bool = False


@dataclass(frozen=True, slots=True)
class Row:
    place: str
    names: list[str]
    cells: list[str]

    @property
    def overflows(self) -> bool:
        """A cell beyond the last column means that some of the others are not where they seem."""
        return any(cell.strip() for cell in self.cells[len(self.names) :])

    def pairs(self) -> list[tuple[str, str]]:
        """Each column's name and value."""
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
    return InputError(f"{advice}; its columns are: {', '.join(name[:40] for name in names if name) or 'none'}")


def rows(source: Source, wanted: Collection[str], advice: str) -> Iterator[Row]:
    """The rows below the header that are not blank."""
    lines = list(islice(source.lines(), HEADER_WITHIN))
    header = find_header(lines, wanted)
    if header is None:
        raise no_column([header for pair in enumerate(lines, 1) for header in _readings(*pair)], advice)
    split = _by_line if _is_row_per_line(source, header) else _by_quotes
    for number, cells in split(islice(source.lines(), header.line, None), header):
        if any(cell.strip() for cell in cells) and cells != header.names:  # joined exports repeat the header
            yield Row(f"line {number}", header.names, cells)


def unquoted(cell: str) -> str:
    """Without the quotes that a spreadsheet puts around a whole cell. Any others are part of the text."""
    match = QUOTED.fullmatch(cell)
    return match[1].replace('""', '"') if match else cell


def _mention_of(wanted: Collection[str]) -> re.Pattern[str]:
    """Finds any line that could name one of them, and few lines of prose, which are slow to read as CSV."""
    spellings = (r"[\W_]*+".join(name) + r"(?![^\W_])" if name.isalnum() else "" for name in wanted)
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(spellings)})")


def _readings(number: int, line: str) -> Iterator[Header]:
    for delimiter in DELIMITERS:
        cells = next(csv.reader([line.rstrip("\r\n")], delimiter=delimiter, skipinitialspace=True), [])
        yield Header(number, [cell.strip() for cell in cells], delimiter, spaced=f"{delimiter} " in line)


def _width(header: Header) -> int:
    return sum(map(bool, header.names))


def _is_row_per_line(source: Source, header: Header) -> bool:
    """Web of Science and others write tabs with no quoting, so a quotation mark that opens a cell is just text."""
    tabs = len(header.names) - 1
    lines = (line for line in islice(source.lines(), header.line, None) if line.strip())
    return header.delimiter == "\t" and all(line.rstrip().count("\t") <= tabs <= line.count("\t") for line in lines)


def _by_line(lines: Iterator[str], header: Header) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(lines, header.line + 1):
        yield number, [unquoted(cell) for cell in line.rstrip("\r\n").split("\t")]


def _by_quotes(lines: Iterator[str], header: Header) -> Iterator[tuple[int, list[str]]]:
    taken: list[str] = []
    reader = csv.reader(_noted(lines, taken), delimiter=header.delimiter, skipinitialspace=header.spaced, strict=True)
    while True:
        number = header.line + reader.line_num + 1
        taken.clear()
        try:
            yield number, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if (cells := _despite_stray_quotes("".join(taken), header)) is None:
                raise InputError(f"line {number} has a quotation mark out of place, or is cut off: {error}") from error
            yield number, cells


def _noted(lines: Iterator[str], taken: list[str]) -> Iterator[str]:
    for line in lines:
        taken.append(line)
        yield line


def _despite_stray_quotes(row: str, header: Header) -> list[str] | None:
    """IEEE Xplore does not double the quotation marks within a cell. The row is taken if its cells then add up."""
    mark = re.escape(header.delimiter)
    cell = re.compile(rf'(?:"(.*?)"|(?!")([^{mark}]*)){mark}', re.DOTALL)
    row, cells, position = row.rstrip("\r\n") + header.delimiter, [], 0
    while match := cell.match(row, position):
        cells.append(match[1] or match[2] or "")
        position = match.end()
    return cells if position == len(row) and len(cells) == len(header.names) else None
