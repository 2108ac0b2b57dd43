"""Document mode: encode whole sentences side by side, pool each, and read them in order."""

from __future__ import annotations

from collections.abc import Iterator

import torch
from torch import Tensor, nn

from rrl_cli.nn.encoder import Row, mean_pool
from rrl_cli.nn.network import Network, Passage, read_in_order
from rrl_cli.settings import NetworkSettings, Runtime

WIDTH = 256


class Head(nn.Module):
    def __init__(self, width: int, labels: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.dropout = nn.Dropout(0.2)
        self.project = nn.Linear(width, WIDTH)
        self.position = nn.Linear(4, WIDTH)
        self.lstm = nn.LSTM(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True)
        self.out = nn.Linear(WIDTH, labels)

    def forward(self, sentences: Tensor, positions: Tensor, counts: list[int]) -> Tensor:
        x = self.project(self.dropout(self.norm(sentences))) + self.position(positions)
        return self.out(self.dropout(x + read_in_order(self.lstm, x, counts)))


class PackedTagger(Network):
    def __init__(self, settings: NetworkSettings, labels: int, runtime: Runtime) -> None:
        super().__init__(settings, runtime)
        self.head = Head(self.encoder.width, labels)

    def forward(self, passages: list[Passage]) -> Tensor:
        vectors = self.encoder([row for passage in passages for row in self._pack(passage)], mean_pool)
        positions = torch.cat([position_features(passage) for passage in passages]).to(self.device)
        return self.head(vectors, positions, [len(passage.targets) for passage in passages])

    def _pack(self, passage: Passage) -> Iterator[Row]:
        room = full = self.encoder.row_tokens - len(self.encoder.opening)
        if self.training and passage.size() > full:
            room = int(torch.randint(full // 4, full, ()))  # row edges move between epochs
        held: list[list[int]] = []
        for tokens in passage.tokens:
            if held and len(tokens) > room:
                yield self.encoder.row(held)
                held, room = [], full
            held.append(tokens)
            room -= len(tokens)
        yield self.encoder.row(held)


def position_features(passage: Passage) -> Tensor:
    """(sentences, 4): how far through the document each is, how far from its middle, and from each end."""
    total = len(passage.document.tokens)
    index = torch.arange(passage.targets.start, passage.targets.stop, dtype=torch.float32)
    share = (index + 0.5) / total
    return torch.stack([share, (2 * share - 1) ** 2, index.log1p() / 5, (total - 1 - index).log1p() / 5], dim=1)
