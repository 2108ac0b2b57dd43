"""How long work tells its caller where it is, without printing."""

from __future__ import annotations


class Reporter:
    """Ignores everything. The command line overrides these methods to draw them."""

    def note(self, message: str) -> None:
        """Something worth knowing has happened."""

    def warn(self, message: str) -> None:
        """Something may distort the result."""

    def progress(self, stage: str, done: int, total: int) -> None:
        """`done` of a stage's `total` units are finished."""


SILENT = Reporter()
