"""What a run folder remembers of each input that it holds rows for."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from rrl_cli.atomic import write_text


@dataclass(frozen=True, slots=True)
class Receipt:
    """`place` is relative to the run folder, so that the two can move together.

    `models` has the tag of the model that each kind of document got. `whole` is false if any record failed.
    """

    name: str
    place: str
    sha256: str
    settings: dict[str, Any]
    models: dict[str, str]
    whole: bool


@dataclass(frozen=True, slots=True)
class Receipts:
    """A small file each, so that recording one input never puts the others at risk."""

    folder: Path

    def __iter__(self) -> Iterator[Receipt]:
        return filter(None, map(_read, self.folder.glob("*.json")))

    def get(self, name: str) -> Receipt | None:
        return _read(self._path(name))

    def put(self, receipt: Receipt) -> None:
        write_text(self._path(receipt.name), json.dumps(asdict(receipt)) + "\n")

    def remove(self, name: str) -> None:
        self._path(name).unlink(missing_ok=True)

    def _path(self, name: str) -> Path:
        return self.folder / f"{hashlib.sha256(name.encode()).hexdigest()[:32]}.json"


def _read(path: Path) -> Receipt | None:
    """One that is missing or damaged only means that its input is done again."""
    try:
        values = json.loads(path.read_bytes())
        return Receipt(*(values[field.name] for field in fields(Receipt)))
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return None
