"""Converts file names to and from text that is the same in every locale. Python decodes names by the locale."""

from __future__ import annotations

import os
from pathlib import Path


def printable(name: str | Path) -> str:
    """A file name as valid UTF-8 text, for rows and messages. Bytes that are not UTF-8 become escapes."""
    return os.fsencode(name.as_posix() if isinstance(name, Path) else name).decode(errors="backslashreplace")


def to_stored(name: str) -> str:
    """A file name as a UTF-8 locale would decode it, for storing. `from_stored` reverses it exactly."""
    return os.fsencode(name).decode(errors="surrogateescape")


def from_stored(text: str) -> str:
    """A name from `to_stored`, as this locale decodes it, so that the file can be opened."""
    return os.fsdecode(text.encode(errors="surrogateescape"))
