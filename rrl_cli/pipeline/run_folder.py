"""A JSONL file per input, in a folder that a later run carries on with.

Rows are replaced only once the new ones are whole. Wherever a run is stopped, a file of rows has a receipt that says
whose it is, and a receipt says `whole` only if its rows match it or are not there.
"""

from __future__ import annotations

import json
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from rrl_cli.core.atomic import atomic_file, explained, remove_partials, write_text
from rrl_cli.core.errors import InputError, OutputError, UsageError, warn
from rrl_cli.core.file_names import from_stored, printable, to_stored
from rrl_cli.pipeline import row_files
from rrl_cli.pipeline.migration import drop_receipts_that_share_a_file
from rrl_cli.pipeline.outputs import Outcome, Output
from rrl_cli.pipeline.progress import PROGRESS, Progress
from rrl_cli.pipeline.receipts import Receipt, Receipts
from rrl_cli.pipeline.replacing import Contents, Copy, Loss, hash_of, make_room
from rrl_cli.readers.formats import holds_rows
from rrl_cli.readers.inputs import RUN_FAILURES, RUN_STATE, Found, Input, find_inputs
from rrl_cli.readers.source import Limits

FORMAT = 1
NAMED_COPIES = 5
CONFIRMED = re.compile(rb'"confirmed"\s*:\s*true')
TEXT = re.compile(rb'"text": ?"((?>(?:[^"\\]++|\\.)*))"')


class RunFolder:
    """An output with a file for each input. `tag_of` gives this run's model tag for a kind of document."""

    def __init__(self, path: Path, settings: dict[str, Any], tag_of: Callable[[str], str], limits: Limits) -> None:
        self._path, self._settings, self._tag_of, self._limits = path, settings, tag_of, limits
        self._real = path.resolve()
        self._receipts = Receipts(path)
        self._targets: dict[str, Path] = {}
        self._copies: dict[str, Path] = {}
        self._failures: dict[str, list[dict[str, str]]] = {}
        self._awaited: dict[str, str] = {}
        self.copied: list[tuple[Path, Copy]] = []  # each file that was replaced, and its copy

    def find(self, paths: Iterable[str | Path]) -> Found:
        """Finds the inputs, and assigns each a file.

        One from an earlier run keeps its name, even if it is gone and a newcomer shares it.
        """
        receipts = list(self._receipts)
        found = find_inputs(paths, lambda inputs: self._known_names(inputs, receipts))
        if any(item.path is None for item in found.inputs):
            raise UsageError("A run folder needs files to read, not stdin. Give -o a name that ends in .jsonl.")
        self._targets = row_files.assign(self._path, (item.name for item in found.inputs), {r.name for r in receipts})
        if self._settings["command"] != "label" and any(
            r.labelled and self._targets[r.name].exists() for r in receipts
        ):
            raise UsageError(
                f"{self._path} holds labelled rows, and `rrl {self._settings['command']}` writes none. "
                "Choose another folder."
            )
        self._failures = {item.name: [] for item in found.inputs}
        own = (self._path, self._path / RUN_STATE, self._receipts.folder)
        for folder in {*own, *(self._targets[item.name].parent for item in found.inputs)}:
            remove_partials(folder)
        if found.inputs:
            self._start(found.inputs, receipts)
        return found

    def is_done(self, item: Input) -> bool:
        receipt = self._receipts.get(item.name)
        if receipt is None or not (receipt.whole and _ends_in_a_line(self._targets[item.name])):
            return False
        same_models = all(self._tag_of(kind) == tag for kind, tag in receipt.models.items())
        if done := receipt.settings == self._settings and same_models and self._hash(item) == receipt.sha256:
            self._receipts.mark_fresh(item.name)
            del self._awaited[receipt.place]
        return done

    @contextmanager
    def writing(self, item: Input, outcome: Outcome) -> Iterator[Callable[[bytes], object]]:
        target, earlier = self._targets[item.name], self._receipts.get(item.name)
        row_files.check_free(target, ours=earlier is not None)
        final: Receipt | None = None

        def when_whole(finished: Path) -> None:
            nonlocal final
            place, whole, rows = self._stored(item.place), not outcome.failed, [hash_of(finished)]
            receipt = Receipt(item.name, place, outcome.digest, self._settings, outcome.models, whole, rows)
            if target.is_file():
                self._make_room(item, receipt, earlier, finished)
                final = receipt
                receipt = replace(receipt, whole=False, rows=rows + (earlier.rows if earlier else []))
            self._receipts.put(receipt)

        with atomic_file(target, when_whole=when_whole) as stream:
            yield stream.write
        if final:
            self._receipts.put(final)
        outcome.written = True
        self._receipts.mark_fresh(item.name)
        del self._awaited[self._stored(item.place)]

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

    def finish(self) -> None:
        Progress(True, self._awaited).save(self._path)

    def _start(self, inputs: list[Input], receipts: list[Receipt]) -> None:
        """Notes where moved inputs are now, and what is awaited: these inputs, and earlier ones that still exist."""
        places = {item.name: self._stored(item.place) for item in inputs}
        for receipt in receipts:
            if places.get(receipt.name, receipt.place) != receipt.place:
                self._receipts.put(replace(receipt, place=places[receipt.name]))
        earlier = Progress.of(self._path).awaited
        self._awaited = {place: source for place, source in earlier.items() if os.path.isfile(self._absolute(place))}  # noqa: PTH113
        self._awaited |= {places[item.name]: item.source for item in inputs}
        Progress(False, self._awaited).save(self._path)

    def _known_names(self, inputs: list[Input], receipts: list[Receipt]) -> dict[Path, str]:
        """Each earlier input's name, by its place. One has moved if it is gone, and a newcomer is the same file."""
        known = {self._absolute(receipt.place): receipt for receipt in receipts}
        gone: defaultdict[str, defaultdict[str, list[Path]]] = defaultdict(lambda: defaultdict(list))
        for place, receipt in known.items():
            if not os.path.lexists(place):
                gone[place.name][receipt.sha256].append(place)
        for item in inputs:
            if (
                item.place not in known
                and item.place.name in gone
                and (same := gone[item.place.name][self._hash(item)])
            ):
                same.remove(place := min(same, key=lambda place: known[place].name != item.name))
                known[item.place] = known.pop(place)
        return {place: receipt.name for place, receipt in known.items()}

    def _hash(self, item: Input) -> str:
        """The hash of the input's content. It is empty for an unreadable file, so that reading it says why."""
        with suppress(OSError, InputError):
            self._limits.check_file(item.size)
            if item.is_file:
                return hash_of(item.place)
        return ""

    def _make_room(self, item: Input, new: Receipt, earlier: Receipt | None, finished: Path) -> None:
        target = self._targets[item.name]
        other = earlier and earlier.sha256 != new.sha256 and new.whole and _share_little(target, finished)

        def record(rows: str) -> Contents | None:
            return _contents(earlier) if earlier and rows in earlier.rows else None

        def name(loss: Loss) -> str:
            if loss is Loss.EDITS and ((earlier and earlier.rows) or CONFIRMED.search(target.read_bytes())):
                return "corrected"
            return "earlier" if new.whole else "stale"

        if copy := make_room(target, new.rows[0], _contents(new), record, name, Loss.OTHER if other else None):
            if copy.loss is not Loss.ROWS:
                self.copied.append((target, copy))
            if not new.whole:
                self._copies[item.name] = copy.path

    def _stored(self, place: Path) -> str:
        """A place as its path from this folder."""
        relative = os.path.relpath(place, self._real) if place.drive == self._real.drive else place
        return to_stored(Path(relative).as_posix())

    def _absolute(self, stored: str) -> Path:
        return Path(os.path.normpath(self._real / from_stored(stored)))


