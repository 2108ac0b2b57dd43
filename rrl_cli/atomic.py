"""Writes that count only once they have finished."""

from __future__ import annotations

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from rrl_cli.errors import OutputError

PARTIAL = ".rrl-partial"


def _beside(path: Path) -> Path:
    return path.with_name(f".{secrets.token_hex(6)}{PARTIAL}")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns the system's errors into one that names `path`."""
    try:
        yield
    except OSError as error:
        raise OutputError(f"Cannot write {path}: {error.strerror or error}.") from error


@contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """A binary stream whose content appears at `path` if the block ends well, and not otherwise."""
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = _beside(path)
        try:
            with partial.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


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
    """An empty folder that takes the place of `path` if the block ends well."""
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
