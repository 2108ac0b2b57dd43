"""Parquet, whose rows are read as JSON records are."""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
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
TRIAL = """
import sys
from arro3.io import read_parquet
size = 0
for batch in read_parquet(sys.argv[1], batch_size=int(sys.argv[2])):
    size += batch.nbytes
    if size > int(sys.argv[3]):
        break
print(size)
"""


def read(source: Source) -> Iterator[Document | InputError]:
    limits = source.options.limits
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "copy.parquet")
        with path.open("w+b") as copy:
            source.stream.seek(0)
            shutil.copyfileobj(source.stream, copy)
            # A row is no larger than one page of each column, even if every row repeats a dictionary's longest value.
            rows = max(1, min(BATCH_ROWS, BATCH_BYTES // (largest_pages(copy, limits) + 1)))
        limits.check_unpacked(_unpacked_size(path, rows, limits))
        yield from from_records(_records(read_parquet(path, batch_size=rows), limits), source.options)


def _unpacked_size(path: Path, rows: int, limits: Limits) -> int:
    """The size of the file's rows in memory. It is measured in another process, as arro3 aborts on some damage."""
    command = [sys.executable, "-P", "-c", TRIAL, str(path), str(rows), str(limits.unpacked_mb * MB)]
    trial = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if trial.returncode:
        raise InputError("is a damaged Parquet file: its rows cannot be read")
    return int(trial.stdout)


def _records(batches: Any, limits: Limits) -> Iterator[JsonRecord | InputError]:
    number = 0
    for batch in batches:
        columns = dict(zip(batch.column_names, batch.columns, strict=True))
        for index in range(batch.num_rows):
            number += 1
            try:
                if batch.num_rows == 1 and batch.nbytes > limits.record_size + BATCH_BYTES:
                    limits.check_characters(batch.nbytes)
                yield JsonRecord(f"row {number}", {name: _plain(column[index]) for name, column in columns.items()})
            except InputError as error:
                yield InputError(f"row {number} {error}")


def _plain(cell: Any) -> Any:
    """A cell as a JSON value. Old writers store text as bytes, and a column of numbers with gaps holds NaN."""
    try:
        value = cell.as_py()
    except (ValueError, OverflowError):  # a time beyond Python's calendar
        return None
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:
            return value.hex()
    return None if value != value else value
