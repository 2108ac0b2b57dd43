"""How much of a run is still to come, judged by the share of its input's bytes that is done."""

from __future__ import annotations

import time
from collections.abc import Sequence

from rrl_cli.pipeline.parts import Written
from rrl_cli.readers.inputs import Input

TIMED_SECONDS = 15  # before the pace is trusted


class Forecast:
    """Its clock starts with the first rows, so that it leaves out downloading and loading a model."""

    def __init__(self, items: Sequence[Input]) -> None:
        self.total = sum(item.size for item in items)
        self._finished = self._done = self.sentences = 0
        self._within = False
        self._start: tuple[float, int] | None = None

    def add(self, written: Written) -> None:
        size = written.item.size
        self._finished += size if written.last else 0
        self._within = not written.last
        self._done = self._finished + (min(written.offset, size) if self._within else 0)
        self.sentences += written.sentences
        if self._start is None or time.monotonic() - self._start[0] < 0.1:  # the first batch's parts come together
            self._start = time.monotonic(), self._done

    def sentences_left(self) -> int:
        """Within a file, whose reader may be far ahead of its records, it is at least as many as have come."""
        left = self.sentences * (self.total - self._done) // self._done if self._done else 0
        return max(left, self.sentences) if self._within else left

    def seconds(self) -> float:
        """How long the whole run will take, or 0 if it is too soon to say."""
        started, before = self._start or (time.monotonic(), 0)
        elapsed = time.monotonic() - started
        return elapsed * self.total / (self._done - before) if elapsed >= TIMED_SECONDS and self._done > before else 0
