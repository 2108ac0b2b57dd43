"""The context that each sentence of one document gets."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, zip_longest

import numpy as np

from rrl_cli.core.settings import Context, Order, Window
from rrl_cli.text.relevance import bm25_scores

Embed = Callable[[Sequence[str]], np.ndarray]
"""Sentences to unit vectors."""


def select(sentences: Sequence[str], window: Window, embed: Embed | None = None) -> Iterator[np.ndarray]:
    """For each sentence, the indices of its context, with the most relevant (or nearest) first."""
    count = len(sentences)
    if window.context in (Context.bm25, Context.sbert):
        for target, scores in enumerate(_scores(sentences, window.context, embed)):
            ranked = np.argsort(-scores, kind="stable")
            yield ranked[ranked != target][: window.k].astype(np.int32)
    elif window.context is Context.random:
        yield from _random(sentences, window)
    else:
        for target in range(count):
            yield np.fromiter(_neighbours(target, count, window), np.int32)


def arrange(target: int, context: Sequence[int], order: Order) -> list[int]:
    """The target and its context as the model reads them."""
    return sorted([target, *context]) if order is Order.document else [target, *context]


def _neighbours(target: int, count: int, window: Window) -> Iterator[int]:
    before, after = range(target - 1, -1, -1), range(target + 1, count)
    if window.context is Context.none:
        return iter(())
    if window.context is Context.before:
        return iter(before[: window.k])
    if window.context is Context.after:
        return iter(after[: window.k])
    side = None if window.k is None or window.context is Context.document else window.k // 2
    return (index for index in chain.from_iterable(zip_longest(before[:side], after[:side])) if index is not None)


def _random(sentences: Sequence[str], window: Window) -> Iterator[np.ndarray]:
    # Seeded by the document's own words, so that its windows are the same in any run and beside any other document.
    words = " ".join(" ".join(sentences).split()).encode(errors="replace")
    generator = np.random.default_rng([window.seed, zlib.crc32(words)])
    others = len(sentences) - 1
    for target in range(len(sentences)):
        drawn = generator.choice(others, others if window.k is None else min(window.k, others), replace=False)
        yield (drawn + (drawn >= target)).astype(np.int32)


def _scores(sentences: Sequence[str], context: Context, embed: Embed | None) -> Iterator[np.ndarray]:
    if context is Context.bm25:
        yield from bm25_scores(sentences)
    elif embed is None:
        raise ValueError("sbert windows need an embedder")
    elif sentences:
        vectors = embed(sentences)
        yield from (vectors @ vector for vector in vectors)
