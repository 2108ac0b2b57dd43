"""The one rule for a file that is in the way: rrl replaces only what it wrote itself and nobody has edited since.

Anyone else's file is refused, before the work starts (`is_foreign`). One of rrl's that holds something which the new
one lacks is copied aside, at the moment of replacing it (`make_room`). What rrl wrote is known by its hash, which a run
folder keeps in its receipts, and the cache for every other file. So a lost record costs a needless copy, and no more.
"""

from __future__ import annotations

import hashlib
import json
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import NamedTuple

from rrl_cli.core.atomic import atomic_file, explained, write_text
from rrl_cli.core.cache import cache_folder
from rrl_cli.core.errors import OutputError, UsageError
from rrl_cli.readers.formats import holds_rows
from rrl_cli.readers.own_exports import is_export


@dataclass(frozen=True, slots=True)
class Contents:
    """What rrl put in a file. `failed` has each input that is not all there, with a hash that tells how it failed.

    `sheets` has the places of the screening sheets that a table's decisions came from.
    """

    labelled: bool = False
    failed: dict[str, str] = field(default_factory=dict)
    sheets: list[str] = field(default_factory=list)


class Loss(StrEnum):
    """Why a file is worth a copy. Each continues a sentence that opens with the file."""

    EDITS = "has been edited, or rrl has no record of writing it"
    LABELS = "held labelled rows"
    ROWS = "may have held rows of an input that has now failed"
    OTHER = "held the rows of a different file of that name"


class Copy(NamedTuple):
    path: Path
    loss: Loss


def is_foreign(path: Path) -> bool:
    """Whether a file is there that rrl did not write. An empty one holds nobody's work."""
    return _holds_something(path) and not (holds_rows(path) or is_export(path) or recall(hash_of(path)))


def refuse_foreign(path: Path) -> None:
    with explained(path):
        if is_foreign(path):
            raise UsageError(f"-o {path} would overwrite a file that rrl did not write. Choose another name.")


def make_room(
    path: Path,
    new_hash: str,
    new: Contents,
    record: Callable[[str], Contents | None],
    name: Callable[[Loss], str],
    known: Loss | None = None,
) -> Copy | None:
    """Copies `path` aside if replacing it would lose anything.

    `record` gives what rrl wrote, if it wrote a file with that hash. `name` gives the start of the copy's name.
    `known` is a loss that the caller has found.
    """
    if not _holds_something(path) or (old_hash := hash_of(path)) == new_hash:
        return None
    if (loss := _loss(record(old_hash), new) or known) is None:
        return None
    stem = f"{name(loss)}-{old_hash[:12]}"
    names = (path.with_name(f"{stem}{'~' * taken}.bak") for taken in count())  # a copy may have been edited too
    copy = next(own for own in names if not own.exists() or hash_of(own) == old_hash)
    with path.open("rb") as old, atomic_file(copy, like=path) as stream:
        shutil.copyfileobj(old, stream)
    return Copy(copy, loss)


def _loss(old: Contents | None, new: Contents) -> Loss | None:
    if old is None:
        return Loss.EDITS
    if old.labelled and not new.labelled:
        return Loss.LABELS
    return None if new.failed.items() <= old.failed.items() else Loss.ROWS


def remember(file_hash: str, contents: Contents) -> None:
    """Records in the cache that rrl wrote a file with this hash."""
    with suppress(OutputError):
        write_text(_record(file_hash), json.dumps(asdict(contents)))


def recall(file_hash: str) -> Contents | None:
    with suppress(OSError, ValueError, TypeError):
        return Contents(**json.loads(_record(file_hash).read_bytes()))
    return None


def hash_of(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _record(file_hash: str) -> Path:
    return cache_folder() / "written" / file_hash


def _holds_something(path: Path) -> bool:
    return os.path.isfile(path) and path.stat().st_size > 0  # noqa: PTH113 - unlike Path.is_file, it never raises
