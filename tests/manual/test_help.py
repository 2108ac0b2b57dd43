"""`--help`, and the command reference that is made from it."""

import re
import runpy

import pytest
import typer
from manual.pages import ROOT

from rrl_cli.cli.app import app

REFERENCE = runpy.run_path(str(ROOT / "scripts/command_reference.py"))
RRL = typer.main.get_command(app)
COMMANDS = [top := typer.Context(RRL, info_name="rrl"), *REFERENCE["commands"](RRL, top)]


def test_the_command_reference_is_current():
    stale = "Run: python scripts/command_reference.py > docs/commands.md"
    assert (ROOT / "docs/commands.md").read_text(encoding="utf-8") == REFERENCE["page"](), stale


@pytest.mark.parametrize("context", COMMANDS, ids=lambda context: context.command_path)
def test_help_explains_every_option_and_shows_no_python_type(rrl, context):
    result = rrl(*context.command_path.split()[1:], "--help")
    assert result.code == 0 and "--help" in re.sub(r"\x1b\[[\d;]*m", "", result.out)
    assert re.findall(r"<[a-z].*", result.out) == []
    assert [parameter.name for parameter in context.command.params if not parameter.help] == []


def test_a_flag_has_no_placeholder_and_a_number_has_one(rrl):
    shown = re.sub(r"\x1b\[[\d;]*m", "", rrl("export", "--help").out)
    assert re.search(r"--unique +Leave", shown) and re.search(r"--max-words +N ", shown)
