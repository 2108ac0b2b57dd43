"""Reading rrl's rows from files, run folders and stdin, a document at a time."""

from __future__ import annotations

import gzip
import json
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from io import BufferedIOBase
from pathlib import Path
from typing import BinaryIO

import orjson

from rrl_cli.core.errors import InputError, reason, warn
from rrl_cli.exports.rows import DocumentRows, NotARow, Row, is_document_line, parse_document, parse_row
from rrl_cli.pipeline.receipts import Receipts
from rrl_cli.readers.source import MB

STDIN = Path("-")
SUFFIXES = (".jsonl", ".jsonl.gz")


def row_files(paths: Iterable[Path]) -> list[Path]:
    """The files that `paths` stand for."""
    files = []
    for path in paths:
        if path != STDIN and not path.exists():
            raise InputError(f"{path} does not exist.")
        found = files_in(path) if path != STDIN and path.is_dir() else [path]
        if not found:
            raise InputError(f"{path} holds no .jsonl files. Label its documents first: rrl label {path} -o run/")
        files += found
    _warn_if_stale([file for file in files if file != STDIN])
    return files


def _warn_if_stale(files: list[Path]) -> None:
    places = {file.absolute(): file for file in files}
    runs = {folder for place in {place.parent for place in places} for folder in (place, *place.parents)}
    if stale := sorted(places[rows] for run in runs for rows in Receipts(run).stale_rows() if rows in places):
        more = f" So are {len(stale) - 1:,} more files." if len(stale) > 1 else ""
        warn(f"{stale[0]} is stale: its input could not be read when it was last labelled.{more}")


def files_in(folder: Path) -> list[Path]:
    """The JSONL files of a run folder, without its bookkeeping, which is under hidden names."""
    return sorted(
        path
        for path in folder.rglob("*.jsonl*")
        if path.name.endswith(SUFFIXES)
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def read_rows(files: Iterable[Path]) -> Iterator[DocumentRows]:
    """Yields each document's rows. A document ends with its file, at a new `doc_id`, or when an `index` repeats."""
    for path in files:
        yield from gather(_items(path))


def gather(items: Iterable[Row | DocumentRows]) -> Iterator[DocumentRows]:
    rows: dict[int, Row] = {}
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


def parse_line(line: bytes) -> Row | DocumentRows:
    try:
        record = orjson.loads(line)
    except orjson.JSONDecodeError:
        record = _loosely(line)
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


def _items(path: Path) -> Iterator[Row | DocumentRows]:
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


def _why_not_json(line: bytes) -> str:
    if line == b"{":
        return "opens a row that spans several lines; rows are one to a line, as `jq -c` writes them"
    if line.startswith(b"{"):
        return "is cut off or damaged: it is not a whole JSON object in UTF-8"
    return "is not JSON in UTF-8; rows are what `rrl label` writes, so label documents first"
