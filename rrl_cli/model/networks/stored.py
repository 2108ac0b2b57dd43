"""Sentence vectors that an encoder has already made, in that encoder's place."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from rrl_cli.model.networks.encoder import Encoder, Tokens
from rrl_cli.model.tokens import edges_of


class StoredEncoder(Encoder):
    """Each sentence is one token, whose id is its row in a table. It knows only the documents that it was given."""

    def __init__(self, vectors: dict[tuple[str, ...], np.ndarray]) -> None:
        super().__init__()
        self._firsts = dict(zip(vectors, edges_of([*map(len, vectors)]).tolist(), strict=False))
        self._table = torch.from_numpy(np.concatenate(list(vectors.values())))
        self.width, self.device = self._table.shape[1], self._table.device

    def tokenise(self, sentences: Sequence[str]) -> Tokens:
        first = self._firsts[tuple(sentences)]
        return [[row] for row in range(first, first + len(sentences))]

    def sentences(self, passages: list[Tokens]) -> Tensor:
        return self._table[[row for passage in passages for (row,) in passage]]
