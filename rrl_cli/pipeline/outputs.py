"""Where rows go when they all go to one place: stdout, or a file that appears only when whole."""

from __future__ import annotations

import errno
import gzip
import hashlib
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Protocol

from rrl_cli.core.atomic import NAME_PART, atomic_file, discard_output
from rrl_cli.core.errors import OutputError, UsageError, reason, warn
from rrl_cli.pipeline.replacing import Contents, hash_of, make_room, recall, refuse_foreign, remember
from rrl_cli.readers.inputs import Found, Input, find_inputs


@dataclass(slots=True)
class Outcome:
    """The result of writing one input. Its fields are filled in as the rows are written."""

    models: dict[str, str] = field(default_factory=dict)
    digest: str = ""
    broken_records: int = 0
    failed: bool = False
    written: bool = False


class Output(Protocol):
    def find(self, paths: Iterable[str | Path]) -> Found:
        """The inputs, without anything that is this output."""

    def is_done(self, item: Input) -> bool:
        """Whether an earlier run has already written the input's rows."""

    def writing(self, item: Input, outcome: Outcome) -> AbstractContextManager[Callable[[bytes], object]]:
        """A block in which one input's rows are written, by the function that it is given."""

    def failed(self, item: Input, error: str) -> None:
        """Records that an input, or one of its records, could not be read."""

    def earlier_rows(self, item: Input, outcome: Outcome) -> Path | None:
        """The file that still holds a failed input's rows from an earlier run, or None."""


@dataclass(slots=True)
class OneStream:
    """An output that writes all rows to one stream. `path` is the file that it will become, or None for stdout."""

    stream: IO[bytes] | gzip.GzipFile
    path: Path | None = None
    contents: Contents = field(default_factory=Contents)

    def find(self, paths: Iterable[str | Path]) -> Found:
        found = find_inputs(paths)
        own = _identity(self.path or sys.stdout)
        for item in [item for item in found.inputs if own and _identity(item.path or sys.stdin) == own]:
            if self.path and self.path.stat().st_size:
                raise UsageError(f"-o {self.path} would overwrite the input {item.source}. Choose another name.")
            found.inputs.remove(item)  # as after `rrl label cases/ > cases/rows.jsonl`
        if self.path:
            refuse_foreign(self.path)
        return found

    def is_done(self, item: Input) -> bool:
        return False

    @contextmanager
    def writing(self, item: Input, outcome: Outcome) -> Iterator[Callable[[bytes], object]]:
        def write(chunk: bytes) -> None:
            self.stream.write(chunk)
            outcome.written = True
            if self.path is None:
                self.stream.flush()

        yield write

    def failed(self, item: Input, error: str) -> None:
        self.contents.failed.setdefault(item.source, hashlib.sha256(error.encode(errors="replace")).hexdigest())

    def earlier_rows(self, item: Input, outcome: Outcome) -> Path | None:
        return None


@contextmanager
def to_stdout() -> Iterator[OneStream]:
    """Yields stdout as an output. A closed pipe raises `BrokenPipeError`, and any other failure `OutputError`."""
    try:
        yield OneStream(sys.stdout.buffer)
    except OSError as error:
        discard_output(sys.stdout)
        if isinstance(error, BrokenPipeError) or (error.errno == errno.EINVAL and sys.platform == "win32"):
            raise BrokenPipeError from error
        raise OutputError(f"Cannot write to stdout: {reason(error)}.") from error


@contextmanager
def to_file(path: Path, labelled: bool = False) -> Iterator[OneStream]:
    """Yields a file as an output, under the rule in `replacing`. `labelled` says that it is to hold labelled rows."""
    contents = Contents(labelled)

    def when_whole(finished: Path) -> None:
        new_hash = hash_of(finished)
        if copy := make_room(path, new_hash, contents, recall, lambda loss: path.name[:NAME_PART]):
            warn(f"{path} {copy.loss}, so it is kept as {copy.path}.")
        remember(new_hash, contents)

    with atomic_file(path, when_whole=when_whole) as stream:
        if path.suffix.lower() != ".gz":
            yield OneStream(stream, path, contents)
            return
        with gzip.GzipFile(filename="", mode="wb", compresslevel=6, fileobj=stream, mtime=0) as packed:
            yield OneStream(packed, path, contents)


def _identity(file: Path | IO[str]) -> tuple[int, int] | None:
    """The device and inode of an ordinary file, or None for anything else."""
    try:
        status = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
