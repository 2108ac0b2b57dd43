"""Parquet, whose rows are read as JSON records are."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from arro3.io import read_parquet

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers.json_records import JsonRecord
from rrl_cli.readers.records.jsonl import from_records
from rrl_cli.readers.records.parquet_sizes import largest_pages
from rrl_cli.readers.source import MB, Limits, Source

BATCH_BYTES = 64 * MB
BATCH_ROWS = 256


def read(source: Source) -> Iterator[Document | InputError]:
    limits = source.options.limits
    # A row is no larger than one page of each column, even if every row repeats a dictionary's longest value.
    rows = max(1, min(BATCH_ROWS, BATCH_BYTES // (largest_pages(source.stream, limits) + 1)))
    unpacked = 0
    for batch in _batches(source, rows):
        limits.check_unpacked(unpacked := unpacked + batch.nbytes)
    return from_records(_records(_batches(source, rows), limits), source.options)


def _batches(source: Source, rows: int) -> Iterator[Any]:
    try:
        yield from read_parquet(source.stream, batch_size=rows)
    except (GeneratorExit, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # arro3 raises plain exceptions, and a Rust panic is not even one of those
        raise InputError(f"is a damaged Parquet file: {error}") from error


def _records(batches: Iterator[Any], limits: Limits) -> Iterator[JsonRecord | InputError]:
    number = 0
    for batch in batches:
        names, columns = batch.column_names, batch.columns
        for index in range(batch.num_rows):
            number += 1
            yield JsonRecord(
                f"row {number}", {n: _plain(c[index].as_py()) for n, c in zip(names, columns, strict=True)}
            )


def _plain(value: Any) -> Any:
    """As JSON would have it. A table with gaps in a column of numbers holds NaN there."""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return None if value != value else value
