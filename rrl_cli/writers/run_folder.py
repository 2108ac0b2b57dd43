"""A JSONL file per input, in a folder that a later run carries on with.

A receipt is removed before its rows are replaced, and written after. So wherever a run is stopped, a receipt
vouches only for rows that match it.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from rrl_cli.atomic import atomic_file, explained, remove_partials, write_text
from rrl_cli.errors import InputError, OutputError, UsageError
from rrl_cli.readers.formats import holds_rows
from rrl_cli.readers.inputs import RUN_FAILURES, RUN_STATE, Found, Input, find_inputs
from rrl_cli.readers.source import Limits
from rrl_cli.writers.outputs import Outcome, Output
from rrl_cli.writers.receipts import Receipt, Receipts

FORMAT = 1
LONGEST_NAME = 255  # bytes, on every common file system
CONFIRMED = re.compile(rb'"confirmed"\s*:\s*true')


class RunFolder:
    """`tag_of` gives the tag of the model that a kind of document gets in this run."""

    def __init__(self, path: Path, settings: dict[str, Any], tag_of: Callable[[str], str], limits: Limits) -> None:
        self._path, self._settings, self._tag_of, self._limits = path, settings, tag_of, limits
        self._real = path.resolve()
        self._receipts = Receipts(path / RUN_STATE / "receipts")
        self._digests: dict[str, str] = {}
        self._failures: list[dict[str, str]] = []

    def find(self, paths: Iterable[str | Path]) -> Found:
        """A file that still exists keeps its name, so that another of the same name cannot displace its rows."""
        names = {Path(os.path.normpath(self._real / receipt.place)): receipt.name for receipt in self._receipts}
        found = find_inputs(paths, {place: name for place, name in names.items() if os.path.lexists(place)})
        if any(item.path is None for item in found.inputs):
            raise UsageError("A run folder needs files to read, not stdin. Give -o a name that ends in .jsonl.")
        own = (self._path, self._path / RUN_STATE, self._receipts.folder)
        for folder in {*own, *(self._target(item).parent for item in found.inputs)}:
            remove_partials(folder)
        return found

    def is_done(self, item: Input) -> bool:
        digest = self._digests[item.name] = self._digest(item.place)
        receipt = self._receipts.get(item.name)
        if receipt is None or not (receipt.whole and digest and _ends_in_a_line(self._target(item))):
            return False
        same_models = all(self._tag_of(kind) == tag for kind, tag in receipt.models.items())
        return (receipt.sha256, receipt.settings) == (digest, self._settings) and same_models

    def write(self, item: Input, chunks: Iterable[bytes], outcome: Outcome) -> None:
        target, digest = self._target(item), self._digests[item.name]
        _check_free(target, ours=self._receipts.get(item.name) is not None)
        if digest:  # otherwise the input is out of reach, perhaps only for now, and its old rows stay
            _keep_corrections(target)
            self._receipts.remove(item.name)
            target.unlink(missing_ok=True)
        chunks = iter(chunks)
        if (first := next(chunks, None)) is None:
            return
        with atomic_file(target) as stream:
            stream.write(first)
            stream.writelines(chunks)
        outcome.written = True
        place, whole = _relative(item.place, self._real), not outcome.failed
        self._receipts.put(Receipt(item.name, place, digest, self._settings, outcome.models, whole))

    def failed(self, item: Input, error: str) -> None:
        self._failures.append({"source": item.source, "doc_id": item.name, "error": error})

    @property
    def failures(self) -> list[dict[str, str]]:
        """In the order of the inputs, whatever the order in which they finished."""
        places = {name: place for place, name in enumerate(self._digests)}
        return sorted(self._failures, key=lambda failure: places[failure["doc_id"]])

    def _target(self, item: Input) -> Path:
        return self._path / f"{item.name}.jsonl"

    def _digest(self, path: Path) -> str:
        """Empty for a file that cannot be read; reading it will say why."""
        with suppress(OSError, InputError):
            self._limits.check_file(path.stat().st_size)
            if path.is_file():
                with path.open("rb") as stream:
                    return hashlib.file_digest(stream, "sha256").hexdigest()
        return ""


@contextmanager
def to_run_folder(
    path: Path, settings: dict[str, Any], tag_of: Callable[[str], str], limits: Limits
) -> Iterator[Output]:
    with explained(path), _locked(path):
        _check_format(path / RUN_STATE / "run.json")
        folder = RunFolder(path, settings, tag_of, limits)
        try:
            yield folder
        except BaseException:
            if folder.failures:
                with suppress(OutputError):  # the first error is the one to report
                    _list_failures(path, folder.failures)
            raise
        _list_failures(path, folder.failures)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The system frees the lock when its process ends, however that happens."""
    state = path / RUN_STATE
    if path.exists() and not path.is_dir():
        raise UsageError(f"-o {path} is a file, not a run folder. For one file, give a name that ends in .jsonl.")
    if (path / RUN_FAILURES).exists() and not state.is_dir():
        raise UsageError(f"A run in {path} would overwrite its {RUN_FAILURES}. Choose another folder.")
    state.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(state / "lock").acquire(blocking=False)
    except Timeout as error:
        raise OutputError(f"Another run is writing to {path}. Wait for it to end, or choose another folder.") from error
    with lock:
        yield


def _check_format(marker: Path) -> None:
    if not marker.exists():
        write_text(marker, json.dumps({"format": FORMAT}) + "\n")
    try:
        newer = json.loads(marker.read_bytes())["format"] > FORMAT
    except (ValueError, KeyError, TypeError) as error:
        raise OutputError(f"{marker} is damaged. Delete it, and run the same command again.") from error
    if newer:
        raise OutputError(f"{marker.parent.parent} is from a newer rrl. Upgrade, or choose another folder.")


def _list_failures(path: Path, failures: list[dict[str, str]]) -> None:
    write_text(path / RUN_FAILURES, json.dumps(failures, indent=2) + "\n")


def _check_free(target: Path, ours: bool) -> None:
    if len(os.fsencode(target.name)) > LONGEST_NAME:
        raise InputError("has a name too long to add .jsonl to; shorten it")
    if target.is_dir() or (target.exists() and not ours and not holds_rows(target)):
        raise InputError(f"would overwrite {target}, which rrl did not write; move that file away")


def _keep_corrections(target: Path) -> None:
    """An upgrade can change a shipped model, and so replace rows that a person has worked on."""
    if target.is_file() and CONFIRMED.search(rows := target.read_bytes()):
        with atomic_file(target.with_name(f"corrected-{hashlib.sha256(rows).hexdigest()[:12]}.bak")) as copy:
            copy.write(rows)


def _ends_in_a_line(path: Path) -> bool:
    """Rows that a person corrected in place still count as done. A file that was cut short does not."""
    with suppress(OSError), path.open("rb") as stream:
        stream.seek(-1, os.SEEK_END)
        return stream.read() == b"\n"
    return False


def _relative(place: Path, folder: Path) -> str:
    return Path(os.path.relpath(place, folder) if place.drive == folder.drive else place).as_posix()
