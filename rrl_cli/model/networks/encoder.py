"""What a network asks of its encoder. There are three: a transformer, the light encoder, and stored vectors."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence

import torch
from torch import Tensor, nn

from rrl_cli.core.records import Span
from rrl_cli.model.packing import Packer, Row

Tokens = list[list[int]]
"""The ids of each of some neighbouring sentences."""
Pool = Callable[[Tensor, list[Row]], Tensor]
"""From a padded batch of token vectors, (rows, tokens, width), to a vector for each span."""


class Encoder(nn.Module, ABC):
    """Turns sentences into vectors of `width`."""

    width: int
    device: torch.device

    @abstractmethod
    def tokenise(self, sentences: Sequence[str]) -> Tokens:
        """The ids of one whole document."""

    @abstractmethod
    def sentences(self, passages: list[Tokens]) -> Tensor:
        """(sentences, width), for the sentences of all the passages in order."""


class RowEncoder(Encoder):
    """An encoder that reads rows of tokens, and so can read a window too. A token's vector has `token_width`."""

    packer: Packer
    token_width: int

    def tokenise(self, sentences: Sequence[str]) -> Tokens:
        return self.packer.tokeniser(sentences)[0].lists()

    def sentences(self, passages: list[Tokens]) -> Tensor:
        return self([row for passage in passages for row in self._pack(passage)])

    @abstractmethod
    def forward(self, rows: list[Row], pool: Pool | None = None) -> Tensor:
        """A vector for each span of each row, in order. `pool` takes the place of the encoder's own pooling."""

    @abstractmethod
    def summary(self, row: Row) -> Span:
        """The span whose vector sums up a row."""

    def _pack(self, passage: Tokens) -> Iterator[Row]:
        room = self.packer.room
        if self.training and sum(map(len, passage)) > room:
            room = int(torch.randint(room // 4, room, ()))  # row edges move between epochs
        return self.packer.pack(passage, room)
