"""Runs the pipeline's stages on one machine: in this process or, if there is enough input, in workers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from rrl_cli.core.concurrency import cores
from rrl_cli.engines.choice import batch_characters, uses_gpu
from rrl_cli.pipeline import spine
from rrl_cli.pipeline.parts import Task, Written
from rrl_cli.pipeline.pool import Pool, text_size
from rrl_cli.readers.inputs import Input
from rrl_cli.readers.source import MB

if TYPE_CHECKING:
    from rrl_cli.pipeline.models import LoadedModels

WORTH_WORKERS = 4 * MB  # less input is done before they have started
MOST_WORKERS = 24  # more would only wait for the main process


class Machine:
    """Processes inputs on this machine.

    With `workers` of None, it chooses their number. They start when there is first enough input, and stay until
    `close`.
    """

    def __init__(self, task: Task, models: LoadedModels | None = None, workers: int | None = None) -> None:
        self._task, self._models, self._workers = task, models, workers
        self._pool: Pool | None = None
        self._sentences = 0

    def process(self, items: Sequence[Input]) -> Iterator[Written]:
        """Yields each input's parts, in the order of the inputs."""
        if not items:
            return
        task, models, total = self._task, self._models, sum(map(text_size, items))
        if models:
            task = replace(task, batch_characters=batch_characters(models.choice.runtime))
        if self._pool is None and (count := self._count(total, task)):
            self._pool = Pool(count, task, models)
        done = sentences = 0
        for written in (
            self._pool.process(items) if self._pool else spine.process(spine.read(items, task), task, models)
        ):
            yield written
            sentences += written.sentences
            self._sentences += written.sentences
            done += text_size(written.item) if written.last else 0
            if models:  # within a first long file, or from parcel to parcel, as many are likely to come as have come
                models.expect(
                    max(sentences * (total - done) // done if done else sentences, self._sentences - sentences)
                )

    def close(self) -> None:
        if self._pool:
            self._pool.close()

    def _count(self, total: int, task: Task) -> int:
        if self._workers is not None:
            return self._workers
        if cores() == 1 or total < WORTH_WORKERS or (self._models and not uses_gpu(self._models.choice.runtime)):
            return 0
        return min(cores(), MOST_WORKERS, total // task.batch_characters + 1)
