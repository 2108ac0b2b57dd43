"""The run that `label` and `split` share: inputs in, rows out, and an account of what happened."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from rrl_cli.errors import InputError, UsageError
from rrl_cli.readers.inputs import Found, Input
from rrl_cli.readers.loading import Blank
from rrl_cli.workflows.preparing import BrokenRecord, End, Segmented, Step, prepare
from rrl_cli.workflows.run_terms import Per, Request, RunReporter, Summary
from rrl_cli.writers.outputs import Outcome, Output, to_file, to_stdout
from rrl_cli.writers.rows import document_row, encode, sentence_rows

NAMED_RECORDS = 10  # of one input; a wrong --text-field breaks every record in the same way


class Stage(Protocol):
    """What happens between splitting and writing."""

    @property
    def settings(self) -> dict[str, Any]:
        """Whatever changes its rows, other than the models."""

    def tag_of(self, kind: str) -> str:
        """The tag of the model that this kind of document gets."""

    def apply(self, steps: Iterable[Step]) -> Iterator[Step]:
        """The same steps in the same order, lazily."""


def run(request: Request, stage: Stage, reporter: RunReporter) -> Summary:
    with _open_output(request, stage) as output:
        summary = Summary(output.find(request.paths))
        pending = _pending(summary, output, reporter)
        steps = stage.apply(step for item in pending for step in prepare(item, request.reading))
        writer = _Writer(output, request.per, summary, reporter)
        for item in pending:
            writer.write(item, _up_to_end(steps))
        if not (summary.written or summary.up_to_date):
            raise InputError(_why_nothing(summary.found))
    return summary


def _open_output(request: Request, stage: Stage) -> AbstractContextManager[Output]:
    if request.output in (None, "-"):
        return to_stdout()
    typed = str(request.output)
    path, reading = Path(typed), request.reading
    if typed.endswith(("/", os.sep)) or os.path.isdir(path) or (typed and not path.suffix):  # noqa: PTH112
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


def _up_to_end(steps: Iterator[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        if isinstance(step, End):
            return


def _why_nothing(found: Found) -> str:
    if found.inputs:
        return "Nothing was written, since no input could be read."
    passed_over = [path.name for path in found.other_kinds + found.earlier_output]
    only = f", only other kinds of file, such as {passed_over[0]}" if passed_over else ""
    return f"Found no documents there{only}."


@dataclass(slots=True)
class _Writer:
    output: Output
    per: Per
    summary: Summary
    reporter: RunReporter

    def write(self, item: Input, steps: Iterator[Step]) -> None:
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

    def _chunks(self, item: Input, steps: Iterator[Step], outcome: Outcome) -> Iterator[bytes]:
        for step in steps:
            if isinstance(step, Segmented):
                yield from self._encoded(step)
                outcome.models[step.document.kind] = step.model
                self._count(step)
            elif isinstance(step, Blank):
                self.summary.blank_records += 1
            elif isinstance(step, BrokenRecord):
                outcome.broken_records += 1
                self._fail(item, step.error, outcome, quietly=outcome.broken_records > NAMED_RECORDS)
            elif step.error:
                raise InputError(step.error)

    def _encoded(self, step: Segmented) -> Iterator[bytes]:
        parts = (step.document, step.sentences, step.predictions, step.model)
        if step.contexts is None:
            yield encode([document_row(*parts)] if self.per is Per.document else sentence_rows(*parts))
        else:  # a row at a time, since k = N makes a document's rows grow with the square of its length
            for row, context in zip(sentence_rows(*parts), step.contexts, strict=True):
                yield encode([row | {"context": context}])

    def _count(self, step: Segmented) -> None:
        self.summary.documents += 1
        self.summary.sentences += len(step.sentences)
        self.summary.for_review += sum(prediction.review for prediction in step.predictions or ())
        self.summary.fields_seen.update(name for name, value in step.document.meta.items() if value)
        self.reporter.advance(self.summary)

    def _fail(self, item: Input, error: str, outcome: Outcome, quietly: bool = False) -> None:
        outcome.failed = True
        self.output.failed(item, error)
        if not quietly:
            self.reporter.failure(item.source, error)
