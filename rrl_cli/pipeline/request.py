"""What a run of `label` or `split` is asked, and what it reports. Light enough for `rrl --help` to import."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from rrl_cli.core.errors import UsageError
from rrl_cli.core.reporting import Reporter
from rrl_cli.readers.source import ReadOptions

if TYPE_CHECKING:
    from rrl_cli.readers.inputs import Found

SHOWN_WARNINGS = 10  # of one run; a wrong -m earns one for every document


class Per(StrEnum):
    sentence = "sentence"
    document = "document"


@dataclass(frozen=True, slots=True)
class Request:
    """The inputs and options of a run.

    `output` is as the user typed it, since a closing slash matters, and None is stdout. `workers` of None lets rrl
    choose.
    """

    paths: Sequence[str | Path]
    output: str | None = None
    per: Per = Per.sentence
    reading: ReadOptions = field(default_factory=ReadOptions)
    workers: int | None = None
    splitter: str | None = None

    def __post_init__(self) -> None:
        if self.reading.keep_empty and self.per is not Per.document:
            raise UsageError("--keep-empty needs --per document, since a record without an abstract has no sentences.")
        if self.reading.reply and (list(self.paths) != ["-"] or self.output not in (None, "-")):
            raise UsageError("--reply answers stdin on stdout. Give - as the only path, and leave out -o.")

    @property
    def wants_folder(self) -> bool:
        if not self.output or self.output == "-":
            return False
        return self.output.endswith(("/", os.sep)) or os.path.isdir(self.output) or not Path(self.output).suffix  # noqa: PTH112


@dataclass(slots=True)
class Summary:
    found: Found
    up_to_date: int = 0
    finished: int = 0
    written: int = 0
    failed: int = 0
    documents: int = 0
    sentences: int = 0
    for_review: int = 0
    warnings: int = 0
    blank_records: int = 0
    fields_seen: set[str] = field(default_factory=set)


class RunReporter(Reporter):
    def failure(self, source: str, error: str) -> None:
        """An input, or a record of one, cannot be read. The run goes on."""

    def advance(self, summary: Summary) -> None:
        """A document or an input is finished."""
