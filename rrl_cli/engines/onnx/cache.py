"""Where built graphs are kept. Any of it can be deleted at any time that rrl is not running."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from rrl_cli.core.atomic import explained, write_text
from rrl_cli.core.cache import cache_folder
from rrl_cli.core.errors import OutputError, warn
from rrl_cli.core.settings import Pretrained
from rrl_cli.engines.engine import Blueprint

VERSION = 2  # raise it when the same model would get other graphs, which tests/engines/test_cache.py notices
KEPT = 12
CHECKSUMS = "checksums.json"  # written last, so an entry without it is one whose build was stopped
CHUNK = 1 << 20
ADVICE = "Set RRL_CACHE to a folder with room, or add --engine torch, which needs no cache."


@contextmanager
def entry(blueprint: Blueprint, int8: bool) -> Iterator[Path]:
    """The folder for these graphs, which may not exist yet. No other process touches it during the block."""
    folder = cache_folder() / "graphs" / _key(blueprint, int8)
    with _advised(folder.parent):
        folder.parent.mkdir(parents=True, exist_ok=True)
        held = _lock(folder).acquire()
    with held:
        with suppress(OSError):
            os.utime(folder)
        yield folder


def is_sound(folder: Path) -> bool:
    """Whether a cache entry is complete and matches its checksums. A damaged weight would load, and mislabel."""
    if not (folder / CHECKSUMS).exists():
        return False
    with suppress(OSError, ValueError):
        if json.loads((folder / CHECKSUMS).read_bytes()) == _checksums(folder):
            return True
    warn(f"The cached graphs in {folder} are damaged, so they are being built again.")
    return False


@contextmanager
def filling(folder: Path) -> Iterator[None]:
    """Empties an entry for the block to write, and then records its checksums. Old entries are evicted first."""
    with _advised(folder):
        shutil.rmtree(folder, ignore_errors=True)
        _evict(folder.parent)
        folder.mkdir()
        try:
            yield
            write_text(folder / CHECKSUMS, json.dumps(_checksums(folder)))
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise


def _evict(root: Path) -> None:
    """Deletes unfinished entries and the least recently used. A locked one is in use, and stays."""
    used = {}
    for folder in filter(Path.is_dir, root.iterdir()):
        with suppress(FileNotFoundError):
            used[folder] = folder.stat().st_mtime
    for place, folder in enumerate(sorted(used, key=used.__getitem__, reverse=True), 1):
        with suppress(OSError), _lock(folder).acquire(blocking=False):
            if place >= KEPT or not (folder / CHECKSUMS).exists():
                shutil.rmtree(folder)


def _lock(folder: Path) -> FileLock:
    return FileLock(folder.with_name(f"{folder.name}.lock"))


@contextmanager
def _advised(path: Path) -> Iterator[None]:
    try:
        with explained(path):
            yield
    except OutputError as error:
        raise OutputError(f"{error} {ADVICE}") from error


def _checksums(folder: Path) -> dict[str, int]:
    files = (path for path in folder.iterdir() if path.name != CHECKSUMS and not path.name.startswith("."))
    return {path.name: _checksum(path) for path in files}


def _checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as stream:
        while data := stream.read(CHUNK):
            total = zlib.crc32(data, total)
    return total


def _key(blueprint: Blueprint, int8: bool) -> str:
    loaded = None if blueprint.network.light else blueprint.network.backbone, blueprint.embedder
    pretrained = [(model, stamps(model)) for model in loaded if model]
    hashed = hashlib.sha256(repr((VERSION, blueprint.network, blueprint.names, pretrained, int8)).encode())
    for name, value in (*sorted(blueprint.weights.items()), *sorted(blueprint.space_weights.items())):
        hashed.update(name.encode() + value.tobytes())
    return hashed.hexdigest()[:24]


def stamps(model: Pretrained) -> list[tuple[str, int]]:
    """A hub model is pinned, but a folder's files can change."""
    files = [] if model.revision else sorted(filter(Path.is_file, Path(model.id).rglob("*")))
    return [(file.name, file.stat().st_mtime_ns) for file in files]
