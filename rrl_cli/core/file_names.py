"""File names as text that means the same in every locale. Python spells a name's bytes by the locale's encoding."""

from __future__ import annotations

import os
from pathlib import Path


def printable(name: str | Path) -> str:
    """File names need not be valid UTF-8, but rows must."""
    return os.fsencode(name.as_posix() if isinstance(name, Path) else name).decode(errors="backslashreplace")


def to_stored(name: str) -> str:
    """As a UTF-8 locale spells it, which loses nothing."""
    return os.fsencode(name).decode(errors="surrogateescape")


def from_stored(text: str) -> str:
    """As this locale spells it."""
    return os.fsdecode(text.encode(errors="surrogateescape"))
