"""Random sequences of commands, edits, moves, deletions and kills lose no input, no correction and no finished row.

Each sentence and each correction has a mark of its own, such as `s12x`, by which it can be found in any file.
"""

import random
import re
import shutil
from itertools import count
from pathlib import Path

import pytest

STEPS = 50
RUN, ROWS, EXPORTS = Path("run"), Path("rows.jsonl"), {"csv": "out.csv", "brief": "out.md", "passages": "rows.jsonl"}


def marks(paths, pattern=r"[sc]\d+x"):
    return {mark for path in paths if path.is_file() for mark in re.findall(pattern, path.read_text("utf-8"))}


def labelled(paths):
    lines = (line for path in paths for line in path.read_text("utf-8").splitlines() if '"label"' in line)
    return {mark for line in lines for mark in re.findall(r"s\d+x", line)}


class Person:
    def __init__(self, seed, rrl, killed):
        self.chance, self.rrl, self.killed, self.numbers = random.Random(seed), rrl, killed, count()
        self.corrections, self.rewritten, self.damaged, self.model = set(), set(), set(), "one"
        self.once_held = {}

    def folder(self):
        return self.chance.choice(sorted(Path().glob("in*")) or [self.add()])

    def input(self):
        return self.chance.choice(sorted(self.folder().iterdir()))

    def records(self):
        return "".join(f'{{"sentences": ["It was s{next(self.numbers)}x."]}}\n' for _ in range(2))

    def add(self):
        (folder := Path(f"in{next(self.numbers)}")).mkdir()
        for name in "ab":
            (folder / f"{name}.jsonl").write_text(self.records())
        return folder

    def rewrite(self):
        path = self.input()
        self.rewritten |= marks([path]) | self.once_held.pop(path, set())
        path.write_text(self.records())

    def damage(self):
        """Leaves one record whole, or none."""
        self.damaged |= marks([path := self.input()])
        self.once_held.setdefault(path, marks([path]))
        path.write_text(path.read_text()[: self.chance.choice([5, 50])])

    def move(self):
        old = self.folder()
        new = old.rename(f"in{next(self.numbers)}")
        self.once_held |= {new / path.name: held for path, held in self.once_held.items() if path.parent == old}

    def delete(self):
        shutil.rmtree(self.folder())

    def clear_cache(self):
        shutil.rmtree("cache", ignore_errors=True)

    def correct(self):
        outputs = [*sorted(RUN.rglob("*.jsonl")), ROWS, *map(Path, EXPORTS.values()), *sorted(Path().rglob("*.bak"))]
        if outputs := [path for path in outputs if path.is_file() and "It was" in path.read_text("utf-8")]:
            path, mark = self.chance.choice(outputs), f"c{next(self.numbers)}x"
            path.write_bytes(path.read_bytes().replace(b"It was", f"It was {mark}".encode(), 1))
            self.corrections.add(mark)

    def label(self):
        self.model = self.chance.choice([self.model, "one", "two"])
        self.command("label", self.folder(), "-m", self.model, *self.run_options())

    def split(self):
        self.command("split", self.folder(), *self.run_options())

    def run_options(self):
        output = self.chance.choice([RUN, RUN, RUN, ROWS, self.input()])
        return "--per", self.chance.choice(["sentence", "sentence", "document"]), "-o", output

    def export(self):
        to, name = self.chance.choice([*EXPORTS.items(), ("passages", self.input())])
        self.command("export", self.chance.choice([RUN, ROWS]), "--to", to, "-o", name)

    def command(self, *arguments):
        inputs = {path: path.read_bytes() for path in Path().glob("in*/*")}
        rows = list(RUN.rglob("*.jsonl"))
        finished, with_labels = marks(rows, r"s\d+x") - self.rewritten, labelled(rows) - self.rewritten
        if self.chance.random() < 0.3:
            self.killed(self.chance.randint(1, 8), *arguments)
        elif self.rrl(*arguments).code == 0 and arguments[0] != "export" and arguments[-1] == RUN:
            assert marks(arguments[1].iterdir()) <= marks(RUN.rglob("*.jsonl"))
        assert {path: path.read_bytes() for path in Path().glob("in*/*")} == inputs
        rows, copies = list(RUN.rglob("*.jsonl")), list(Path().rglob("*.bak"))
        assert self.corrections <= marks([*rows, *copies, *map(Path, EXPORTS.values())])
        assert finished - self.damaged <= marks(rows) and with_labels - self.damaged <= labelled(rows)
        assert finished <= marks(rows + copies) and with_labels <= labelled(rows + copies)


WEIGHTS = {"label": 8, "split": 2, "export": 3, "correct": 4, "add": 2, "move": 2, "delete": 2}
WEIGHTS |= {"rewrite": 1, "damage": 1, "clear_cache": 1}


@pytest.mark.parametrize("seed", range(10))
def test_nothing_is_lost(rrl, killed, seed):
    person = Person(seed, rrl, killed)
    for step in person.chance.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS):
        print(step)  # the story of a failure
        getattr(person, step)()
    assert person.corrections and marks(RUN.rglob("*.jsonl"))
