"""Runs the manual's code blocks in the working directory, as a reader would, but within this process where it can."""

import io
import logging
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import tomllib
from contextlib import redirect_stdout
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import pytest
from manual import inputs, unrunnable
from manual.pages import ROOT, SHELLS, blocks

from rrl_cli.model import names

OPTIONAL = re.compile(r" \[(-[^\]]*)\]")
FILTERS = ("jq", "less")
# Added to commands that would otherwise take minutes.
SHORTER = {
    "rrl train": "--epochs 1 --space-steps 2",
    "rrl calibrate": "--space-steps 2",
    "python benchmarks/duplicates.py scale": "--records 50 -o sheet.xlsx",
    "python benchmarks/feeding.py": "--sentences 100 --workers 1",
    "python benchmarks/corrections.py": "--documents 2",
}


def lines_of(block):
    """A line with [--optional parts] is given twice: without them, and with all of them."""
    text = block.text.replace("\\", "/") if block.language in ("bat", "powershell") else block.text.replace("\\\n", " ")
    for line in text.splitlines():
        line = line.removeprefix("$ ")
        yield from dict.fromkeys([OPTIONAL.sub("", line), OPTIONAL.sub(r" \1", line)])


def pipelines(line):
    """The parts between `&&`, each as a list of commands, each as a list of words."""
    lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    found = [[[]]]
    for word in lexer:
        if word == "&&":
            found.append([[]])
        elif word == "|":
            found[-1].append([])
        elif found[-1][-1] or not re.fullmatch(r"OMP_NUM_THREADS=1", word):  # which the tests have set already
            found[-1][-1].append(re.sub(r"^(\./)?\.venv/(bin|Scripts)/", "", word))
    return [pipeline for pipeline in found if pipeline != [[]]]


def commands_of(block):
    return [words for line in lines_of(block) for pipeline in pipelines(line) for words in pipeline]


class Shell:
    """With `standalone`, a block may use what some earlier command would have made, such as rows or a model."""

    def __init__(self, rrl, standalone):
        self.rrl, self.standalone = rrl, standalone
        self.printed, self.missing_programs = "", set()

    def run(self, block):
        self.block, self.printed = block, ""
        if block.language == "python":
            self._python(block)
        elif block.language == "diff":
            self._edit_a_copy(block.text)
        else:
            assert block.language in SHELLS, f"{block.place}: no test knows what to do with `{block.language}`"
            for pipeline in (pipeline for line in lines_of(block) for pipeline in pipelines(line)):
                self._pipeline(pipeline)

    def _pipeline(self, commands):
        data = ""
        for words in commands:
            words, target = (words[:-2], words[-1]) if words[-2:-1] == [">"] else (words, None)
            data = self._command(words, data)
            if target:
                inputs.text(Path(target), data)
        self.printed = None if data is None or self.printed is None else self.printed + data

    def _command(self, words, stdin):
        """What it printed, or None if its program is not installed."""
        if entry := unrunnable.entry_for(words):
            entry[2](words)
            return ""
        if words[0] in FILTERS:
            if not shutil.which(words[0]):
                self.missing_programs.add(words[0])
                return None
            return self._process(words, stdin)
        known = words[0] == "rrl" or (words[0] == "python" and (ROOT / words[1]).is_file())
        assert known, f"{self.block.place}: `{shlex.join(words)}` is neither runnable nor listed in unrunnable.py"
        words = self._prepared(words)
        return self._rrl(words[1:], stdin) if words[0] == "rrl" else self._script(words[1:])

    def _prepared(self, words):
        """Makes its inputs, expands its wildcards and shortens it."""
        for option, word in pairwise(words):
            if option in ("-m", "--model", "--from", "--teacher"):
                self._provide_model(word)
            elif option == "--settings":
                self._provide_settings(word)
            elif option not in ("-o", "--output", "--vectors"):
                inputs.provide(word, self.standalone)
            elif self.standalone and words[1] in ("train", "calibrate"):
                shutil.rmtree(Path(word).name, ignore_errors=True)  # another example's model
        words = [name for word in words for name in (map(str, Path().glob(word)) if "*" in word else [word])]
        return words + next((more.split() for start, more in SHORTER.items() if " ".join(words).startswith(start)), [])

    def _provide_model(self, name):
        if self.standalone and name not in names.NAMES and not Path(name).exists():
            shutil.copytree(names.locate("abstract" if "abstract" in name else "judgment"), name)

    def _provide_settings(self, name):
        """A shipped model's own settings, or else those that the page shows, and the corpora that they name."""
        inputs.provide(name, standalone=False)
        if not Path(name).exists():
            inputs.text(Path(name), next(own.text for own in blocks(self.block.page) if own.language == "toml"))
        for key, value in tomllib.loads(Path(name).read_text(encoding="utf-8")).items():
            if key in ("from", "teacher"):
                self._provide_model(value)
            for word in value if isinstance(value, list) else [value]:
                inputs.provide(str(word), standalone=True)

    def _rrl(self, arguments, stdin=""):
        if Path("rrl_cli").is_dir():  # the edited copy, which Python finds first
            return self._process([sys.executable, "-m", "rrl_cli", *arguments], stdin)
        result = self.rrl(*arguments, stdin=stdin.encode())
        assert result.code == 0, f"{self.block.place}: rrl {' '.join(map(str, arguments))}\n{result.err}"
        self.printed = None if self.printed is None else self.printed + result.err
        return result.out

    def _script(self, arguments):
        out = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
        with (
            patch.object(sys, "argv", arguments),
            patch("pages.rrl", lambda *words: self._rrl(words).encode()),  # another process would get no stand-ins
            patch.object(logging, "disable"),
            redirect_stdout(out),
        ):
            runpy.run_path(str(ROOT / arguments[0]), run_name="__main__")
        printed = out.buffer.getvalue().decode()
        assert printed, f"{self.block.place}: {arguments[0]} printed nothing"
        return printed

    def _process(self, words, stdin):
        environment = os.environ | {"PYTHONUTF8": "1"}
        result = subprocess.run(words, input=stdin, capture_output=True, encoding="utf-8", env=environment)
        assert result.returncode == 0, f"{self.block.place}: {shlex.join(words)}\n{result.stderr}"
        return result.stdout

    def _python(self, block):
        for name in re.findall(r'"([\w./-]+)"', block.text):
            inputs.provide(name, self.standalone)
        with redirect_stdout(io.StringIO()) as out:
            exec(compile(block.text, block.place, "exec"), {})
        self.printed = out.getvalue()

    def _edit_a_copy(self, diff):
        """`+++ FILE` names a file of the package, and `@@` parts two changes to it."""
        if not Path("rrl_cli").is_dir():
            shutil.copytree(ROOT / "rrl_cli", "rrl_cli")
        _, *parts = re.split(r"(?m)^\+\+\+ (\S+)\n", diff)
        for name, changes in zip(parts[::2], parts[1::2], strict=True):
            content = Path(name).read_text(encoding="utf-8") if Path(name).exists() else ""
            for change in changes.split("@@\n"):
                old, new = ("".join(line[1:] for line in change.splitlines(True) if line[0] != s) for s in "+-")
                assert content.count(old) == 1, f"{self.block.place}: {name} does not have this once:\n{old}"
                content = content.replace(old, new)
            inputs.text(Path(name), content)

    def skip_if_incomplete(self):
        if self.missing_programs:
            pytest.skip(f"all ran but {', '.join(sorted(self.missing_programs))}, which is not installed")
