"""Whole documents as arrays of tokens: what an engine is given."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from rrl_cli.model.packing import Packer, position_features
from rrl_cli.model.tokens import Sequences, Tokeniser, edges_of, ranges


@dataclass(frozen=True, slots=True)
class Batch:
    """Whole documents as arrays of tokens. No row or document is empty, and no row spans two documents."""

    rows: Sequences
    starts: np.ndarray  # of each sentence, in `rows.ids`
    lengths: np.ndarray  # of each sentence, in tokens
    truncated: np.ndarray  # whether each sentence was cut short
    documents: np.ndarray  # the first sentence of each, and then the number of sentences
    space_tokens: Sequences | None = None  # each sentence as the label space reads it
    texts: list[str] | None = None  # each sentence's words, only for an engine that needs them

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def counts(self) -> np.ndarray:
        """The number of sentences in each document."""
        return np.diff(self.documents)

    def positions(self) -> np.ndarray:
        return position_features(ranges(0, self.counts), np.repeat(self.counts, self.counts))

    def sentences(self) -> Sequences:
        return Sequences(self.rows.ids[ranges(self.starts, self.lengths)], edges_of(self.lengths))


@dataclass(frozen=True)
class Batcher:
    """Turns sentences into the batches that one engine reads. A worker process gets a copy."""

    packer: Packer
    space: Tokeniser | None = None
    keeps_text: bool = False

    def __call__(self, documents: Sequence[Sequence[str]]) -> Batch:
        """Tokenises and packs documents, leaving out the empty ones. At least one must have a sentence."""
        texts = [sentence for document in documents for sentence in document]
        edges = edges_of([len(document) for document in documents if document])
        whole = self.packer.tokeniser.whole(texts)
        tokens, truncated = self.packer.tokeniser.fit(whole)
        rows, starts = self._packed(tokens, edges)
        space_tokens = self.space.fit(whole if self._shares else self.space.whole(texts))[0] if self.space else None
        return Batch(rows, starts, tokens.lengths, truncated, edges, space_tokens, texts if self.keeps_text else None)

    @cached_property
    def _shares(self) -> bool:
        """Whether the label space has the encoder's tokenizer."""
        return self.space is not None and self.space.is_like(self.packer.tokeniser)

    def _packed(self, tokens: Sequences, documents: np.ndarray) -> tuple[Sequences, np.ndarray]:
        """The rows, and where each sentence starts in them."""
        lengths, opening = tokens.lengths.tolist(), self.packer.opening
        firsts = [a + n for a, b in pairwise(documents.tolist()) for n in self.packer.row_starts(lengths[a:b])]
        cuts = tokens.edges[[*firsts, len(lengths)]]
        ids = np.insert(tokens.ids, np.repeat(cuts[:-1], len(opening)), np.tile(opening, len(firsts)))
        rows_so_far = np.searchsorted(firsts, np.arange(len(lengths)), "right")
        starts = tokens.edges[:-1] + len(opening) * rows_so_far
        return Sequences(ids, cuts + len(opening) * np.arange(len(cuts))), starts
