"""`rrl show`."""

from __future__ import annotations

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from rrl_cli.cli import options
from rrl_cli.cli.console import warn
from rrl_cli.cli.filters import MinConfidenceOption, OpinionOption, PartOption, RoleOption, VoiceOption, listed
from rrl_cli.cli.run_options import Encoding
from rrl_cli.cli.run_report import Messages
from rrl_cli.core.errors import InputError, UsageError
from rrl_cli.core.settings import Device, EngineName, Runtime


def show(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH...", help="Documents, or rows from `rrl label`. Default: stdin."),
    ] = None,
    model: options.OptionalModel = None,
    fast: options.Fast = False,
    role: RoleOption = None,
    part: PartOption = None,
    min_confidence: MinConfidenceOption = 0.0,
    opinion: OpinionOption = None,
    voice: VoiceOption = None,
    color: Annotated[
        bool | None,
        typer.Option(
            "--color/--no-color", help="Force colour on or off. Default: on in a terminal. Page it with `less -R`."
        ),
    ] = None,
    device: options.DeviceOption = Device.auto,
    engine: options.EngineOption = EngineName.auto,
    trust_remote_code: options.TrustOption = False,
    encoding: Encoding = None,
) -> None:
    """Read a document in the terminal, coloured by role."""
    from rrl_cli.cli.terminal import Reading
    from rrl_cli.exports.reading import STDIN
    from rrl_cli.exports.selection import Selection
    from rrl_cli.exports.show import documents_to_show
    from rrl_cli.pipeline.outputs import to_stdout

    if not paths and sys.stdin.isatty():
        raise UsageError("Name a document or a file of rows: rrl show case.pdf")
    reading, messages = Reading(color), Messages()
    selection = Selection(listed(role), min_confidence, listed(opinion), listed(voice), listed(part))
    shown = 0
    with suppress(BrokenPipeError), to_stdout():
        runtime = Runtime(device, trust_remote_code, engine)
        documents = documents_to_show(paths or [STDIN], messages, model, runtime, encoding, fast)
        for document in selection.apply(documents):
            reading.show(document)
            shown += 1
        for warning in selection.warnings():
            warn(warning)
        if messages.failures and not shown:
            raise InputError("Nothing was shown, since no input could be read.")
    if messages.failures:
        raise typer.Exit(1)
