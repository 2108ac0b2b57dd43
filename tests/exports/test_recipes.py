"""The manual's recipes, run as they are printed."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from exports.made import CASE, rows, write

ROOT = Path(__file__).parents[2]


def blocks(heading):
    section = (ROOT / "docs/recipes.md").read_text(encoding="utf-8").split(f"\n## {heading}\n")[1]
    return re.findall(r"^```\w*\n(.*?)^```", section, re.DOTALL | re.MULTILINE)


def run(rrl, line):
    out = ""
    for command in line.split(" | "):
        result = rrl(*shlex.split(command)[1:], stdin=out.encode())
        assert result.code == 0, result.err
        out = result.out
    return out


@pytest.fixture(autouse=True)
def beside_the_samples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    monkeypatch.chdir(tmp_path)


def test_the_search_finds_an_answer_under_any_role(rrl, capsys):
    commands, code, _ = blocks("A folder to search")[:3]
    write(
        Path("run/case.jsonl"), rows([*CASE, ("STA", "The burden of proof is on the tenant.", {"voice": "quotation"})])
    )
    run(rrl, commands.splitlines()[-1])
    exec(code, {})
    assert capsys.readouterr().out.startswith("case.txt#10-10 STA quotation - The burden of proof")


@pytest.mark.shipped
def test_the_search_prints_what_the_manual_shows(rrl, capsys):
    commands, code, shown = blocks("A folder to search")[:3]
    for line in commands.splitlines():
        run(rrl, line)
    exec(code, {})
    assert capsys.readouterr().out == shown


@pytest.mark.shipped
def test_the_brief_is_the_one_that_the_manual_shows(rrl):
    command, shown = blocks("A judgment to a brief")[:2]
    assert run(rrl, command) == shown
