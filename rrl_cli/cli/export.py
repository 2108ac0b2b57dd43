"""`rrl export`."""

from __future__ import annotations

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from rrl_cli.cli.console import warn
from rrl_cli.cli.filters import MinConfidenceOption, OpinionOption, PartOption, RoleOption, VoiceOption, listed
from rrl_cli.cli.run_report import Messages
from rrl_cli.core.errors import UsageError
from rrl_cli.exports.names import To
from rrl_cli.exports.shapes import Shape


def export(
    to: Annotated[To, typer.Option(help="The format to write.")],
    rows: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Files of rows or run folders from `rrl label`, and sheets with decisions. Default: stdin."
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            help="Write here instead of to stdout. Tables take .csv, .xlsx or .jsonl, and a brief .md or .docx.",
        ),
    ] = None,
    role: RoleOption = None,
    part: PartOption = None,
    min_confidence: MinConfidenceOption = 0.0,
    opinion: OpinionOption = None,
    voice: VoiceOption = None,
    corrections: Annotated[
        Path | None,
        typer.Option(metavar="TABLE", help="A table of judgments whose case, outcome or winner you have corrected."),
    ] = None,
    max_words: Annotated[
        int | None, typer.Option(min=1, help="The most words in a passage (default 200) or a brief (default 500).")
    ] = None,
    shape: Annotated[
        Shape | None, typer.Option(help="Write passages in the form that this library loads. Default: flat.")
    ] = None,
    labels: Annotated[
        list[str] | None,
        typer.Option(
            metavar="A,B,C", help="For a model with labels of your own: all that the page or Label Studio should offer."
        ),
    ] = None,
    config: Annotated[
        bool, typer.Option("--config", help="With --to label-studio, write the labelling config, not the tasks.")
    ] = False,
    unique: Annotated[
        bool, typer.Option("--unique", help="Leave duplicate records out of a table or RIS, and print the counts.")
    ] = False,
    decision: Annotated[
        list[str] | None,
        typer.Option(
            metavar="A,B", help="With --to ris and a screened sheet, keep only: include, exclude, maybe, undecided."
        ),
    ] = None,
) -> None:
    """Turn labelled rows into passages, briefs, a table, authorities, RIS, an HTML page, CSV or Label Studio tasks."""
    from rrl_cli.exports import export as workflow
    from rrl_cli.exports.formats import Export
    from rrl_cli.exports.reading import STDIN
    from rrl_cli.exports.selection import Selection
    from rrl_cli.pipeline.outputs import to_stdout

    if not rows and sys.stdin.isatty():
        raise UsageError(f"Name a file of rows, or pipe them in: rrl label case.pdf | rrl export --to {to}")
    what = Export(to, shape, max_words, listed(labels), config, unique, tuple(map(str.casefold, listed(decision))))
    selection = Selection(listed(role), min_confidence, listed(opinion), listed(voice), listed(part))
    target = output if output and output != STDIN else sys.stdout.buffer
    with suppress(BrokenPipeError), to_stdout():
        for warning in workflow.export(rows or [STDIN], what, selection, target, Messages(), corrections):
            warn(warning)
