"""The run that `label` and `split` share: inputs in, rows out, and an account of what happened."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from rrl_cli.errors import InputError, UsageError
from rrl_cli.readers.inputs import Found, Input
from rrl_cli.readers.loading import Blank
from rrl_cli.workflows.preparing import BrokenRecord
from rrl_cli.workflows.producing import Encoded, Produced, Producer, Result, Stage
from rrl_cli.workflows.run_terms import SHOWN_WARNINGS, Request, RunReporter, Summary
from rrl_cli.writers.outputs import Outcome, Output, to_file, to_stdout

NAMED_RECORDS = 10  # of one input; a wrong --text-field breaks every record in the same way


class Source(Protocol):
    def produce(self, items: Sequence[Input]) -> Produced: ...

    def close(self) -> None: ...


def run(request: Request, stage: Stage, reporter: RunReporter, elsewhere: Source | None = None) -> Summary:
    """The stage is applied on this machine, unless its results come from `elsewhere`."""
    with _open_output(request, stage) as output, closing(elsewhere or Producer(request, stage)) as source:
        summary = Summary(output.find(request.paths))
        writer = _Writer(output, summary, reporter)
        for item, results in source.produce(_pending(summary, output, reporter)):
            writer.write(item, results)
        if not (summary.written or summary.up_to_date):
            raise InputError(_why_nothing(summary.found))
    return summary


def _open_output(request: Request, stage: Stage) -> AbstractContextManager[Output]:
    if request.output in (None, "-"):
        return to_stdout()
    typed = str(request.output)
    path, reading = Path(typed), request.reading
    if request.wants_folder:
        from rrl_cli.writers.run_folder import to_run_folder

        fields = {"text_field": reading.text_field, "id_field": reading.id_field, "keep": list(reading.keep)}
        return to_run_folder(path, {"per": request.per.value, **fields, **stage.settings}, stage.tag_of, reading.limits)
    if typed.lower().endswith((".jsonl", ".jsonl.gz")):
        return to_file(path)
    raise UsageError(
        f"-o {typed} is neither a .jsonl or .jsonl.gz file nor a folder (end it with / to make one). "
        "For CSV, HTML and other forms, write JSONL and pass it to `rrl export`."
    )


def _pending(summary: Summary, output: Output, reporter: RunReporter) -> list[Input]:
    pending = []
    for item in summary.found.inputs:
        if output.is_done(item):
            summary.up_to_date += 1
        else:
            pending.append(item)
        reporter.advance(summary)
    return pending


def _why_nothing(found: Found) -> str:
    if found.inputs:
        return "Nothing was written, since no input could be read."
    passed_over = [path.name for path in found.other_kinds + found.earlier_output]
    only = f", only other kinds of file, such as {passed_over[0]}" if passed_over else ""
    return f"Found no documents there{only}."


@dataclass(slots=True)
class _Writer:
    output: Output
    summary: Summary
    reporter: RunReporter

    def write(self, item: Input, steps: Iterator[Result]) -> None:
        outcome = Outcome()
        try:
            self.output.write(item, self._chunks(item, steps, outcome), outcome)
        except InputError as error:
            self._fail(item, str(error), outcome)
            for _ in steps:
                pass
        if (unnamed := outcome.broken_records - NAMED_RECORDS) > 0:
            self.reporter.failure(item.source, f"has {unnamed:,} more broken records")
        self.summary.finished += 1
        self.summary.written += outcome.written
        self.summary.failed += outcome.failed
        self.reporter.advance(self.summary)

    def _chunks(self, item: Input, steps: Iterator[Result], outcome: Outcome) -> Iterator[bytes]:
        for step in steps:
            if isinstance(step, Encoded):
                yield from step.chunks
                outcome.models[step.kind] = step.model
                self._count(step)
            elif isinstance(step, Blank):
                self.summary.blank_records += 1
            elif isinstance(step, BrokenRecord):
                outcome.broken_records += 1
                self._fail(item, step.error, outcome, quietly=outcome.broken_records > NAMED_RECORDS)
            elif step.error:
                raise InputError(step.error)

    def _count(self, step: Encoded) -> None:
        self.summary.documents += 1
        self.summary.sentences += step.sentences
        self.summary.for_review += step.for_review
        self.summary.fields_seen.update(step.fields)
        for warning in step.warnings:
            self.summary.warnings += 1
            if self.summary.warnings <= SHOWN_WARNINGS:
                self.reporter.warn(warning)
        self.reporter.advance(self.summary)

    def _fail(self, item: Input, error: str, outcome: Outcome, quietly: bool = False) -> None:
        outcome.failed = True
        self.output.failed(item, error)
        if not quietly:
            self.reporter.failure(item.source, error)
