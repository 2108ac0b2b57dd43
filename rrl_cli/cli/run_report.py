"""What `label` and `split` say on stderr, and the code that they exit with."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from rrl_cli.cli.console import complain, say, stderr, warn
from rrl_cli.pipeline.request import SHOWN_WARNINGS, Request, RunReporter, Summary
from rrl_cli.pipeline.wording import counted

NAMED = 5


class Messages(RunReporter):
    failures = 0

    def note(self, message: str) -> None:
        say(message)

    def warn(self, message: str) -> None:
        warn(message)

    def failure(self, source: str, error: str) -> None:
        self.failures += 1
        complain(f"{source}: {error}")


class TerminalReporter(Messages):
    """Reports a run, with a progress bar if stderr is a terminal and the rows are not going there too."""

    summary: Summary

    def __init__(self, request: Request) -> None:
        shown = sys.stderr.isatty() and not (request.output in (None, "-") and sys.stdout.isatty())
        columns = (BarColumn(), MofNCompleteColumn(), TextColumn("files, {task.description}"), TimeRemainingColumn())
        self.bar = Progress(*columns, console=stderr, transient=True, redirect_stdout=False, disable=not shown)
        self._task = self.bar.add_task("starting", total=None)

    def advance(self, summary: Summary) -> None:
        if not self.bar.disable:
            total = len(summary.found.inputs) - summary.up_to_date
            self.bar.update(self._task, completed=summary.finished, total=total, description=_amount(summary))


@contextmanager
def reporting(verb: str, request: Request) -> Iterator[TerminalReporter]:
    """A block that carries out a run, and sets the reporter's `summary`."""
    reporter, started = TerminalReporter(request), time.monotonic()
    try:
        with reporter.bar:
            yield reporter
    except BrokenPipeError:
        return
    except KeyboardInterrupt:
        say("Interrupted.")
        raise typer.Exit(130) from None
    summary = reporter.summary
    if summary.documents:
        for name in (name for name in request.reading.keep if name not in summary.fields_seen):
            warn(f"No record has a value for --keep {name}, so meta_{name} is empty.")
    for line in _account(verb, summary, request, time.monotonic() - started):
        say(line)
    if summary.failed:
        raise typer.Exit(1)


def _account(verb: str, summary: Summary, request: Request, seconds: float) -> Iterator[str]:
    if summary.written:
        review = f"; {summary.for_review:,} flagged for review" if summary.for_review else ""
        yield f"{verb} {_amount(summary)} from {counted(summary.written, 'file')} in {seconds:.1f} s{review}."
    if summary.warnings > SHOWN_WARNINGS:
        yield f"Only the first {SHOWN_WARNINGS} of {summary.warnings:,} warnings about documents were shown."
    if summary.up_to_date:
        yield f"Skipped {counted(summary.up_to_date, 'file')} already up to date."
    if summary.blank_records:
        done = "Kept" if request.reading.keep_empty else "Skipped"
        yield f"{done} {counted(summary.blank_records, 'record')} without an abstract or text."
    if others := summary.found.other_kinds:
        yield f"Skipped {counted(len(others), 'file')} whose extension is not a document's: {_names(others)}"
    if earlier := summary.found.earlier_output:
        exports_first = sorted(earlier, key=lambda path: path.suffix == ".jsonl")
        yield f"Skipped {counted(len(earlier), 'file')} that rrl wrote: {_names(exports_first)}"
    if summary.failed:
        yield f"{counted(summary.failed, 'file')} failed, wholly or in part."


def _names(paths: list[Path]) -> str:
    return ", ".join(path.name for path in paths[:NAMED]) + (", ..." if len(paths) > NAMED else "")


def _amount(summary: Summary) -> str:
    return f"{counted(summary.sentences, 'sentence')} in {counted(summary.documents, 'document')}"
