"""Which file of a run folder holds each input's rows.

It is the input's name and `.jsonl`. But macOS and Windows take names that differ only in case for one, so on every
system the later of two such inputs gets a part of its name's hash as well. A folder can then be copied anywhere.
"""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Collection, Iterable
from pathlib import Path

from rrl_cli.core.errors import InputError
from rrl_cli.core.file_names import from_stored
from rrl_cli.pipeline.receipts import name_hash
from rrl_cli.pipeline.replacing import is_foreign

LONGEST_NAME = 255  # bytes, on every common file system


def assign(folder: Path, names: Iterable[str], known: Collection[str]) -> dict[str, Path]:
    """A file for each of `names`. Those that are `known` from earlier runs keep the file that they have."""
    files = {name: _apart(folder, name) if _apart_exists(folder, name) else _usual(folder, name) for name in known}
    taken = set(map(folded, files.values()))
    for name in names:
        if name not in files:
            clashes = folded(_usual(folder, name)) in taken or _apart_exists(folder, name)
            files[name] = _apart(folder, name) if clashes else _usual(folder, name)
            taken.add(folded(files[name]))
    return files


def check_free(target: Path, ours: bool) -> None:
    if len(os.fsencode(target.name)) > LONGEST_NAME:
        raise InputError("has a name too long to add .jsonl to; shorten it")
    if target.is_dir() or (not ours and is_foreign(target)):
        raise InputError(f"would overwrite {target}, which rrl did not write; move that file away")
    if not (nearest := next(parent for parent in target.parents if parent.exists())).is_dir():
        raise InputError(f"needs a folder where the file {nearest} is; rename the input's folder")


def _usual(folder: Path, name: str) -> Path:
    return folder / from_stored(f"{name}.jsonl")


def _apart(folder: Path, name: str) -> Path:
    return _usual(folder, f"{name}~{name_hash(name)[:8]}")


def _apart_exists(folder: Path, name: str) -> bool:
    return os.path.isfile(_apart(folder, name))  # noqa: PTH113 - unlike Path.is_file, it never raises


def folded(name: str | Path) -> str:
    """A name as macOS compares it: ignoring case, and how an accent is encoded."""
    return unicodedata.normalize("NFD", os.fsencode(from_stored(str(name))).decode(errors="replace").casefold())
