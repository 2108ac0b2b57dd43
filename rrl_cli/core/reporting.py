"""The interface through which long-running work reports messages and progress, without printing."""

from __future__ import annotations


class Reporter:
    """A reporter that ignores everything. The command line overrides its methods to print."""

    def note(self, message: str) -> None:
        """Reports something that the user may want to know."""

    def warn(self, message: str) -> None:
        """Reports something that may make the result wrong."""

    def progress(self, stage: str, done: int, total: int) -> None:
        """`done` of a stage's `total` units are finished."""


SILENT = Reporter()
