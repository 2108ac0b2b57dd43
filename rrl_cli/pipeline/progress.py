"""What a run folder was asked for and may not have, so that an export of it can say what is missing."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from rrl_cli.core.atomic import write_text
from rrl_cli.pipeline import row_files
from rrl_cli.pipeline.migration import progress_from_failures
from rrl_cli.pipeline.receipts import Receipts
from rrl_cli.pipeline.wording import some_of
from rrl_cli.readers.inputs import RUN_STATE

PROGRESS = Path(RUN_STATE, "progress.json")
NAMED = 5


@dataclass(frozen=True, slots=True)
class Progress:
    """`awaited` has the inputs that may lack rows: their `source`, by their `Receipt.place`."""

    finished: bool
    awaited: dict[str, str]

    @classmethod
    def of(cls, run: Path) -> Progress:
        with suppress(OSError, ValueError, TypeError):
            return cls(**json.loads((run / PROGRESS).read_bytes()))
        return cls(*progress_from_failures(run))

    def save(self, run: Path) -> None:
        write_text(run / PROGRESS, json.dumps(asdict(self), sort_keys=True) + "\n")


def gaps(run: Path) -> Iterator[str]:
    """A clause for each way in which the run folder is incomplete."""
    progress, receipts = Progress.of(run), list(Receipts(run))
    files = row_files.assign(run, (), [receipt.name for receipt in receipts])
    places = {receipt.place for receipt in receipts}
    missing = [source for place, source in progress.awaited.items() if place not in places]
    missing += [receipt.name for receipt in receipts if not files[receipt.name].is_file()]
    partial = [receipt.name for receipt in receipts if not receipt.whole and files[receipt.name].is_file()]
    if not progress.finished:
        yield "its latest run has not finished"
    if missing:
        yield f"it has no rows for {some_of(sorted(missing), NAMED)}"
    if partial:
        yield f"it lacks some records of {some_of(sorted(partial), NAMED)}"
