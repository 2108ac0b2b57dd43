"""Handing each input's rows to the output, while counting them and reporting what went wrong."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from rrl_cli.core.errors import InputError
from rrl_cli.pipeline.outputs import Outcome, Output
from rrl_cli.pipeline.parts import Failure, Written
from rrl_cli.pipeline.request import SHOWN_WARNINGS, RunReporter, Summary
from rrl_cli.readers.inputs import Input

NAMED_RECORDS = 10  # of one input; a wrong --text-field breaks every record in the same way
SHORT = "{} is the size of an abstract. If it is one, use -m abstract."


class EmptyInputs:
    """Gives an input that has neither a row nor a failure a failure, in its last part."""

    _empty = True

    def check(self, part: Written) -> Written:
        self._empty &= not (part.rows or part.failures)
        if part.last and self._empty:
            part.failures.append(Failure("holds no sentences; if it is a scan, OCR it first", fatal=True))
        self._empty |= part.last
        return part


@dataclass(slots=True)
class Account:
    """Writes each input's rows, and keeps the run's summary.

    With `hints`, it suggests `-m abstract` at the first judgment that is as short as an abstract.
    """

    output: Output
    summary: Summary
    reporter: RunReporter
    hints: bool = False
    _outcome: Outcome = field(default_factory=Outcome)  # this and the rest are of the input that is being written
    _open: ExitStack = field(default_factory=ExitStack)
    _write: Callable[[bytes], object] | None = None
    _abandoned: bool = False
    _empty: EmptyInputs = field(default_factory=EmptyInputs)

    def __enter__(self) -> Account:
        return self

    def __exit__(self, *error: Any) -> None:
        self._open.__exit__(*error)

    def pending(self) -> list[Input]:
        pending = []
        for item in self.summary.found.inputs:
            if self.output.is_done(item):
                self.summary.up_to_date += 1
            else:
                pending.append(item)
            self.reporter.advance(self.summary)
        return pending

    def add(self, part: Written) -> None:
        """Takes the next part. Those of one input come together."""
        item, outcome = part.item, self._outcome
        self._empty.check(part)
        if not self._abandoned:
            try:
                with self._open.pop_all() as stack:  # so that an error leaves no part of the input's file
                    self._write_part(part, stack)
                    if not part.last:
                        self._open.push(stack.pop_all())
            except InputError as error:
                self._fail(item, str(error), outcome)
                self._abandoned = True
        if not part.last:
            return
        if (unnamed := outcome.broken_records - NAMED_RECORDS) > 0:
            self.reporter.failure(item.source, f"has {unnamed:,} more broken records")
        if outcome.failed and (kept := self.output.earlier_rows(item, outcome)):
            self.reporter.warn(f"{item.source}: its rows from an earlier run are kept in {kept}, and are stale.")
        self.summary.finished += 1
        self.summary.written += outcome.written
        self.summary.failed += outcome.failed
        self.reporter.advance(self.summary)
        self._outcome, self._write, self._abandoned = Outcome(), None, False

    def _write_part(self, part: Written, stack: ExitStack) -> None:
        item, outcome = part.item, self._outcome
        for chunk in chain.from_iterable(part.rows):
            self._write = self._write or stack.enter_context(self.output.writing(item, outcome))
            self._write(chunk)
        outcome.models |= part.models
        outcome.digest = part.digest
        self._count(part)
        for failure in part.failures:
            if failure.fatal:
                raise InputError(failure.error)
            outcome.broken_records += 1
            self._fail(item, failure.error, outcome, quietly=outcome.broken_records > NAMED_RECORDS)

    def _count(self, part: Written) -> None:
        summary = self.summary
        summary.documents += part.documents
        summary.sentences += part.sentences
        summary.for_review += part.for_review
        summary.blank_records += part.blanks
        summary.fields_seen |= part.fields
        for warning in part.warnings[: max(0, SHOWN_WARNINGS - summary.warnings)]:
            self.reporter.warn(warning)
        summary.warnings += len(part.warnings)
        if part.short and self.hints:
            self.hints = False
            self.reporter.note(SHORT.format(part.short))
        self.reporter.advance(summary)

    def _fail(self, item: Input, error: str, outcome: Outcome, quietly: bool = False) -> None:
        outcome.failed = True
        self.output.failed(item, error)
        if not quietly:
            self.reporter.failure(item.source, error)
