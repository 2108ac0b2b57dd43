"""The run that `label`, `split` and `windows` share: it finds the inputs, and moves their rows to the output."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from rrl_cli.core.errors import InputError, UsageError
from rrl_cli.pipeline.account import Account
from rrl_cli.pipeline.machine import Machine
from rrl_cli.pipeline.outputs import Output, to_file, to_stdout
from rrl_cli.pipeline.parts import Task, Written
from rrl_cli.pipeline.request import Request, RunReporter, Summary
from rrl_cli.readers.inputs import Found, Input

if TYPE_CHECKING:
    from rrl_cli.pipeline.models import ModelChoice


class Processor(Protocol):
    """Runs the pipeline's stages on inputs. It is a `Machine` or a `Cluster`."""

    def process(self, items: Sequence[Input]) -> Iterator[Written]: ...

    def close(self) -> None: ...


def label(request: Request, choice: ModelChoice, reporter: RunReporter, ray: str | None = None) -> Summary:
    """Runs `rrl label`. `ray` is a Ray cluster's address, or "" for $RAY_ADDRESS or else a new local cluster."""
    from rrl_cli.pipeline.models import LoadedModels

    if choice.name is not None:
        choice.read_all()  # so that a wrong name stops the run before it has made anything
    processor: Processor = Machine(task_of(request), LoadedModels(choice, reporter), request.workers)
    if ray is not None:
        from rrl_cli.pipeline.cluster import Cluster

        if not request.wants_folder:
            raise UsageError("--ray needs a run folder. Add -o DIR.")
        processor = Cluster(ray, task_of(request), choice, request.workers, reporter)
    settings = {"command": "label", "rerank": choice.rerank, "engine": choice.runtime.engine.value}
    settings |= {"probabilities": True} if choice.probabilities else {}  # so that earlier receipts still match
    return run(request, processor, settings, reporter, choice)


def split(request: Request, reporter: RunReporter) -> Summary:
    return run(request, Machine(task_of(request), None, request.workers), {"command": "split"}, reporter)


def task_of(request: Request) -> Task:
    if request.splitter:
        from rrl_cli.text.spacy_splitter import open_splitter

        open_splitter(request.splitter)  # so that a wrong name stops the run before it has made anything
    return Task(request.reading, request.per, hashed=request.wants_folder, splitter=request.splitter)


def run(
    request: Request,
    processor: Processor,
    settings: dict[str, Any],
    reporter: RunReporter,
    choice: ModelChoice | None = None,
) -> Summary:
    """Processes the inputs that are not yet done, and writes their rows.

    `settings` holds whatever else changes the rows, beside the request and the models, for a run folder's receipts.
    """
    with _open_output(request, settings, choice) as output, closing(processor):
        summary = Summary(output.find(request.paths))
        with Account(output, summary, reporter, hints=choice is not None and choice.name is None) as account:
            parts = processor.process(account.pending())
            if request.reading.reply:
                from rrl_cli.pipeline.replies import with_errors

                parts = with_errors(parts, request.reading.keep)
            for part in parts:
                account.add(part)
        if not (summary.written or summary.up_to_date):
            raise InputError(_why_nothing(summary.found))
    return summary


def _open_output(
    request: Request, settings: dict[str, Any], choice: ModelChoice | None
) -> AbstractContextManager[Output]:
    def tag_of(kind: str) -> str:
        return choice.model_for(kind).tag if choice else ""

    if request.output in (None, "-"):
        return to_stdout()
    typed = str(request.output)
    path, reading = Path(typed), request.reading
    if request.wants_folder:
        from rrl_cli.pipeline.run_folder import to_run_folder

        fields: dict[str, Any] = {"text_field": reading.text_field, "id_field": reading.id_field}
        fields["keep"] = list(reading.keep)
        optional = {"keep_empty": reading.keep_empty, "encoding": reading.encoding, "splitter": request.splitter}
        fields |= {name: value for name, value in optional.items() if value}  # so that earlier receipts still match
        return to_run_folder(path, {"per": request.per.value, **fields, **settings}, tag_of, reading.limits)
    if typed.lower().endswith((".jsonl", ".jsonl.gz")):
        return to_file(path, labelled=settings["command"] == "label")
    if typed.lower().endswith(".parquet"):
        from rrl_cli.pipeline.parquet import to_parquet

        return to_parquet(
            path, settings["command"] == "label", lambda: choice.codes_with_probabilities() if choice else []
        )
    raise UsageError(
        f"-o {typed} is neither a .jsonl, .jsonl.gz or .parquet file nor a folder (end it with / to make one). "
        "For CSV, HTML and other forms, write JSONL and pass it to `rrl export`."
    )


def _why_nothing(found: Found) -> str:
    if found.inputs:
        return "Nothing was written, since no input could be read."
    if found.earlier_output:
        return f"Found no documents there. rrl wrote {found.earlier_output[0]}; to read an export, give it by name."
    only = f", only other kinds of file, such as {found.other_kinds[0].name}" if found.other_kinds else ""
    return f"Found no documents there{only}."
