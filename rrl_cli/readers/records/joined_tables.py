"""Exports that were joined into one table, each under a header of its own."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from rrl_cli.core.errors import InputError
from rrl_cli.readers import fields
from rrl_cli.readers.delimited import TableRow, find_header
from rrl_cli.readers.fields import key
from rrl_cli.readers.records.joined_tags import OPENER

LONGEST_NAME = 100
KNOWN = {*fields.TITLE, *fields.AUTHORS, *fields.DATE, *fields.JOURNAL, *fields.PMID, *fields.DOI, *fields.OWN_ID}
KNOWN = set(filter(str.isalpha, KNOWN))  # "A1" and "T2" may be records' ids


def under_own_headers(rows: Iterable[TableRow], wanted: Collection[str], keep_empty: bool) -> Iterator[TableRow]:
    """Each row with the names of the nearest header above it. Rows under one that lacks the text are one fault."""
    first: list[str] = []
    names, has_text = first, True
    for row in rows:
        if row.names is not first:  # another sheet
            first = names = row.names
            has_text = True
        if not row.fault and _is_header(row.cells, names, wanted):
            names = fields.with_summary_as_abstract([cell.strip() for cell in row.cells], wanted)
            has_text = keep_empty or any(key(name) in wanted for name in names)
            if not has_text:
                fault = "is another header, with no column for the text, so the rows under it were not read"
                yield replace(row, fault=f"{fault}; its columns are: {', '.join(names)}")
        elif has_text:
            if len(row.cells) == 1 < len(names):
                _check_format(row, wanted)
            yield row if names is first else replace(row, names=names)


def _is_header(cells: list[str], above: list[str], wanted: Collection[str]) -> bool:
    """Whether a row repeats the header, or names two fields and has neither a number nor prose.

    A record may say "Journal" and "Abstract" too, so one of them must be a title or an id, or most cells must be names.
    """
    if cells == above:
        return True
    if any(len(cell) > LONGEST_NAME or cell.strip().isdigit() for cell in cells):
        return False
    keys = {key(cell) for cell in cells if cell.strip()}
    named = keys & {*KNOWN, *wanted, *map(key, above)}
    return len(named) > 1 and (2 * len(named) > len(keys) or not named.isdisjoint(fields.IDENTIFYING))


def _check_format(row: TableRow, wanted: Collection[str]) -> None:
    if OPENER.match(row.cells[0]):
        raise InputError(f"{row.place} opens an export in another format; save each export in a file of its own")
    header = find_header([row.cells[0][: 100 * LONGEST_NAME]], wanted)
    if header and _is_header(header.names, row.names, wanted):
        raise InputError(f"{row.place} is a header with another separator; save each export in a file of its own")
