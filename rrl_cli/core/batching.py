"""Grouping of items by size."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def fill(items: Iterable[T], size: Callable[[T], int], budget: int) -> Iterator[list[T]]:
    """Groups items into lists, ending each as soon as its sizes add up to `budget`. With 0, each has one item.

    If `items` fails, the items before the failure still come out.
    """
    run: list[T] = []
    total = 0
    try:
        for item in items:
            run.append(item)
            total += size(item)
            if total >= budget:
                yield run
                run, total = [], 0
    except Exception:
        if run:
            yield run
        raise
    if run:
        yield run


def by_length(lengths: list[int], budget: int, slack: int) -> Iterator[list[int]]:
    """Groups indices by length, so that each padded batch fits `budget` and has at most `slack` of padding."""
    batch: list[int] = []
    padding = 0
    for index in sorted(range(len(lengths)), key=lambda i: -lengths[i]):
        if batch:
            width = lengths[batch[0]]
            padding += width - lengths[index]
            if (len(batch) + 1) * width > budget or padding > slack:
                yield batch
                batch, padding = [], 0
        batch.append(index)
    if batch:
        yield batch
