"""The commands of the manual that no test can run, each with the reason and with the check that it gets instead."""

import re
import runpy
import shlex
import tomllib
import venv
from argparse import ArgumentParser
from unittest.mock import patch

import pytest
import typer
from manual.pages import ROOT
from packaging.requirements import Requirement

from rrl_cli.cli.app import app

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
CI = (ROOT / ".ci/run").read_text(encoding="utf-8")


class Parsed(BaseException):
    """Stops a script once it has accepted its arguments."""


def parse_rrl(words):
    command, words = typer.main.get_command(app), words[1:]
    while hasattr(command, "commands"):
        command, words = command.commands[words[0]], words[1:]
    command.make_context("rrl", words)


def parse_script(words):
    """Runs it as far as its own parser."""
    parse = ArgumentParser.parse_args

    def stop(parser, arguments=None):
        parse(parser, words[2:] if arguments is None else arguments)
        raise Parsed

    with patch.object(ArgumentParser, "parse_args", stop), pytest.raises(Parsed):
        runpy.run_path(str(ROOT / words[1]), run_name="__main__")


def parse_venv(words):
    with patch.object(venv.EnvBuilder, "create") as create:
        venv.main(words[3:])
    create.assert_called_once_with(".venv")


def check_install(words):
    """It installs this folder with extras that exist, and the torch that CI tests."""
    *pins, project = (word for word in words[2:] if word != "-e")
    extras = re.fullmatch(r"\.(?:\[(.+)\])?", project)
    assert extras, "rrl is not on PyPI, so it must be installed by its path"
    assert set(filter(None, (extras[1] or "").split(","))) <= set(PROJECT["project"]["optional-dependencies"]), project
    declared = {own.name: own.specifier for own in map(Requirement, PROJECT["project"]["dependencies"])}
    for pin in pins:
        name, version = pin.split("==")
        assert version in declared[name] and pin in CI


def check_ci_runs_it(words):
    assert re.search(rf"(?m)^ *{re.escape(shlex.join(words))}(?: --(?:no-)?cache.*| +#.*)?$", CI), words


UNRUNNABLE = [
    (r"(python3|py) -m venv ", "makes an environment", parse_venv),
    (r"pip install ", "installs packages", check_install),
    (r"(pytest|ruff|mypy|lint-imports)\b", "is a stage of .ci/run", check_ci_runs_it),
    (r"rrl label .* --ray ", "needs a cluster", parse_rrl),
    (r"rrl study sweep .* --seeds ", "trains about a hundred models", parse_rrl),
    (r"python benchmarks/gpu\.py", "needs a GPU", parse_script),
    (r"python benchmarks/(speed|limits|scaling|oversized|pipes)\.py", "times the machine for minutes", parse_script),
    (r"python benchmarks/(results|papers|build_models|outcomes)\.py", "needs many third-party corpora", parse_script),
    (r"python \w+/(structure|treatments|learn_law)\.py", "needs the texts that its labels are for", parse_script),
]


def entry_for(words):
    return next((entry for entry in UNRUNNABLE if re.match(entry[0], " ".join(words))), None)
