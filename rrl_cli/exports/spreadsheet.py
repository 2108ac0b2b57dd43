"""Rows as CSV that opens right in Excel, and comes back as a corpus once a person has corrected it."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from rrl_cli.core.errors import InputError
from rrl_cli.core.escaping import visible
from rrl_cli.exports.rows import COLUMNS, DocumentRows, StoredRow

BOM = "\ufeff"  # without it Excel reads the file in the system's legacy code page
FORMULA = re.compile(r"'*[=+\-@\t\r]")
LAST = ("voice", "author", "citations", "part", "part_confidence")  # after `confirmed`
FIRST = tuple(name for name in COLUMNS if name not in LAST)


def csv_lines(documents: Iterable[DocumentRows]) -> Iterator[str]:
    """A header, and a line for each row in the order given. The first row decides the `meta_` columns."""
    rows = (row for document in documents for row in document.rows)
    first = next(rows, None)
    meta = list(first.meta) if first else []
    yield BOM + csv_line([*FIRST, *meta, "predicted", "confirmed", *LAST])
    for row in chain([first] if first else [], rows):
        own, last = ([getattr(row, name) for name in names] for names in (FIRST, LAST))
        yield csv_line([*own, *_meta_values(row, meta), row.label, "", *last])


def _meta_values(row: StoredRow, columns: list[str]) -> list[object]:
    if extra := [name for name in row.meta if name not in columns]:
        raise InputError(
            f"{row.doc_id} has {', '.join(extra)}, which the rows before it lack, so the CSV has no such column. "
            "Give its file first, or export it separately."
        )
    return [row.meta.get(name, "") for name in columns]


def csv_line(values: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(_cell(value) for value in values)
    return line.getvalue()


def _cell(value: object) -> str:
    """A value as a cell, with an apostrophe before anything that Excel would run as a formula.

    Such text gets one even if it already starts with apostrophes, so that removing one always restores it.
    """
    if isinstance(value, list):
        value = "; ".join(map(str, value))
    text = str(value).lower() if isinstance(value, bool) else visible(str(value))
    return f"'{text}" if FORMULA.match(text) else text
