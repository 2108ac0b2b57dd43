"""Doing several things at once, and getting their results in order."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    """How many cores this process may use. OMP_NUM_THREADS overrides it, as it does for torch."""
    if (given := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(given):
        return int(given)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    pool: Executor,
    work: Callable[[T], R],
    items: Iterable[T],
    ahead: int,
    result: Callable[[Future[R]], R] = Future.result,
) -> Iterator[R]:
    """Like `pool.map`, but reads only `ahead` items beyond those whose results it has yielded.

    If `items` raises an exception, the results of the earlier items are yielded first.
    """
    waiting: deque[Future[R]] = deque()
    items = iter(items)
    while True:
        try:
            waiting.append(pool.submit(work, next(items)))
        except Exception as error:
            yield from map(result, waiting)
            if isinstance(error, StopIteration):
                return
            raise
        if len(waiting) > ahead:
            yield result(waiting.popleft())


class CallingThread(Executor):
    """An executor that runs other threads' calls on the thread in `serve_until`, and raises their errors there."""

    def __init__(self) -> None:
        self._calls = SimpleQueue[Callable[[], None]]()
        self._unanswered: set[Future[Any]] = set()
        self._lock, self._closed = threading.Lock(), False

    def submit(self, function: Callable[..., R], /, *arguments: Any, **named: Any) -> Future[R]:
        future = Future[R]()
        with self._lock:
            if self._closed:
                raise RuntimeError("The calling thread takes no more calls.")
            self._unanswered.add(future)
        future.add_done_callback(self._unanswered.discard)
        self._calls.put(lambda: future.set_result(function(*arguments, **named)))
        return future

    def serve_until(self, awaited: Future[R]) -> R:
        awaited.add_done_callback(lambda _: self._calls.put(lambda: None))
        while not awaited.done():
            self._calls.get()()
        return awaited.result()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Refuses further calls, and always cancels those that are waiting, since no thread is left to run them."""
        with self._lock:
            self._closed = True
        for future in list(self._unanswered):
            future.cancel()
