"""What a run folder remembers of each input that it holds rows for."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from rrl_cli.core.atomic import write_text
from rrl_cli.core.file_names import from_stored, to_stored
from rrl_cli.readers.inputs import RUN_STATE


@dataclass(frozen=True, slots=True)
class Receipt:
    """Records how one input's rows were made. `place` is its path from the run folder, so both can move together.

    `models` has the tag of the model that each kind of document got. `whole` is false if any record failed.
    `rows` has the hash of their file as rrl wrote it, and while that file is being replaced, those of both.
    """

    name: str
    place: str
    sha256: str
    settings: dict[str, Any]
    models: dict[str, str]
    whole: bool
    rows: list[str] = field(default_factory=list)

    @property
    def labelled(self) -> bool:
        return self.settings.get("command") == "label"


@dataclass(frozen=True, slots=True)
class Receipts:
    """A run folder's receipts. Each is a file of its own, so that writing one cannot damage the others.

    Beside the receipt of an input that has failed since, a second file holds the name of its stale rows.
    """

    run: Path

    @property
    def folder(self) -> Path:
        return self.run / RUN_STATE / "receipts"

    def __iter__(self) -> Iterator[Receipt]:
        return filter(None, map(_read, self.folder.glob("*.json")))

    def get(self, name: str) -> Receipt | None:
        return _read(self._path(name, ".json"))

    def put(self, receipt: Receipt) -> None:
        write_text(self._path(receipt.name, ".json"), json.dumps(asdict(receipt)) + "\n")

    def remove(self, name: str) -> None:
        self._path(name, ".json").unlink(missing_ok=True)

    def mark_stale(self, name: str, rows: Path) -> None:
        write_text(self._path(name, ".stale"), json.dumps(to_stored(rows.relative_to(self.run).as_posix())) + "\n")

    def mark_fresh(self, name: str) -> None:
        self._path(name, ".stale").unlink(missing_ok=True)

    def stale_rows(self) -> Iterator[Path]:
        for mark in self.folder.glob("*.stale"):
            with suppress(OSError, ValueError):
                yield self.run / from_stored(str(json.loads(mark.read_bytes())))

    def _path(self, name: str, suffix: str) -> Path:
        return self.folder / f"{name_hash(name)}{suffix}"


def name_hash(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:32]


def _read(path: Path) -> Receipt | None:
    """Reads a receipt. One that is missing or damaged gives None, which only means that its input is done again."""
    try:
        values = json.loads(path.read_bytes())
        return Receipt(**{own.name: values[own.name] for own in fields(Receipt) if own.name in values})
    except (FileNotFoundError, ValueError, TypeError):
        return None
