"""Sentences to tokens, and tokens to rows. It imports no torch, so that worker processes and ONNX Runtime share it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from rrl_cli.records import Span

Tokens = tuple[list[list[int]], list[bool]]
"""Each sentence's tokens, closed by a separator, and whether it was cut short."""


@dataclass(slots=True)
class Row:
    """One input of the transformer, and the stretches of it that are to be pooled."""

    ids: list[int]
    spans: list[Span]


@dataclass(frozen=True, slots=True)
class Packer:
    """`tokenizer` is a `Tokenizer` from `bare`, or one of the few that transformers has in Python alone."""

    tokenizer: Any
    opening: list[int]
    separator: int
    row_tokens: int
    sentence_tokens: int

    @property
    def portable(self) -> bool:
        """Whether it works without transformers."""
        return isinstance(self.tokenizer, Tokenizer)

    def tokenize(self, sentences: Sequence[str]) -> Tokens:
        limit = self.sentence_tokens
        if self.portable:
            tokens = [
                found.ids for found in self.tokenizer.encode_batch_fast(tidy(sentences), add_special_tokens=False)
            ]
        else:
            tokens = [self.tokenizer.encode(sentence, add_special_tokens=False) for sentence in tidy(sentences)]
        return [[*ids[:limit], self.separator] for ids in tokens], [len(ids) > limit for ids in tokens]

    def row(self, sentences: Sequence[list[int]]) -> Row:
        """The sentences side by side, with a span for each."""
        row = Row(list(self.opening), [])
        for tokens in sentences:
            row.spans.append((len(row.ids), len(row.ids) + len(tokens)))
            row.ids += tokens
        return row

    @property
    def room(self) -> int:
        """How many tokens of sentences a row holds."""
        return self.row_tokens - len(self.opening)

    def pack(self, sentences: Sequence[list[int]], first_room: int | None = None) -> Iterator[Row]:
        """Whole sentences in as few rows as keep their order."""
        room = first_room or self.room
        held: list[list[int]] = []
        for tokens in sentences:
            if held and len(tokens) > room:
                yield self.row(held)
                held, room = [], self.room
            held.append(tokens)
            room -= len(tokens)
        yield self.row(held)


def bare(tokenizer: Any) -> Any:
    """A copy of what does a transformers tokenizer's work, without the padding and truncation that its file may set."""
    if not isinstance(getattr(tokenizer, "backend_tokenizer", None), Tokenizer):
        return tokenizer
    copy = Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
    copy.no_padding()
    copy.no_truncation()
    return copy


def tidy(sentences: Sequence[str]) -> list[str]:
    """Whitespace collapsed, as in rows, and lone surrogates replaced, as tokenizers refuse them."""
    return [" ".join(sentence.split()).encode(errors="replace").decode() for sentence in sentences]


def position_features(index: np.ndarray, total: np.ndarray | int) -> np.ndarray:
    """(sentences, 4): how far through its document each is, how far from its middle, and from each end."""
    share = (index + 0.5) / total
    features = [share, (2 * share - 1) ** 2, np.log1p(index) / 5, np.log1p(total - 1 - index) / 5]
    return np.stack(features, axis=1).astype(np.float32)


def padded(rows: Sequence[Row], padding: int) -> np.ndarray:
    """(rows, tokens). Padding goes on the right, where it moves no position and a causal model never sees it."""
    ids = np.full((len(rows), max(len(row.ids) for row in rows)), padding, np.int64)
    for place, row in enumerate(rows):
        ids[place, : len(row.ids)] = row.ids
    return ids
