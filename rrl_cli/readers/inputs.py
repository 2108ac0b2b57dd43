"""The files behind the paths that a user gives, each under a name of its own."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from rrl_cli.core.errors import warn
from rrl_cli.core.file_names import printable
from rrl_cli.readers.formats import holds_rows, is_document_name
from rrl_cli.readers.own_exports import is_export

STDIN = "-"
ROW_FILES = (".jsonl", ".jsonl.gz", ".parquet")
RUN_STATE = ".rrl-run"
RUN_FAILURES = "failures.json"
NOT_DOCUMENTS = (".", "~$", "__MACOSX")  # hidden files, Office's lock files, resource forks


@dataclass(frozen=True)
class Input:
    """One file to read. `path` is as the user gave it, or None for stdin. `name` starts each of its `doc_id`s."""

    path: Path | None
    name: str

    @property
    def source(self) -> str:
        return printable(self.path) if self.path else STDIN

    @property
    def is_file(self) -> bool:
        """Whether it is an ordinary file. A pipe is not, and nor is a file that cannot be reached."""
        return self.path is not None and os.path.isfile(self.path)  # noqa: PTH113 - unlike Path.is_file, it never raises

    @cached_property
    def size(self) -> int:
        """Its size in bytes when this was first read, or 0 if it is not a file."""
        with suppress(OSError):
            return self.path.stat().st_size if self.path and self.is_file else 0
        return 0

    @cached_property
    def place(self) -> Path:
        """Its absolute path, with links in its folders resolved. A link to a file counts as a file of its own."""
        return Path(os.path.realpath(self.path.parent)) / self.path.name if self.path else Path(STDIN)


@dataclass(slots=True)
class Found:
    """The inputs in order, and the files in folders that are not inputs."""

    inputs: list[Input] = field(default_factory=list)
    other_kinds: list[Path] = field(default_factory=list)
    earlier_output: list[Path] = field(default_factory=list)


def find_inputs(paths: Iterable[str | Path], known: Callable[[list[Input]], Mapping[Path, str]] | None = None) -> Found:
    """Finds each file under `paths` once, and names it.

    `known` is given the files, and returns the names that are already taken, each by its owner's `Input.place`.
    """
    found, named = Found(), []
    for path in map(Path, paths):
        if str(path) == STDIN:
            found.inputs.append(Input(None, "stdin"))
        elif os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, it never raises
            _add_folder(path, found)
        else:
            found.inputs.append(Input(path, printable(Path(path.name))))
            named.append(found.inputs[-1])
    found.inputs = _named_apart(found.inputs, known(found.inputs) if known else {})
    for item in named if len(found.inputs) > 1 else ():  # as after `rrl label exports/*`
        if item.is_file and is_export(item.place):
            warn(f"{item.source} is rrl's own export, and may repeat the other inputs. It is read, since it was named.")
    return found


def _add_folder(folder: Path, found: Found) -> None:
    for path, readable in _walk(folder, set()):
        if readable and not is_document_name(path.name):
            found.other_kinds.append(path)
        elif readable and _is_output(path):
            found.earlier_output.append(path)
        else:
            found.inputs.append(Input(path, printable(path.relative_to(folder))))


def _walk(folder: Path, visited: set[str]) -> Iterator[tuple[Path, bool]]:
    """Files in order of name. A folder that cannot be listed comes out too, so that it is reported when opened."""
    real = os.path.realpath(folder)
    if real in visited:
        return
    visited.add(real)
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith(NOT_DOCUMENTS))
        listed = [(path, path.is_dir()) for path in paths if not (path.is_fifo() or path.is_socket())]
    except OSError:
        yield folder, False
        return
    for path, is_folder in listed:
        yield from _walk(path, visited) if is_folder else [(path, True)]


def _is_output(path: Path) -> bool:
    if path.name == RUN_FAILURES:
        return path.with_name(RUN_STATE).is_dir()
    return (path.name.lower().endswith(ROW_FILES) and holds_rows(path)) or is_export(path)


def _named_apart(inputs: list[Input], known: Mapping[Path, str]) -> list[Input]:
    """Drops repeated files, and makes the names unique by adding parent folders to those that clash."""
    unique: dict[Path, Input] = {}
    for item in inputs:
        unique.setdefault(item.place, item)
    names = {place: item.name for place, item in unique.items()} | dict(known)
    rootless: set[Path] = set()
    while True:
        uses = Counter(names.values())
        clashing = [place for place in unique if uses[names[place]] > 1 and place not in known]
        if not clashing:
            return [item if item.name == names[at] else replace(item, name=names[at]) for at, item in unique.items()]
        for number, place in enumerate(clashing, 1):
            depth = names[place].count("/") + 2
            if depth < len(place.parts):
                names[place] = printable(Path(*place.parts[-depth:]))
            else:  # no parent is left, so the path's length tells them apart, or failing that their order
                names[place] = f"{number if place in rootless else len(place.parts)}/{names[place]}"
                rootless.add(place)
