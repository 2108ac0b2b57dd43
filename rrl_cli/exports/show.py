"""Getting the rows for `rrl show`, from files of rows or by labelling documents."""

from __future__ import annotations

import io
import re
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import cast

from rrl_cli.core.errors import InputError
from rrl_cli.core.settings import Runtime
from rrl_cli.exports.reading import STDIN, gather, is_parquet, open_rows, parse_line, read_rows, row_files
from rrl_cli.exports.rows import DocumentRows
from rrl_cli.pipeline.request import Per, RunReporter
from rrl_cli.readers.formats import holds_rows
from rrl_cli.readers.inputs import Input, find_inputs
from rrl_cli.readers.source import ReadOptions

HEAD = 8192
ROW = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{(?=.*"doc_id")(?=.*"(?:source|confidence)")', re.DOTALL)


def documents_to_show(
    paths: Sequence[Path],
    reporter: RunReporter,
    model: str | None,
    runtime: Runtime,
    encoding: str | None = None,
    fast: bool = False,
) -> Iterator[DocumentRows]:
    """Yields the files of rows first, then labels the other paths. A failure is reported and skipped."""
    rows = [path for path in paths if _holds_rows(path)]
    if rows and model:
        reporter.warn(f"{rows[0]} holds rows that are labelled already, so -m does not apply to it.")
    yield from read_rows(row_files(rows))
    if others := [path for path in paths if path not in rows]:
        if not (inputs := find_inputs(others).inputs):
            raise InputError(f"Found neither documents nor rows in {others[0]}.")
        yield from _labelled(inputs, reporter, model, runtime, ReadOptions(encoding=encoding), fast)


def _holds_rows(path: Path) -> bool:
    """Whether a path holds rrl's rows, and not documents to label.

    A folder does if it has rows and no documents. A named pipe is assumed to, since it cannot be read twice.
    """
    if path == STDIN:
        return bool(ROW.match(cast(io.BufferedReader, sys.stdin.buffer).peek(HEAD)))
    with suppress(OSError, EOFError, zlib.error):  # reading it as a document will say what is wrong
        if path.is_dir():
            found = find_inputs([path])
            return bool(found.earlier_output) and not found.inputs
        if path.is_fifo():
            return True
        if is_parquet(path):
            return holds_rows(path)
        with open_rows(path) as stream:
            return bool(ROW.match(stream.read(HEAD)))
    return False


def _labelled(
    inputs: list[Input], reporter: RunReporter, model: str | None, runtime: Runtime, reading: ReadOptions, fast: bool
) -> Iterator[DocumentRows]:
    from rrl_cli.pipeline.account import SHORT, EmptyInputs
    from rrl_cli.pipeline.machine import Machine
    from rrl_cli.pipeline.models import LoadedModels, ModelChoice
    from rrl_cli.pipeline.parts import Task

    machine = Machine(
        Task(reading, Per.document), LoadedModels(ModelChoice(model, runtime, fast=fast), reporter), workers=0
    )
    hints = model is None
    for part in map(EmptyInputs().check, machine.process(inputs)):
        for warning in part.warnings:
            reporter.warn(warning)
        if part.short and hints:
            reporter.note(SHORT.format(part.short))
            hints = False
        yield from gather(map(parse_line, chain.from_iterable(part.rows)))
        for failure in part.failures:
            reporter.failure(part.item.source, failure.error)
