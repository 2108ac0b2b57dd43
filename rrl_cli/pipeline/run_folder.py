"""A JSONL file per input, in a folder that a later run carries on with.

Rows are replaced only once the new ones are whole. Their receipt is removed just before, and written after. So
wherever a run is stopped, a receipt vouches only for rows that match it.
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

from rrl_cli.core.atomic import atomic_file, explained, remove_partials, write_text
from rrl_cli.core.errors import InputError, OutputError, UsageError, warn
from rrl_cli.core.file_names import from_stored, printable, to_stored
from rrl_cli.pipeline import row_files
from rrl_cli.pipeline.outputs import Outcome, Output
from rrl_cli.pipeline.receipts import KEYS, Receipt, Receipts
from rrl_cli.pipeline.wording import some_of
from rrl_cli.readers.formats import holds_rows
from rrl_cli.readers.inputs import RUN_FAILURES, RUN_STATE, Found, Input, find_inputs
from rrl_cli.readers.opening import digest_of
from rrl_cli.readers.source import Limits

FORMAT = 1
CONFIRMED = re.compile(rb'"confirmed"\s*:\s*true')


class RunFolder:
    """An output with a file for each input. `tag_of` gives this run's model tag for a kind of document."""

    def __init__(self, path: Path, settings: dict[str, Any], tag_of: Callable[[str], str], limits: Limits) -> None:
        self._path, self._settings, self._tag_of, self._limits = path, settings, tag_of, limits
        self._real = path.resolve()
        self._receipts = Receipts(path)
        self._targets: dict[str, Path] = {}
        self._copies: dict[str, Path] = {}
        self._failures: dict[str, list[dict[str, str]]] = {}
        self._older: set[str] = set()

    def find(self, paths: Iterable[str | Path]) -> Found:
        """Finds the inputs, and assigns each a file.

        One from an earlier run keeps its name, even if a newcomer shares it.
        """
        receipts = list(self._receipts)
        names = {Path(os.path.normpath(self._real / from_stored(r.place))): r.name for r in receipts}
        found = find_inputs(paths, {place: name for place, name in names.items() if os.path.lexists(place)})
        if any(item.path is None for item in found.inputs):
            raise UsageError("A run folder needs files to read, not stdin. Give -o a name that ends in .jsonl.")
        known = {receipt.name for receipt in receipts}
        for name in set(row_files.overwritten(self._path, known)):
            self._receipts.remove(name)
            known.remove(name)
        self._older = known.intersection(receipt.name for receipt in receipts if receipt.keys != KEYS)
        self._targets = row_files.assign(self._path, (item.name for item in found.inputs), known)
        self._failures = {item.name: [] for item in found.inputs}
        own = (self._path, self._path / RUN_STATE, self._receipts.folder)
        for folder in {*own, *(self._targets[item.name].parent for item in found.inputs)}:
            remove_partials(folder)
        return found

    def is_done(self, item: Input) -> bool:
        receipt = self._receipts.get(item.name)
        if receipt is None or not (receipt.whole and _ends_in_a_line(self._targets[item.name])):
            return False
        same_models = all(self._tag_of(kind) == tag for kind, tag in receipt.models.items())
        if done := receipt.settings == self._settings and same_models and self._holds(item, receipt.sha256):
            self._receipts.mark_fresh(item.name)
        return done

    def write(self, item: Input, chunks: Iterable[bytes], outcome: Outcome) -> None:
        target, earlier = self._targets[item.name], self._receipts.get(item.name)
        row_files.check_free(target, ours=earlier is not None)
        chunks = iter(chunks)
        if (first := next(chunks, None)) is None:
            return
        with atomic_file(target) as stream:
            stream.write(first)
            stream.writelines(chunks)
            if target.is_file():
                self._keep_copy(item, outcome, earlier)
            self._receipts.remove(item.name)
        outcome.written = True
        self._older.discard(item.name)
        self._receipts.mark_fresh(item.name)
        place, whole = to_stored(_relative(item.place, self._real)), not outcome.failed
        self._receipts.put(Receipt(item.name, place, outcome.digest, self._settings, outcome.models, whole))

    def failed(self, item: Input, error: str) -> None:
        self._failures[item.name].append({"source": item.source, "doc_id": item.name, "error": error})

    def earlier_rows(self, item: Input, outcome: Outcome) -> Path | None:
        kept, target = self._copies.get(item.name), self._targets[item.name]
        if not outcome.written and os.path.isfile(target) and (self._receipts.get(item.name) or holds_rows(target)):  # noqa: PTH113
            self._receipts.mark_stale(item.name, kept := target)
        if kept:
            for failure in self._failures[item.name]:
                failure["stale_rows"] = printable(kept.relative_to(self._path))
        return kept

    @property
    def failures(self) -> list[dict[str, str]]:
        """This run's failures, in the order of the inputs, whatever the order in which they finished."""
        return [failure for own in self._failures.values() for failure in own]

    def warn_of_older_rows(self) -> None:
        if older := sorted(self._targets[name] for name in self._older if self._targets[name].is_file()):
            warn(
                f"The rows in {some_of(older)} are from an earlier release, and lack voice, author, citations and "
                "the keys of a case, an outcome and a reference. They still export. To get those keys, give -o a "
                "new folder, or delete such files (with any corrections in them) and run this again."
            )

    def _holds(self, item: Input, digest: str) -> bool:
        """Whether the input's content has this digest.

        It is False for an unreadable file, so that reading it says why.
        """
        with suppress(OSError, InputError):
            self._limits.check_file(item.size)
            if item.is_file:
                with item.place.open("rb") as stream:
                    return digest_of(stream) == digest
        return False

    def _keep_copy(self, item: Input, outcome: Outcome, earlier: Receipt | None) -> None:
        """Backs up the rows about to be replaced, if a person corrected them or the new ones lack some records."""
        target = self._targets[item.name]
        rows = target.read_bytes()
        loses = outcome.failed and (earlier is None or earlier.whole or earlier.sha256 != outcome.digest)
        if (corrected := CONFIRMED.search(rows)) or loses:
            name = f"{'corrected' if corrected else 'stale'}-{hashlib.sha256(rows).hexdigest()[:12]}.bak"
            with atomic_file(target.with_name(name), like=target) as copy:
                copy.write(rows)
            if loses:
                self._copies[item.name] = target.with_name(name)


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
        folder.warn_of_older_rows()


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Locks the run folder for the block. The system frees the lock when the process ends, however it does."""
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


def _ends_in_a_line(path: Path) -> bool:
    """Whether the file ends in a line feed. One that was cut short does not; one corrected in place does."""
    with suppress(OSError), path.open("rb") as stream:
        stream.seek(-1, os.SEEK_END)
        return stream.read() == b"\n"
    return False


def _relative(place: Path, folder: Path) -> str:
    return Path(os.path.relpath(place, folder) if place.drive == folder.drive else place).as_posix()
