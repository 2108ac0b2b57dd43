"""Sentences to token ids. It imports no torch, so that worker processes and ONNX Runtime can share it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

import numpy as np

from rrl_cli.model.numbering import with_standard_number
from rrl_cli.model.word_cache import ID_BYTES, as_bytes, by_own_words, by_word, tidy
from rrl_cli.model.words import Words


@dataclass(frozen=True, slots=True)
class Sequences:
    """Lists of token ids, end to end in one array. `edges` has the start of each list, and then the total."""

    ids: np.ndarray
    edges: np.ndarray

    def __len__(self) -> int:
        return len(self.edges) - 1

    def __getitem__(self, index: int) -> np.ndarray:
        return self.ids[self.edges[index] : self.edges[index + 1]]

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.edges)

    def take(self, indices: np.ndarray) -> Sequences:
        lengths = self.lengths[indices]
        return Sequences(self.ids[ranges(self.edges[indices], lengths)], edges_of(lengths))

    def lists(self) -> list[list[int]]:
        ids = self.ids.tolist()
        return [ids[start:end] for start, end in pairwise(self.edges.tolist())]


@dataclass(frozen=True)
class Tokeniser:
    """Cuts each sentence to `most` tokens, of which `tail` are its last, and puts it between `opening` and `closing`.

    `tokenizer` is `Words`, a `Tokenizer` from `bare`, or one of the few that transformers has in Python alone.
    """

    tokenizer: Any
    opening: list[int]
    closing: list[int]
    most: int
    tail: int = 0

    @property
    def portable(self) -> bool:
        """Whether it works without transformers."""
        return isinstance(self.tokenizer, Words) or _is_fast(self.tokenizer)

    def is_like(self, other: Tokeniser) -> bool:
        return (
            _is_fast(self.tokenizer)
            and _is_fast(other.tokenizer)
            and self.tokenizer.to_str() == other.tokenizer.to_str()
        )

    def __call__(self, sentences: Sequence[str]) -> tuple[Sequences, np.ndarray]:
        """The tokens of each sentence, and whether it was cut short."""
        return self.fit(self.whole(sentences))

    def whole(self, sentences: Sequence[str]) -> list[bytes]:
        """Each sentence's own ids, which any tokeniser with the same tokenizer can `fit`."""
        return list(self._encode([*map(with_standard_number, sentences)]))

    def fit(self, whole: list[bytes]) -> tuple[Sequences, np.ndarray]:
        limit, tail = self.most * ID_BYTES, self.tail * ID_BYTES
        opening, closing = as_bytes(self.opening), as_bytes(self.closing)
        cut = (ids if len(ids) <= limit else ids[: limit - tail] + ids[len(ids) - tail :] for ids in whole)
        ids = np.frombuffer(bytearray().join([opening + tokens + closing for tokens in cut]), np.int32)
        lengths = np.fromiter(map(len, whole), np.int64, len(whole)) // ID_BYTES
        kept = lengths.clip(max=self.most) + len(self.opening) + len(self.closing)
        return Sequences(ids, edges_of(kept)), lengths > self.most

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        """Without the word cache."""
        return Tokeniser, (self.tokenizer, self.opening, self.closing, self.most, self.tail)

    @cached_property
    def _encode(self) -> Callable[[Sequence[str]], Iterable[bytes]]:
        tokenizer = self.tokenizer
        if isinstance(tokenizer, Words):
            return partial(map, by_own_words(tokenizer.ids))
        if not self.portable:
            return lambda texts: (as_bytes(tokenizer.encode(tidy(text), add_special_tokens=False)) for text in texts)
        if encode := by_word(tokenizer):
            return lambda texts: map(encode, texts)
        return lambda texts: (
            as_bytes(found.ids) for found in tokenizer.encode_batch_fast([*map(tidy, texts)], add_special_tokens=False)
        )


def bare(tokenizer: Any) -> Any:
    """A copy of what does a transformers tokenizer's work, without the padding and truncation that its file may set."""
    if not _is_fast(getattr(tokenizer, "backend_tokenizer", None)):
        return tokenizer
    copy = deepcopy(tokenizer.backend_tokenizer)
    copy.no_padding()
    copy.no_truncation()
    return copy


def _is_fast(tokenizer: Any) -> bool:
    from tokenizers import Tokenizer

    return isinstance(tokenizer, Tokenizer)


def edges_of(lengths: Sequence[int] | np.ndarray) -> np.ndarray:
    """Where stretches of these lengths start if they are laid end to end, and then their total."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def ranges(starts: np.ndarray | int, lengths: np.ndarray, dtype: type = np.int64) -> np.ndarray:
    """`range(start, start + length)` for each pair, end to end."""
    edges = edges_of(lengths)
    return np.arange(edges[-1], dtype=dtype) + np.repeat((starts - edges[:-1]).astype(dtype), lengths)
