"""Progress of the commands that work through a corpus in stages."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

import typer
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from rrl_cli.cli.console import say, stderr, warn
from rrl_cli.core.reporting import Reporter

LOG_SECONDS = 60


class StageReporter(Reporter):
    """Shows progress and the time left: as a bar on a terminal, and otherwise as a line each minute."""

    def __init__(self) -> None:
        columns = (
            TextColumn("{task.description}"),
            BarColumn(),
            TaskProgressColumn(),
            TextColumn("{task.fields[left]}"),
        )
        shown = sys.stderr.isatty()
        self.bar = Progress(*columns, console=stderr, transient=True, redirect_stdout=False, disable=not shown)
        self._task = self.bar.add_task("Loading", total=None, left="")
        self._stage, self._first, self._started, self._logged = "", 0, 0.0, 0.0

    def note(self, message: str) -> None:
        say(message)

    def warn(self, message: str) -> None:
        warn(message)

    def progress(self, stage: str, done: int, total: int) -> None:
        now = time.monotonic()
        if stage != self._stage:
            self._stage, self._first, self._started, self._logged = stage, done, now, now
        left = ""
        if done > self._first:
            left = f"{timedelta(seconds=round((now - self._started) * (total - done) / (done - self._first)))} left"
        self.bar.update(self._task, description=stage, completed=done, total=total, left=left)
        if done == total:
            self._stage = ""
        elif self.bar.disable and now - self._logged >= LOG_SECONDS:
            self._logged = now
            say(f"{stage}: {done:,} of {total:,}, {left}.")


@contextmanager
def stages(resumable: bool = False) -> Iterator[Reporter]:
    reporter = StageReporter()
    try:
        with reporter.bar:
            yield reporter
    except KeyboardInterrupt:
        say("Interrupted. The same command carries on from the last checkpoint." if resumable else "Interrupted.")
        raise typer.Exit(130) from None