@contextmanager
def to_run_folder(
    path: Path, settings: dict[str, Any], tag_of: Callable[[str], str], limits: Limits
) -> Iterator[Output]:
    with explained(path), _locked(path):
        _check_format(path / RUN_STATE / "run.json")
        if not (path / PROGRESS).exists():
            drop_receipts_that_share_a_file(path)
        folder = RunFolder(path, settings, tag_of, limits)
        try:
            yield folder
        except BaseException:
            if folder.failures:
                with suppress(OutputError):  # the first error is the one to report
                    _list_failures(path, folder.failures)
            raise
        finally:
            _warn_of_copies(folder.copied)
        _list_failures(path, folder.failures)
        folder.finish()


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


def _contents(receipt: Receipt) -> Contents:
    return Contents(receipt.labelled, {} if receipt.whole else {receipt.name: receipt.sha256})


def _share_little(old: Path, new: Path) -> bool:
    """Whether most of the old rows' texts are not among the new, as when every download is given the same name."""
    before, after = _texts(old), _texts(new)
    return 2 * len(before & after) < len(before)


def _texts(rows: Path) -> set[int]:
    with rows.open("rb") as lines:
        return {hash(text) for line in lines for text in TEXT.findall(line)}


def _warn_of_copies(copied: list[tuple[Path, Copy]]) -> None:
    for target, copy in copied[:NAMED_COPIES]:
        warn(f"{target} {copy.loss}, so it is kept as {copy.path}.")
    if len(copied) > NAMED_COPIES:
        warn(f"So are {len(copied) - NAMED_COPIES:,} more, each in a .bak file beside its new rows.")
