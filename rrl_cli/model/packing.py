"""Sentences' tokens to rows, which are what an encoder reads at once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from rrl_cli.core.records import Span
from rrl_cli.core.settings import NetworkSettings
from rrl_cli.model.tokens import Tokeniser
from rrl_cli.model.words import PADDING, REACH, SEPARATOR, SHAPES, Words

POSITIONS = 4


@dataclass(slots=True)
class Row:
    """One input of the encoder, and the stretches of it that are to be pooled."""

    ids: list[int]
    spans: list[Span]


@dataclass(frozen=True, slots=True)
class Packer:
    """Each row starts with `opening`. The tokeniser closes each sentence with a separator."""

    tokeniser: Tokeniser
    opening: list[int]
    row_tokens: int

    @property
    def room(self) -> int:
        """How many tokens of sentences a row holds."""
        return self.row_tokens - len(self.opening)

    def row(self, sentences: Sequence[list[int]]) -> Row:
        """The sentences side by side, with a span for each."""
        row = Row(list(self.opening), [])
        for tokens in sentences:
            row.spans.append((len(row.ids), len(row.ids) + len(tokens)))
            row.ids += tokens
        return row

    def pack(self, sentences: Sequence[list[int]], first_room: int | None = None) -> Iterator[Row]:
        edges = [*self.row_starts(map(len, sentences), first_room), len(sentences)]
        return (self.row(sentences[start:end]) for start, end in pairwise(edges))

    def row_starts(self, lengths: Iterable[int], first_room: int | None = None) -> Iterator[int]:
        """The first sentence of each row, when whole sentences go into as few rows as keep their order."""
        yield 0
        room = first_room or self.room
        for index, length in enumerate(lengths):
            if index and length > room:
                yield index
                room = self.room
            room -= length


def light_packer(words: Words, settings: NetworkSettings) -> Packer:
    """A fifth of the tokens that a long sentence keeps are its last, for a citation or a closing quotation mark."""
    most = min(settings.sentence_tokens, settings.row_tokens - REACH - 1)
    return Packer(Tokeniser(words, [], [SEPARATOR * SHAPES], most, most // 5), [PADDING] * REACH, settings.row_tokens)


def position_features(index: np.ndarray, total: np.ndarray | int) -> np.ndarray:
    """(sentences, POSITIONS): how far through its document each is, how far from its middle, and from each end."""
    share = (index + 0.5) / total
    features = [share, (2 * share - 1) ** 2, np.log1p(index) / 5, np.log1p(total - 1 - index) / 5]
    return np.stack(features, axis=1).astype(np.float32)


def padded(rows: Sequence[Row], padding: int) -> np.ndarray:
    """(rows, tokens). Padding goes on the right, where it moves no position and a causal model never sees it."""
    ids = np.full((len(rows), max(len(row.ids) for row in rows)), padding, np.int64)
    for place, row in enumerate(rows):
        ids[place, : len(row.ids)] = row.ids
    return ids
