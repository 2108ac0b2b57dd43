"""Document mode: encode whole sentences side by side, pool each, and read them in order."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn

from rrl_cli.core.settings import NetworkSettings, Runtime
from rrl_cli.model.networks.encoder import mean_pool
from rrl_cli.model.networks.network import Network, Passage, read_in_order
from rrl_cli.model.packing import Row, position_features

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
    head: Head

    def __init__(self, settings: NetworkSettings, labels: int, runtime: Runtime) -> None:
        super().__init__(settings, runtime)
        self.head = Head(self.encoder.width, labels)

    def forward(self, passages: list[Passage]) -> Tensor:
        vectors = self.encoder([row for passage in passages for row in self._pack(passage)], mean_pool)
        counts = [len(passage.targets) for passage in passages]
        index = np.concatenate([np.arange(passage.targets.start, passage.targets.stop) for passage in passages])
        positions = position_features(index, np.repeat([len(passage.document.tokens) for passage in passages], counts))
        return self.head(vectors, torch.from_numpy(positions).to(self.device), counts)

    def _pack(self, passage: Passage) -> Iterator[Row]:
        room = self.encoder.packer.room
        if self.training and passage.size() > room:
            room = int(torch.randint(room // 4, room, ()))  # row edges move between epochs
        return self.encoder.packer.pack(passage.tokens, room)
