"""The `rrl` command: its subcommands, and what errors and signals turn into."""

from __future__ import annotations

import importlib
import importlib.util
import sys

import typer

from rrl_cli.cli.console import complain
from rrl_cli.errors import RrlError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def rrl() -> None:
    """Label every sentence of court judgments and scientific abstracts with its rhetorical role."""


for name in ("label", "split", "show", "export", "windows", "train", "calibrate", "evaluate", "models", "study"):
    if importlib.util.find_spec(f"rrl_cli.cli.{name}"):
        app.command(name)(getattr(importlib.import_module(f"rrl_cli.cli.{name}"), name))


def main() -> None:
    try:
        app(prog_name="rrl")
    except RrlError as error:
        complain(str(error))
        sys.exit(2)
