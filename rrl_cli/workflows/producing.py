"""From inputs to their encoded rows, on one machine."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rrl_cli.concurrency import cores
from rrl_cli.readers.inputs import Input
from rrl_cli.readers.source import MB
from rrl_cli.workflows.parallel import Packers, prepare_in
from rrl_cli.workflows.pool import Pool
from rrl_cli.workflows.preparing import End, Notice, Segmented, Step, prepare
from rrl_cli.workflows.run_terms import Per, Request
from rrl_cli.writers.rows import document_row, encode, sentence_rows

WORTH_WORKERS = 4 * MB  # less input is done before they have started
MOST_WORKERS = 12  # more would only wait for the process that writes


class Stage:
    """What happens between splitting and writing. This one does nothing."""

    def __init__(self, settings: dict[str, Any]) -> None:
        """`settings` holds whatever changes its rows, other than the models."""
        self.settings = settings

    def tag_of(self, kind: str) -> str:
        """The tag of the model that this kind of document gets."""
        return ""

    def outruns_splitting(self) -> bool:
        """Whether worker processes would make it faster."""
        return True

    def packers(self) -> Packers:
        return {}

    def apply(self, steps: Iterable[Step]) -> Iterator[Step]:
        """The same steps in the same order, lazily."""
        return iter(steps)


@dataclass(slots=True)
class Encoded:
    """One document's rows, and what the run's account needs to know of it."""

    chunks: Iterable[bytes]
    kind: str
    model: str
    sentences: int
    for_review: int
    fields: list[str]
    warnings: list[str]


Result = Encoded | Notice
Produced = Iterator[tuple[Input, Iterator[Result]]]
"""Each input with its results, which end in an `End` and must be used up before the next is taken."""


class Producer:
    """It starts worker processes when it first gets enough to do, and keeps them until it is closed."""

    def __init__(self, request: Request, stage: Stage) -> None:
        self._request, self._stage = request, stage
        self._pool: Pool | None = None

    def produce(self, items: Sequence[Input]) -> Produced:
        if self._pool is None and items and (count := self._workers(items)):
            self._pool = Pool(count)
        reading, stage = self._request.reading, self._stage
        steps = prepare_in(self._pool, items, reading, stage.packers) if self._pool else prepare(items, reading)
        results = (
            _encoded(step, self._request.per) if isinstance(step, Segmented) else step for step in stage.apply(steps)
        )
        return ((item, _up_to_end(results)) for item in items)

    def close(self) -> None:
        if self._pool:
            self._pool.close()

    def _workers(self, items: Sequence[Input]) -> int:
        if self._request.workers is not None:
            return self._request.workers
        wanted = cores() > 1 and sum(item.size for item in items) >= WORTH_WORKERS and self._stage.outruns_splitting()
        return min(cores(), MOST_WORKERS) if wanted else 0


def _up_to_end(results: Iterator[Result]) -> Iterator[Result]:
    for result in results:
        yield result
        if isinstance(result, End):
            return


def _encoded(step: Segmented, per: Per) -> Encoded:
    parts = (step.document, step.sentences, step.predictions, step.model)
    chunks: Iterable[bytes]
    if step.contexts is None:
        chunks = [encode([document_row(*parts)] if per is Per.document else sentence_rows(*parts))]
    else:  # a row at a time, since k = N makes a document's rows grow with the square of its length
        pairs = zip(sentence_rows(*parts), step.contexts, strict=True)
        chunks = (encode([row | {"context": context}]) for row, context in pairs)
    for_review = sum(prediction.review for prediction in step.predictions or ())
    fields = [name for name, value in step.document.meta.items() if value]
    return Encoded(chunks, step.document.kind, step.model, len(step.sentences), for_review, fields, step.warnings)
