"""The `rrl` command: registers the subcommands, and turns errors into messages and exit codes.

Each subcommand imports the heavy modules that it needs only when it runs, so that `--help` is quick.
"""

from __future__ import annotations

import gc
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer

from rrl_cli.cli.calibrate import calibrate
from rrl_cli.cli.console import complain, emit, warn
from rrl_cli.cli.evaluate import evaluate
from rrl_cli.cli.export import export
from rrl_cli.cli.help import RootGroup
from rrl_cli.cli.label import LabelCommand, label
from rrl_cli.cli.models import models
from rrl_cli.cli.show import show
from rrl_cli.cli.split import split
from rrl_cli.cli.streams import fill_closed
from rrl_cli.cli.study import study
from rrl_cli.cli.train import train
from rrl_cli.cli.windows import windows
from rrl_cli.core.errors import RrlError, RrlWarning

app = typer.Typer(cls=RootGroup, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        emit(f"rrl {version('rrl-cli')}\n")
        raise typer.Exit


@app.callback()
def rrl(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Label every sentence of court judgments and scientific abstracts with its rhetorical role."""
    gc.set_threshold(50_000)  # the default of 700 slows a process that makes millions of small objects


app.command(cls=LabelCommand)(label)
for command in (split, show, export, train, calibrate, evaluate, models, windows):
    app.command()(command)
app.add_typer(study, name="study")


def main() -> None:
    fill_closed()
    try:
        with _warnings_in_one_line():
            app(prog_name="rrl")
    except RrlError as error:
        complain(str(error))
        sys.exit(2)


@contextmanager
def _warnings_in_one_line() -> Iterator[None]:
    usual = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
        warn(str(message)) if category is RrlWarning else usual(message, category, *place, **more)

    with warnings.catch_warnings(action="always", category=RrlWarning):
        warnings.showwarning = show
        yield
