"""Handing each input's rows to the output, while counting them and reporting what went wrong."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from rrl_cli.core.errors import InputError
from rrl_cli.pipeline.outputs import Outcome, Output
from rrl_cli.pipeline.parts import Failure, Written
from rrl_cli.pipeline.request import SHOWN_WARNINGS, RunReporter, Summary
from rrl_cli.readers.inputs import Input

NAMED_RECORDS = 10  # of one input; a wrong --text-field breaks every record in the same way
SHORT = "{} is the size of an abstract. If it is one, use -m abstract."


@dataclass(slots=True)
class Account:
    """Writes each input's rows, and keeps the run's summary.

    With `hints`, it suggests `-m abstract` at the first judgment that is as short as an abstract.
    """

    output: Output
    summary: Summary
    reporter: RunReporter
    hints: bool = False

    def pending(self) -> list[Input]:
        pending = []
        for item in self.summary.found.inputs:
            if self.output.is_done(item):
                self.summary.up_to_date += 1
            else:
                pending.append(item)
            self.reporter.advance(self.summary)
        return pending

    def write(self, parts: Iterator[Written]) -> None:
        parts = with_empty_inputs_failed(parts)
        for first in parts:
            self._write_input(first.item, _up_to_last(chain([first], parts)))

    def _write_input(self, item: Input, parts: Iterator[Written]) -> None:
        outcome = Outcome()
        try:
            self.output.write(item, self._rows(item, parts, outcome), outcome)
        except InputError as error:
            self._fail(item, str(error), outcome)
            for _ in parts:
                pass
        if (unnamed := outcome.broken_records - NAMED_RECORDS) > 0:
            self.reporter.failure(item.source, f"has {unnamed:,} more broken records")
        if outcome.failed and (kept := self.output.earlier_rows(item, outcome)):
            self.reporter.warn(f"{item.source}: its rows from an earlier run are kept in {kept}, and are stale.")
        self.summary.finished += 1
        self.summary.written += outcome.written
        self.summary.failed += outcome.failed
        self.reporter.advance(self.summary)

    def _rows(self, item: Input, parts: Iterator[Written], outcome: Outcome) -> Iterator[bytes]:
        for part in parts:
            yield from chain.from_iterable(part.rows)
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


def with_empty_inputs_failed(parts: Iterator[Written]) -> Iterator[Written]:
    empty = True
    for part in parts:
        empty &= not (part.rows or part.failures)
        if part.last and empty:
            part.failures.append(Failure("holds no sentences; if it is a scan, OCR it first", fatal=True))
        empty |= part.last
        yield part


def _up_to_last(parts: Iterator[Written]) -> Iterator[Written]:
    for part in parts:
        yield part
        if part.last:
            return
