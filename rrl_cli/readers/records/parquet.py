"""Parquet, whose rows are read as JSON records are."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from rrl_cli.core.errors import InputError, first_line
from rrl_cli.core.records import Document
from rrl_cli.readers.formats import OWN_ROWS
from rrl_cli.readers.json_records import JsonRecord
from rrl_cli.readers.records.jsonl import from_records
from rrl_cli.readers.source import MB, Limits, Source

BATCH_BYTES = 64 * MB
BATCH_ROWS = 256
ROW_IN_RECORDS = 3  # a row's size is only an estimate
OWN_COLUMNS = ["id", "doc_id", "record_id", "source", "index"], ["doc_id", "source", "title", "text", "notes"]


def holds_rows(source: Source) -> bool:
    """Whether `label` or `split` wrote this file."""
    try:
        return _is_own(pq.ParquetFile(source.stream))
    except (pa.ArrowException, OSError):
        return False


def _is_own(file: pq.ParquetFile) -> bool:
    return any(file.schema_arrow.names[: len(own)] == own for own in OWN_COLUMNS)


def read(source: Source) -> Iterator[Document | InputError]:
    limits = source.options.limits
    try:
        file = pq.ParquetFile(source.stream, pre_buffer=False, coerce_int96_timestamp_unit="us")
        if _is_own(file):
            raise InputError(OWN_ROWS)
        rows, size = _batch_rows(file.metadata, limits), 0
        for batch in file.iter_batches(rows, use_threads=False):  # the metadata counts a repeated value only once
            size += batch.nbytes
            limits.check_unpacked(size)
        yield from from_records(_records(file.iter_batches(rows, use_threads=False)), source.options)
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"is a Parquet file that is damaged, cut off or encrypted: {first_line(error)}") from error


def _batch_rows(metadata: pq.FileMetaData, limits: Limits) -> int:
    """How many rows to unpack at once. Refuses a file whose metadata shows it to be over a limit."""
    groups = [metadata.row_group(index) for index in range(metadata.num_row_groups)]
    limits.check_unpacked(sum(group.total_byte_size for group in groups))
    largest = max((_row_size(group) for group in groups if group.num_rows), default=0)
    if largest > (most := ROW_IN_RECORDS * limits.record_size):
        raise InputError(f"has rows that unpack to more than {most // MB} MB at once; raise the limit with --max-chars")
    return max(1, min(BATCH_ROWS, BATCH_BYTES // (largest + 1)))


def _row_size(group: pq.RowGroupMetaData) -> int:
    """The mean size of a row, or that of the dictionaries, since every row may repeat a value that fills one."""
    dictionaries = sum(
        column.total_uncompressed_size
        * (column.data_page_offset - column.dictionary_page_offset)
        // column.total_compressed_size
        for column in map(group.column, range(group.num_columns))
        if column.dictionary_page_offset
    )
    return max(group.total_byte_size // group.num_rows, dictionaries)


def _records(batches: Iterator[pa.RecordBatch]) -> Iterator[JsonRecord]:
    rows = (
        dict(zip(batch.column_names, map(_plain, cells), strict=True))
        for batch in batches
        for cells in zip(*map(_in_microseconds, batch.columns), strict=True)
    )
    return (JsonRecord(f"row {number}", values) for number, values in enumerate(rows, 1))


def _in_microseconds(column: pa.Array) -> pa.Array:
    """Python's times hold no nanoseconds, so pyarrow would need pandas for them."""
    is_finer = pa.types.is_timestamp(column.type) and column.type.unit == "ns"
    return column.cast(pa.timestamp("us", column.type.tz), safe=False) if is_finer else column


def _plain(cell: pa.Scalar) -> Any:
    """A cell as a JSON value. Old writers store text as bytes, and a column of numbers with gaps holds NaN."""
    try:
        value = cell.as_py()
    except (ValueError, OverflowError, KeyError):  # a time beyond Python's calendar, or in a zone that is not known
        return None
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:
            return value.hex()
    return None if value != value else value
