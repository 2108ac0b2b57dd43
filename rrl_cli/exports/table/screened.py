"""Reading back a table that a reviewer has screened in."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from pathlib import Path

from rrl_cli.core.errors import InputError, reason
from rrl_cli.exports.spreadsheet import FORMULA
from rrl_cli.exports.table.cells import REVIEWERS_COLUMNS, WITH_JUDGMENTS
from rrl_cli.exports.table.workbook import CELL
from rrl_cli.readers import delimited
from rrl_cli.readers.source import NO_LIMITS, ReadOptions, Source

READABLE, OTHERS = (".xlsx", ".csv"), (".ods", ".xls", ".xlsm", ".numbers")
NEEDED = ("title", "decision", "doc_id")
CONTINUATION = re.compile(r"(.+) \(\d+\)")

Cells = dict[str, str]


class NotScreened(InputError):
    """A file is no screening sheet."""


def is_sheet(path: Path) -> bool:
    return path.suffix.lower() in READABLE + OTHERS and not path.is_dir()


def screened_rows(path: Path) -> Iterator[Cells]:
    """Each row's filled cells and `WITH_JUDGMENTS`, by their columns. Rows, columns and sheets may be in any order."""
    if path.suffix.lower() not in READABLE:
        raise NotScreened(f"{path} cannot be read. Save it as .xlsx.")
    found = False
    try:
        with path.open("rb") as stream:
            read = _csv_rows if path.suffix.lower() == ".csv" else _workbook_rows
            for cells in read(Source(stream, path.name, ReadOptions(limits=NO_LIMITS))):
                found = True
                yield cells
    except delimited.NoColumn:
        pass
    except InputError as error:
        raise InputError(f"The decisions in {path} cannot be read: it {error}.") from error
    except OSError as error:
        raise InputError(f"{path} cannot be read: {reason(error)}.") from error
    if not found:
        raise NotScreened(
            f"{path} is not a screening sheet: it has no rows under the columns {', '.join(NEEDED)}. "
            "If it holds documents, give it to `rrl label` first, and export the rows that this writes."
        )


def _csv_rows(source: Source) -> Iterator[Cells]:
    for row in delimited.rows(source, {"decision"}, ""):
        if _is_header(row.names):
            yield _cells((name, text.removeprefix("'") if FORMULA.match(text) else text) for name, text in row.pairs())


def _workbook_rows(source: Source) -> Iterator[Cells]:
    """Unlike an input's, hidden sheets are read: their decisions would otherwise be lost."""
    from rrl_cli.readers.records.sheets import sheets_of
    from rrl_cli.readers.records.workbook import DAMAGE

    try:
        for sheet in sheets_of(source):
            rows = (row.cells for row in sheet.rows() if row.cells)
            if header := next(filter(_is_header, islice(rows, delimited.HEADER_WITHIN)), None):
                yield from (_cells(zip_longest(header, cells, fillvalue="")) for cells in rows)
    except DAMAGE as error:
        raise InputError(f"is a damaged Excel workbook: {error}") from error


def _is_header(names: list[str]) -> bool:
    return set(NEEDED) <= set(map(_column, names))


def _column(name: str) -> str:
    return own if (own := name.strip().casefold()) in (*NEEDED, *REVIEWERS_COLUMNS) else name.strip()


def _cells(pairs: Iterable[tuple[str, str]]) -> Cells:
    """Text that went on in further columns is joined again, and so is that of two columns with one name."""
    cells: Cells = {}
    for number, (name, text) in enumerate(pairs, 1):
        if not (text.strip() or name == WITH_JUDGMENTS):
            continue
        name = _column(name) or f"column {number}"
        if (first := CONTINUATION.fullmatch(name)) and len(cells.get(first[1], "")) > CELL // 4:
            cells[first[1]] += text
        else:
            cells[name] = f"{cells[name]}\n{text}" if name in cells else text
    return cells
