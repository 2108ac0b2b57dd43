"""Runs the pipeline's stages in worker processes. They hold the text, and run a light model or ask the main process."""

from __future__ import annotations

import pickle
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import chain, groupby
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

from rrl_cli.core.batching import fill
from rrl_cli.core.concurrency import CallingThread, in_order
from rrl_cli.core.records import Kind
from rrl_cli.pipeline import spine
from rrl_cli.pipeline.parts import SMALLEST, ReadyModel, Task, Written
from rrl_cli.pipeline.workers import Ask, Job, Worker
from rrl_cli.readers.inputs import Input
from rrl_cli.readers.source import MB

if TYPE_CHECKING:
    from rrl_cli.pipeline.models import LoadedModels

WHOLE_BYTES = 4 * MB  # a larger file has a process to read it, and its records are shared out
GZIP_RATIO = 8
STREAMS = 2
_KNOWN: dict[Kind, ReadyModel] = {}  # for the life of a worker, and so are their word caches


class Pool:
    """The worker processes. Each has a thread here, which passes its requests to the main thread or the GPU's two."""

    def __init__(self, count: int, task: Task, models: LoadedModels | None) -> None:
        self._count, self._task, self._models = count, task, models
        self._workers, self._idle = [Worker() for _ in range(count)], SimpleQueue[Worker]()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads, self._gpu, self._main = ThreadPoolExecutor(count), ThreadPoolExecutor(STREAMS), CallingThread()

    def process(self, items: Sequence[Input]) -> Iterator[Written]:
        """Yields the same parts, in the same order, as a single process would."""
        jobs = self._jobs(items)
        for first in jobs:
            until_a_pause = iter(partial(next, chain([first], jobs), None), None)
            for done in in_order(self._threads, self._run, until_a_pause, 2 * self._count, self._main.serve_until):
                yield from done

    def close(self) -> None:
        for worker in self._workers:
            worker.kill()
        for executor in (self._main, self._gpu, self._threads):
            executor.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.close()

    def _jobs(self, items: Sequence[Input]) -> Iterator[Job | None]:
        """None marks a pause in a pipe, at which every job so far must be finished before more is read."""
        task, labelled = self._task, self._models is not None
        for whole, stretch in groupby(((item, text_size(item)) for item in items), lambda pair: _goes_whole(*pair)):
            if whole:
                for group in fill(stretch, lambda pair: pair[1] + SMALLEST, task.batch_characters):
                    yield partial(_read_and_process, [item for item, _ in group], task, labelled)
            else:
                for item, size in stretch:
                    for texts, awaited in self._batches(item, size):
                        yield partial(_process, texts, task, labelled)
                        if awaited:
                            yield None

    def _batches(self, item: Input, size: int) -> Iterable[tuple[bytes, bool]]:
        """The pickled batches of a large input, read by an extra worker.

        Parsing in this process would hold up the threads that feed a GPU, so it reads only pipes itself.
        """
        if not size or _is_own(item):
            return _read([item], self._task, None)
        if len(self._workers) == self._count:
            self._workers.append(Worker())
        return self._workers[-1].run(partial(_read, [item], self._task), self._answer)

    def _run(self, job: Job) -> list[Written]:
        worker = self._idle.get()
        try:
            return list(worker.run(job, self._answer))
        finally:
            self._idle.put(worker)

    def _answer(self, question: str, kind: Kind, given: Any = None) -> Any:
        """Answers a worker's request. Slow calls run on the main thread, where Ctrl-C can stop them."""
        models = self._models
        assert models is not None
        model = self._main.submit(models, kind).result() if question == "model" else models(kind)
        engine = models.engine(kind)
        if question == "model":  # what cannot go to the worker is left out, and it asks for that work instead
            batcher = model.batcher if engine.batcher.packer.tokeniser.portable else None
            return replace(model, batcher=batcher, predict=model.predict if engine.copies else None)  # type: ignore[arg-type]
        if question == "tokenise":
            return self._main.submit(model.batcher, given).result()
        return (self._gpu if engine.overlaps else self._main).submit(model.predict, given).result()


def text_size(item: Input) -> int:
    """An estimate of the input's size once unpacked, in bytes. It is 0 for a pipe."""
    return item.size * (GZIP_RATIO if item.name.lower().endswith(".gz") else 1)


def _goes_whole(item: Input, size: int) -> bool:
    return size <= WHOLE_BYTES and (size > 0 or item.is_file) and not _is_own(item)


def _is_own(item: Input) -> bool:
    """Whether only this process can open the input. /dev/stdin or /dev/fd/3 is another file in a worker."""
    return item.place == Path("/dev/stdin") or item.place.parent.name == "fd"


def _read(items: list[Input], task: Task, ask: Ask | None) -> Iterator[tuple[bytes, bool]]:
    return ((pickle.dumps(texts), texts.awaited) for texts in spine.read(items, task))


def _read_and_process(items: list[Input], task: Task, labelled: bool, ask: Ask) -> list[Written]:
    return list(spine.process(spine.read(items, task), task, partial(_model_for, ask) if labelled else None))


def _process(texts: bytes, task: Task, labelled: bool, ask: Ask) -> list[Written]:
    return list(spine.process([pickle.loads(texts)], task, partial(_model_for, ask) if labelled else None))


def _model_for(ask: Ask, kind: Kind) -> ReadyModel:
    if kind not in _KNOWN:
        model = ask("model", kind)
        batcher = model.batcher or partial(ask, "tokenise", kind)
        _KNOWN[kind] = replace(model, batcher=batcher, predict=model.predict or partial(ask, "predict", kind))
    return _KNOWN[kind]
