"""Document mode: encode each sentence once, and read the sentences' vectors and features in order."""

from __future__ import annotations

import numpy as np
from torch import Tensor, nn
from torch.nn import functional

from rrl_cli.core.settings import NetworkSettings
from rrl_cli.model.networks import devices
from rrl_cli.model.networks.encoder import Encoder
from rrl_cli.model.networks.network import Network, Passage
from rrl_cli.model.networks.recurrent import read_in_order
from rrl_cli.model.packing import POSITIONS, position_features
from rrl_cli.model.rise import SCALE

WIDTH = 256


class Head(nn.Module):
    """Over a light encoder, a logit is `SCALE` times a cosine, so that such a network can be a label space."""

    def __init__(self, width: int, labels: int, settings: NetworkSettings) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.dropout = nn.Dropout(0.3)
        self.project = nn.Linear(width, WIDTH)
        self.position = nn.Linear(POSITIONS + len(settings.features), WIDTH)
        self.lstm = _lstm()
        self.deeper = nn.ModuleList(_lstm() for _ in range(settings.head_layers - 1))
        self.out = nn.Linear(WIDTH, labels, bias=not settings.light)

    def forward(self, sentences: Tensor, features: Tensor, counts: list[int]) -> Tensor:
        """`features` holds each sentence's position, and then those that the settings name."""
        x = self.project(self.dropout(self.norm(sentences))) + self.position(features)
        for lstm in (self.lstm, *self.deeper):
            x = x + read_in_order(lstm, self.dropout(x), counts)
        if self.out.bias is None:
            return SCALE * functional.normalize(self.dropout(x)) @ functional.normalize(self.out.weight).T
        return self.out(self.dropout(x))


class PackedTagger(Network[Encoder]):
    head: Head

    def __init__(self, settings: NetworkSettings, labels: int, encoder: Encoder) -> None:
        super().__init__(settings, encoder)
        self.head = Head(encoder.width, labels, settings)

    def forward(self, passages: list[Passage]) -> Tensor:
        vectors = self.encoder.sentences([passage.tokens for passage in passages])
        counts = [len(passage.targets) for passage in passages]
        index = np.concatenate([np.arange(passage.targets.start, passage.targets.stop) for passage in passages])
        positions = position_features(index, np.repeat([len(passage.document.tokens) for passage in passages], counts))
        features = np.hstack([positions, np.concatenate([p.document.features[p.rows] for p in passages])])
        return self.head(vectors, devices.upload(features, self.device), counts)


def _lstm() -> nn.LSTM:
    return nn.LSTM(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True)
