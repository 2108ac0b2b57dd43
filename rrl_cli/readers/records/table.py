"""CSV, TSV and Excel, with a record in each row."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers import delimited
from rrl_cli.readers.fields import AUTHORS, DATE, DOI, PMID, TITLE, Fields, holds_prose, key, text_names
from rrl_cli.readers.formats import ZIP
from rrl_cli.readers.records.abstracts import from_fields
from rrl_cli.readers.records.joined_tables import under_own_headers
from rrl_cli.readers.records.struck import struck_notes
from rrl_cli.readers.source import ReadOptions, Source


def read(source: Source) -> Iterator[Document | InputError]:
    options, checked = source.options, None
    warnings: list[str] = []  # they wait for a record with text, since only its warnings are shown
    for row in under_own_headers(_noting(warnings, _records(source)), text_names(options), options.keep_empty):
        if row.names is not checked and not row.fault:
            _check_id_column(checked := row.names, options)
        try:
            document = _document(row, options)
        except InputError as error:
            yield error
            continue
        if document.text or options.keep_empty:
            document.warnings += warnings
            warnings.clear()
        yield document
    yield from (InputError(f"has no record with text, and {warning}") for warning in warnings)


def _noting(warnings: list[str], rows: Iterator[delimited.TableRow]) -> Iterator[delimited.TableRow]:
    for row in rows:
        warnings += filter(None, [row.warning])
        yield row


def _document(row: delimited.TableRow, options: ReadOptions) -> Document:
    fields = Fields(_trusted(row, options).pairs())
    try:
        document = from_fields(fields, options)
    except InputError as error:
        raise InputError(f"{row.place} {error}") from error
    document.notes += struck_notes(row.struck)
    return document


def _records(source: Source) -> Iterator[delimited.TableRow]:
    """The table's rows. With `keep_empty`, a list of references needs no column of abstracts, as in PubMed's CSV."""
    options = source.options
    advice = f"has no column called {options.text_field or 'abstract or text'}; name the right one with --text-field"
    try:
        yield from _all_rows(source, text_names(options), advice)
    except delimited.NoColumn:
        if not options.keep_empty or options.text_field:
            raise
        opening = list(islice(_all_rows(source, TITLE, advice), delimited.HEADER_WITHIN))
        is_list = opening and {*AUTHORS, *DATE, *DOI, *PMID}.intersection(map(key, opening[0].names))
        if not is_list or any(holds_prose(zip(row.names, row.cells, strict=False)) for row in opening):
            raise
        yield from _all_rows(source, TITLE, advice)


def rows(source: Source, wanted: Collection[str], advice: str) -> Iterator[delimited.TableRow]:
    """The rows of a CSV, TSV or Excel file. `advice` is the error's message if no header has a wanted column."""
    return (row for row in _all_rows(source, wanted, advice) if row.cells != row.names)


def _all_rows(source: Source, wanted: Collection[str], advice: str) -> Iterator[delimited.TableRow]:
    if source.peek(len(ZIP)) == ZIP:
        from rrl_cli.readers.records import workbook

        return workbook.rows(source, wanted, advice)
    return delimited.rows(source, wanted, advice)


def _trusted(row: delimited.TableRow, options: ReadOptions) -> delimited.TableRow:
    """Drops the cells after the abstract from a row that has too many, since Scopus adds one somewhere there.

    The row stays broken if the text itself was cut at a separator, which shows as a cell that starts with a space.
    """
    if not row.overflows:
        return row
    keys = [key(name) for name in row.names]
    after = next((keys.index(name) + 1 for name in text_names(options) if name in keys), len(keys))
    if after == len(keys) or any(cell.startswith(" ") for cell in row.cells[after - 1 : after + 1]):
        return row
    return replace(row, cells=row.cells[:after])


def _check_id_column(names: list[str], options: ReadOptions) -> None:
    if options.id_field and not Fields(zip(names, names, strict=True)).get(options.id_field):
        advice = f"has no column called {options.id_field}, which --id-field names"
        raise delimited.no_column([delimited.Header(1, names)], advice)
