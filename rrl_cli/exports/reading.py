"""Reading rrl's rows from files, run folders and stdin, a document at a time."""

from __future__ import annotations

import gzip
import json
import os
import sys
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from io import BufferedIOBase
from pathlib import Path
from typing import Any, BinaryIO

import orjson

from rrl_cli.core.errors import InputError, first_line, reason, warn
from rrl_cli.exports.migration import migrated
from rrl_cli.exports.rows import DocumentRows, NotARow, StoredRow, is_document_line, parse_document, parse_row
from rrl_cli.pipeline.progress import NAMED, gaps
from rrl_cli.pipeline.receipts import Receipts
from rrl_cli.pipeline.replacing import hash_of, recall
from rrl_cli.pipeline.wording import some_of
from rrl_cli.readers.formats import PARQUET_MARK
from rrl_cli.readers.inputs import ROW_FILES, RUN_STATE
from rrl_cli.readers.own_exports import is_export
from rrl_cli.readers.source import MB

STDIN = Path("-")
SUFFIXES = (".jsonl", ".jsonl.gz")
PARQUET_ROWS = 256  # at a time; each may be a whole judgment


def row_files(paths: Sequence[Path], lacks: list[str] | None = None) -> list[Path]:
    """The files that `paths` stand for. It warns of any rows that are stale or missing, and adds to `lacks`."""
    files = []
    for path in paths:
        if path != STDIN and not path.exists():
            raise InputError(f"{path} does not exist.")
        found = files_in(path) if path != STDIN and path.is_dir() else [path]
        if not found:
            raise InputError(f"{path} holds no .jsonl files. Label its documents first: rrl label {path} -o run/")
        files += found
    _warn_if_stale([file for file in files if file != STDIN])
    for message in _incomplete(paths, [file for file in files if file != STDIN]):
        warn(message)
        if lacks is not None:
            lacks.append(message)
    return files


def _warn_if_stale(files: list[Path]) -> None:
    places = {file.absolute(): file for file in files}
    runs = {folder for place in {place.parent for place in places} for folder in (place, *place.parents)}
    if stale := sorted(places[rows] for run in runs for rows in Receipts(run).stale_rows() if rows in places):
        more = f" So are {len(stale) - 1:,} more files." if len(stale) > 1 else ""
        warn(f"{stale[0]} is stale: its input could not be read when it was last labelled.{more}")


def _incomplete(paths: Sequence[Path], files: list[Path]) -> Iterator[str]:
    """One file that is named out of a run folder is not taken to stand for the run."""
    within = Counter(folder for file in files for folder in file.absolute().parents)
    given = {path.absolute() for path in paths}
    lacks = {}
    for run, count in within.items():
        with suppress(OSError):  # another user's receipts may be closed to this one
            if (count > 1 or not given.isdisjoint((run, *run.parents))) and (run / RUN_STATE).is_dir():
                lacks[run] = "; ".join(gaps(run))
    for file in paths:
        with suppress(OSError):  # reading it will say why
            if file.name.endswith(ROW_FILES) and file.is_file() and (own := recall(hash_of(file))) and own.failed:
                lacks[file] = f"it lacks some or all of {some_of(list(own.failed), NAMED)}"
    for path, what in lacks.items():
        if what:
            yield f"{path} is incomplete, and so is any count of its records: {what}."


def files_in(folder: Path) -> list[Path]:
    """The JSONL files of a run folder, without exports, and without its bookkeeping, which is under hidden names."""
    files = sorted(
        path
        for path in folder.rglob("*.jsonl*")
        if path.name.endswith(SUFFIXES)
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )
    if exports := set(filter(is_export, files)):
        warn(f"Passed over rrl's own exports, which are not rows: {some_of(sorted(exports), NAMED)}.")
    return [path for path in files if path not in exports]


def read_rows(files: Iterable[Path]) -> Iterator[DocumentRows]:
    """Yields each document's rows. A document ends with its file, at a new `doc_id`, or when an `index` repeats."""
    for path in files:
        yield from map(migrated, gather(_parquet_items(path) if is_parquet(path) else _items(path)))


def gather(items: Iterable[StoredRow | DocumentRows]) -> Iterator[DocumentRows]:
    rows: dict[int, StoredRow] = {}
    owner = None
    for item in items:
        if rows and (isinstance(item, DocumentRows) or (item.doc_id, item.source) != owner or item.index in rows):
            yield DocumentRows(list(rows.values()))
            rows = {}
        if isinstance(item, DocumentRows):
            yield item
        else:
            rows[item.index], owner = item, (item.doc_id, item.source)
    if rows:
        yield DocumentRows(list(rows.values()))


def parse_line(line: bytes) -> StoredRow | DocumentRows:
    try:
        record = orjson.loads(line)
    except orjson.JSONDecodeError:
        record = _loosely(line)
    return _parse(record)


def _parse(record: Any) -> StoredRow | DocumentRows:
    return parse_document(record) if is_document_line(record) else parse_row(record)


def _loosely(line: bytes) -> object:
    """Parses a line that orjson refused. Other programs may add a byte-order mark or half a surrogate pair."""
    try:
        return json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        raise NotARow(_why_not_json(line.strip())) from None


def open_rows(path: Path) -> AbstractContextManager[BinaryIO | BufferedIOBase]:
    if path == STDIN:
        return nullcontext(sys.stdin.buffer)
    return gzip.open(path) if path.suffix == ".gz" else path.open("rb", MB)


def _items(path: Path) -> Iterator[StoredRow | DocumentRows]:
    name, number = "stdin" if path == STDIN else path, 0
    try:
        with open_rows(path) as lines:
            for number, line in enumerate(lines, 1):  # noqa: B007 - the handlers below name it
                if line.strip():
                    yield parse_line(line)
    except NotARow as error:
        raise InputError(f"{name}, line {number} {error}.") from None
    except (EOFError, zlib.error):
        raise InputError(f"{name}, line {number + 1} is cut off or damaged. Label the documents again.") from None
    except OSError as error:
        raise InputError(f"{name} cannot be read: {reason(error)}.") from error


def is_parquet(path: Path) -> bool:
    if os.path.isfile(path) and path != STDIN:  # noqa: PTH113 - unlike Path.is_file, it never raises
        with suppress(OSError), path.open("rb") as stream:  # reading it will say why
            return stream.read(len(PARQUET_MARK)) == PARQUET_MARK
    return False


def _parquet_items(path: Path) -> Iterator[StoredRow | DocumentRows]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    number = 0
    try:
        with path.open("rb") as stream:
            for batch in pq.ParquetFile(stream, pre_buffer=False).iter_batches(PARQUET_ROWS, use_threads=False):
                for record in batch.to_pylist():
                    number += 1
                    yield _parse(record)
    except NotARow as error:
        raise InputError(f"{path}, row {number} {error}.") from None
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{path} is a Parquet file that is damaged or cut off: {first_line(error)}") from error


def _why_not_json(line: bytes) -> str:
    if line.startswith(PARQUET_MARK):
        return "opens a Parquet file, which cannot be piped or gzipped; give the file itself by name"
    if line == b"{":
        return "opens a row that spans several lines; rows are one to a line, as `jq -c` writes them"
    if line.startswith(b"{"):
        return "is cut off or damaged: it is not a whole JSON object in UTF-8"
    return "is not JSON in UTF-8; rows are what `rrl label` writes, so label documents first"
