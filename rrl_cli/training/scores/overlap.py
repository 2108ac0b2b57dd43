"""Carrying predictions from one division of a text into sentences over to another."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np

from rrl_cli.core.records import Span

MISSED = -1
TOKEN = re.compile(r"\w+[^\w\s]*|\S")


def located(sentences: Sequence[str], text: str) -> list[Span]:
    """Where each sentence stands in the text that it was split from, or an empty span if it is not there.

    A splitter may have mended hyphens, or left out numbers and running heads, so their words are aligned.
    """
    theirs = list(TOKEN.finditer(text))
    ours = [(index, token) for index, sentence in enumerate(sentences) for token in TOKEN.findall(sentence)]
    matcher = SequenceMatcher(None, [token for _, token in ours], [token[0] for token in theirs])
    starts: dict[int, int] = {}
    ends: dict[int, int] = {}
    for own, other, size in matcher.get_matching_blocks():
        for (index, _), token in zip(ours[own : own + size], theirs[other : other + size], strict=True):
            starts.setdefault(index, token.start())
            ends[index] = token.end()
    return [(starts.get(index, 0), ends.get(index, 0)) for index in range(len(sentences))]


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
