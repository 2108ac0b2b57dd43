"""Whole documents as arrays of tokens: what an engine is given."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from rrl_cli.annotate import Annotated
from rrl_cli.annotate.features import features_of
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
    features: np.ndarray  # of each sentence, as the model names them
    space_tokens: Sequences | None = None  # each sentence as an embedder's label space reads it
    texts: list[str] | None = None  # each sentence's words, only for an engine that needs them
    for_space: Batch | None = None  # the same documents, as a light label space reads them

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def counts(self) -> np.ndarray:
        """The number of sentences in each document."""
        return np.diff(self.documents)

    def head_features(self) -> np.ndarray:
        """What a packed head reads of each sentence beside its vector."""
        positions = position_features(ranges(0, self.counts), np.repeat(self.counts, self.counts))
        return np.hstack([positions, self.features])

    def sentences(self) -> Sequences:
        return Sequences(self.rows.ids[ranges(self.starts, self.lengths)], edges_of(self.lengths))


@dataclass(frozen=True)
class Batcher:
    """Turns documents into the batches that one engine reads. A worker process gets a copy."""

    packer: Packer
    features: tuple[str, ...] = ()
    space: Tokeniser | None = None
    keeps_text: bool = False
    for_space: Batcher | None = None

    def __call__(self, documents: Sequence[Annotated]) -> Batch:
        """Tokenises and packs documents, leaving out the empty ones. At least one must have a sentence."""
        documents = [document for document in documents if document.sentences]
        texts = [text for document in documents for text in document.texts]
        edges = edges_of([len(document.sentences) for document in documents])
        features = np.concatenate([features_of(document, self.features) for document in documents])
        whole = self.packer.tokeniser.whole(texts)
        tokens, truncated = self.packer.tokeniser.fit(whole)
        rows, starts = self._packed(tokens, edges)
        space_tokens = self.space.fit(whole if self._shares else self.space.whole(texts))[0] if self.space else None
        extras = space_tokens, texts if self.keeps_text else None, self.for_space(documents) if self.for_space else None
        return Batch(rows, starts, tokens.lengths, truncated, edges, features, *extras)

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
