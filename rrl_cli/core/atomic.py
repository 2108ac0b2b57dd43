"""Atomic writes: a file or folder appears under its name only once it is complete."""

from __future__ import annotations

import os
import secrets
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, BinaryIO

from rrl_cli.core.errors import OutputError

PARTIAL = ".rrl-partial"
NAME_PART = 55  # characters of a name that another name can open with, and still fit in 255 bytes


def _beside(path: Path) -> Path:
    return path.with_name(f".{secrets.token_hex(6)}{PARTIAL}")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns an `OSError` in the block into an `OutputError` that names `path`."""
    try:
        yield
    except OSError as error:
        raise OutputError(f"Cannot write {path}: {error.strerror or error}.") from error


@contextmanager
def atomic_file(
    path: Path, like: Path | None = None, when_whole: Callable[[Path], None] | None = None
) -> Iterator[BinaryIO]:
    """Yields a binary stream, whose content appears at `path` only if the block raises no exception.

    A link is written through. The file keeps its owner and mode, or takes those of `like`. A pipe or a device cannot
    be replaced, and is written as it is. `when_whole` is given the finished file just before it takes its name.
    """
    with explained(path):
        real = Path(os.path.realpath(path))
        real.parent.mkdir(parents=True, exist_ok=True)
        before = _status(like or path)
        if before and not stat.S_ISREG(before.st_mode):
            with path.open("wb") as stream:
                yield stream
            return
        partial = _beside(real)
        try:
            with open(
                partial, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if before else 0o666)
            ) as stream:
                if before:
                    _take_on(partial, before)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            _put_in_place(partial, real, when_whole)
        finally:
            partial.unlink(missing_ok=True)


def _put_in_place(finished: Path, path: Path, first: Callable[[Path], None] | None) -> None:
    """Windows cannot replace a file that a program has open. The finished one then gets another name."""
    try:
        with explained(path):
            if first:
                first(finished)
            finished.replace(path)
    except OutputError as error:
        kept = finished.rename(path.with_name(f"{path.name[:NAME_PART]}-{secrets.token_hex(6)}.new"))
        raise OutputError(
            f"{error} If a program has it open, close it. The finished file is {kept}: rename it to {path.name}."
        ) from error


def _status(path: Path) -> os.stat_result | None:
    with suppress(FileNotFoundError):
        return path.stat()
    return None


def _take_on(path: Path, status: os.stat_result) -> None:
    """Gives `path` the owner and mode in `status`, as far as the user and the file system allow."""
    for owner in ((-1, status.st_gid), (status.st_uid, -1)) if hasattr(os, "chown") else ():
        with suppress(OSError):
            os.chown(path, *owner)
    with suppress(OSError):
        path.chmod(stat.S_IMODE(status.st_mode))


def discard_output(stream: IO[Any]) -> None:
    """Points a failed standard stream at the null device, or Python would try to flush it again at exit."""
    with suppress(OSError), Path(os.devnull).open("wb") as null:
        os.dup2(null.fileno(), stream.fileno())


def remove_partials(folder: Path) -> None:
    """Removes the files that killed writes left behind. Nothing else may be writing in the folder."""
    for partial in folder.glob(f".*{PARTIAL}"):
        if partial.is_file():
            partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with atomic_file(path) as stream:
        stream.write(text.encode())


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Yields an empty folder, which replaces `path` if the block raises no exception."""
    with explained(path):
        path = path.resolve()
        partial, old = _beside(path), _beside(path)
        partial.mkdir(parents=True)
        try:
            yield partial
            if path.exists():
                path.rename(old)
            partial.rename(path)
        finally:
            if old.exists() and not path.exists():
                old.rename(path)
            shutil.rmtree(partial, ignore_errors=True)
            shutil.rmtree(old, ignore_errors=True)
