"""Carrying predictions from one division of a text into sentences over to another."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from rrl_cli.core.records import Span

MISSED = -1


def deciders(text: str, gold: Sequence[Span], found: Sequence[Span], labels: np.ndarray) -> np.ndarray:
    """For each gold span, the found sentence whose label it takes, or `MISSED` where none overlaps it.

    That is the one with most of its characters, among those whose label covers most of them. Whitespace does not count.
    """
    owner = np.full(len(text), MISSED)
    for index, (start, end) in enumerate(found):
        owner[start:end] = index
    owner[np.fromiter(map(str.isspace, text), bool, len(text))] = MISSED
    chosen = np.full(len(gold), MISSED)
    for place, (start, end) in enumerate(gold):
        if len(inside := (span := owner[start:end])[span != MISSED]):
            indices, sizes = np.unique(
                inside[labels[inside] == np.bincount(labels[inside]).argmax()], return_counts=True
            )
            chosen[place] = indices[sizes.argmax()]
    return chosen
