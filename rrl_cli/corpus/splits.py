"""A folder that holds a corpus's splits, told by the names of its files and subfolders."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

Split = Literal["train", "dev", "test"]
NAMES: dict[Split, str] = {
    "train": "train(?:ing)?",
    "dev": "dev(?:el(?:opment)?)?|val(?:id(?:ation)?)?|eval|testa",
    "test": "test(?:ing|b)?|h[eo]ld[-_ ]?out",
}
WORDS = {split: re.compile(rf"(?<![a-z])(?:{name})(?:set|data)?(?![a-z])") for split, name in NAMES.items()}
HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


def by_split(folder: Path, files: Sequence[Path]) -> dict[Split, list[Path]]:
    """The files of each split, or nothing if the folder is one corpus.

    A word within a longer name counts only if most files have one, or if two names differ in nothing else, since a case
    may be called "Dev v Oke". Where no file is named for training, those named for nothing are the training split.
    """
    names = {file: [HUMP.sub(" ", part).lower() for part in file.relative_to(folder).parts] for file in files}
    exact = {file: _exactly(parts) for file, parts in names.items()}
    loose = {file: exact[file] or _loosely(parts) for file, parts in names.items()}
    named = [split for split in loose.values() if split]
    rests = Counter(rest for rest, _ in {(_rest(names[file]), loose[file]) for file in files})
    paired = max(rests.values(), default=0) > 1
    found = loose if paired or (len(set(named)) > 1 and 2 * len(named) >= len(files)) else exact
    rest: Split | None = None if "train" in found.values() else "train"
    splits = {split: [file for file in files if (found[file] or rest) == split] for split in NAMES}
    splits = {split: own for split, own in splits.items() if own}
    return splits if len(splits) > 1 else {}


def named_for(path: Path) -> Split | None:
    """The split that a file's own name says that it is."""
    return _loosely([HUMP.sub(" ", path.name).lower()])


def _rest(parts: list[str]) -> tuple[str, ...]:
    """A name's words and numbers, other than those for a split."""
    name = "/".join(parts)
    for word in WORDS.values():
        name = word.sub(" ", name)
    return tuple(re.findall(r"[^\W_]+", name))


def _exactly(parts: list[str]) -> Split | None:
    stems = (part.partition(".")[0] for part in parts)
    return next((split for stem in stems for split, word in WORDS.items() if word.fullmatch(stem)), None)


def _loosely(parts: list[str]) -> Split | None:
    within = ([split for split, word in WORDS.items() if word.search(part)] for part in parts)
    return next((splits[0] for splits in within if len(splits) == 1), None)
