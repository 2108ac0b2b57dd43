"""Runs the pipeline's stages on one machine: in this process or, if there is enough input, in workers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from rrl_cli.core.concurrency import cores
from rrl_cli.core.settings import EngineName
from rrl_cli.pipeline import spine
from rrl_cli.pipeline.forecast import Forecast
from rrl_cli.pipeline.parts import Task, Written
from rrl_cli.pipeline.pool import Pool, text_size
from rrl_cli.readers.inputs import Input
from rrl_cli.readers.source import MB

if TYPE_CHECKING:
    from rrl_cli.pipeline.models import LoadedModels

WORTH_WORKERS, WORTH_COPIES = 4 * MB, MB  # less input is done before they have started, without a model and with one
MOST_WORKERS = 24  # more would only wait for the main process
ONNX = EngineName.auto, EngineName.onnx, EngineName.int8
LARGE, LONG_SECONDS = ("judgment", "abstract"), 300
LONG = "At this pace the run will take about {}. --fast is many times quicker, and a little less accurate."


class Machine:
    """Processes inputs on this machine.

    With `workers` of None, it chooses their number. They start when there is first enough input, and stay until
    `close`.
    """

    def __init__(self, task: Task, models: LoadedModels | None = None, workers: int | None = None) -> None:
        self._task, self._models, self._workers = task, models, workers
        self._pool: Pool | None = None
        self._sentences, self._advised = 0, False

    def process(self, items: Sequence[Input]) -> Iterator[Written]:
        """Yields each input's parts, in the order of the inputs."""
        if not items:
            return
        task, models, forecast = self._task, self._models, Forecast(items)
        if models:
            task = replace(task, batch_characters=models.batch_characters())
        if self._pool is None and (count := self._count(sum(map(text_size, items)), task)):
            self._pool = Pool(count, task, models)
        for written in (
            self._pool.process(items) if self._pool else spine.process(spine.read(items, task), task, models)
        ):
            yield written
            if models:
                forecast.add(written)
                models.expect(max(forecast.sentences_left(), self._sentences))  # Ray's parcels come one at a time
                self._advise(models, forecast.seconds())
        self._sentences += forecast.sentences

    def close(self) -> None:
        if self._pool:
            self._pool.close()

    def _count(self, total: int, task: Task) -> int:
        if self._workers is not None:
            return self._workers
        models = self._models
        copies = models is not None and models.choice.light and models.choice.runtime.engine in ONNX
        if cores() == 1 or total < (WORTH_COPIES if copies else WORTH_WORKERS):
            return 0
        if models and not (copies or models.uses_gpu()):  # the model already uses every core
            return 0
        return min(cores(), MOST_WORKERS, total // task.batch_characters + 1)

    def _advise(self, models: LoadedModels, seconds: float) -> None:
        if (
            seconds > LONG_SECONDS
            and models.choice.name in (None, *LARGE)
            and not (models.choice.light or self._advised)
        ):
            self._advised = True
            hours = seconds / 3600
            models.reporter.note(LONG.format(f"{hours:,.1f} hours" if hours > 1.5 else f"{seconds / 60:.0f} minutes"))
