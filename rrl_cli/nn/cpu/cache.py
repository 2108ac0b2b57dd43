"""Where built graphs are kept. Any of it can be deleted at any time that rrl is not running."""

from __future__ import annotations

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from rrl_cli.atomic import PARTIAL, atomic_folder
from rrl_cli.errors import OutputError
from rrl_cli.nn.backend import Parts
from rrl_cli.settings import Pretrained

KEPT = 12
ADVICE = "Set RRL_CACHE to a folder with room, or add --engine torch, which needs no cache."


@contextmanager
def entry(parts: Parts, int8: bool) -> Iterator[Path]:
    """The folder for these graphs, which may not exist yet. No other process touches the cache during the block."""
    root = Path(os.environ.get("RRL_CACHE") or user_cache_path("rrl")) / "graphs"
    try:
        root.mkdir(parents=True, exist_ok=True)
        lock = FileLock(root / "lock").acquire()
    except OSError as error:
        raise OutputError(f"Cannot write {root}: {error.strerror or error}. {ADVICE}") from error
    with lock:
        folder = root / _key(parts, int8)
        with suppress(OSError):
            os.utime(folder)
        yield folder


@contextmanager
def filling(folder: Path) -> Iterator[Path]:
    """Makes room first, by dropping what killed builds left and the entries that were used longest ago."""
    others = sorted(filter(Path.is_dir, folder.parent.iterdir()), key=lambda path: -path.stat().st_mtime)
    for place, other in enumerate(others, 1):
        if place >= KEPT or other.name.endswith(PARTIAL):
            shutil.rmtree(other, ignore_errors=True)
    try:
        with atomic_folder(folder) as partial:
            yield partial
    except OutputError as error:
        raise OutputError(f"{error} {ADVICE}") from error


def _key(parts: Parts, int8: bool) -> str:
    """Changes with the model, and with the code that turns it into graphs."""
    pretrained = [(model, _stamps(model)) for model in (parts.network.backbone, parts.embedder) if model]
    hashed = hashlib.sha256(repr((parts.network, parts.names, pretrained, int8)).encode())
    for name, value in (*sorted(parts.weights.items()), *sorted(parts.space_weights.items())):
        hashed.update(name.encode() + value.tobytes())
    for module in sorted(Path(__file__).parent.parent.rglob("*.py")):
        hashed.update(module.read_bytes())
    return hashed.hexdigest()[:24]


def _stamps(model: Pretrained) -> list[tuple[str, int]]:
    """A hub model is pinned, but a folder's files can change."""
    files = [] if model.revision else sorted(filter(Path.is_file, Path(model.id).rglob("*")))
    return [(file.name, file.stat().st_mtime_ns) for file in files]
