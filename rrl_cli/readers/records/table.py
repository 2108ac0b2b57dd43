"""CSV, TSV and Excel, with a record in each row."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers import delimited
from rrl_cli.readers.fields import Fields, key, text_names
from rrl_cli.readers.formats import ZIP
from rrl_cli.readers.records.abstracts import from_fields
from rrl_cli.readers.source import ReadOptions, Source


def read(source: Source) -> Iterator[Document | InputError]:
    options = source.options
    advice = f"has no column called {options.text_field or 'abstract or text'}; name the right one with --text-field"
    checked = None
    for row in rows(source, text_names(options), advice):
        if row.names is not checked:
            _check_id_column(checked := row.names, options)
        try:
            yield from_fields(Fields(_trusted(row, options).pairs()), options)
        except InputError as error:
            yield error


def rows(source: Source, wanted: Collection[str], advice: str) -> Iterator[delimited.Row]:
    """`advice` is the error where no header names a wanted column."""
    if source.peek(len(ZIP)) == ZIP:
        from rrl_cli.readers.records import workbook

        return workbook.rows(source, wanted, advice)
    return delimited.rows(source, wanted, advice)


def _trusted(row: delimited.Row, options: ReadOptions) -> delimited.Row:
    """Scopus writes rows with a cell too many, somewhere after the abstract. Up to there, such a row is sound.

    It is not if the text itself was cut at a separator, which shows as a cell that starts with a space.
    """
    if not row.overflows:
        return row
    keys = [key(name) for name in row.names]
    after = next(keys.index(name) for name in text_names(options) if name in keys) + 1
    if after == len(keys) or any(cell.startswith(" ") for cell in row.cells[after - 1 : after + 1]):
        return row
    return replace(row, cells=row.cells[:after])


def _check_id_column(names: list[str], options: ReadOptions) -> None:
    if options.id_field and not Fields(zip(names, names, strict=True)).get(options.id_field):
        advice = f"has no column called {options.id_field}, which --id-field names"
        raise delimited.no_column([delimited.Header(1, names)], advice)
