"""Doing several things at once, and getting their results in order."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    """How many this process may use. OMP_NUM_THREADS sets it, as it does for torch."""
    if (given := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(given):
        return int(given)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(pool: Executor, work: Callable[[T], R], items: Iterable[T], ahead: int) -> Iterator[R]:
    """`pool.map` that takes only `ahead` items more than it has given. If `items` fails, earlier ones still come."""
    waiting: deque[Future[R]] = deque()
    items = iter(items)
    while True:
        try:
            waiting.append(pool.submit(work, next(items)))
        except Exception as error:
            yield from (future.result() for future in waiting)
            if isinstance(error, StopIteration):
                return
            raise
        if len(waiting) > ahead:
            yield waiting.popleft().result()
