"""A classifier on one row that holds a sentence and its window."""

from __future__ import annotations

from collections import OrderedDict

import torch
from torch import Tensor, nn

from rrl_cli.core.batching import fill
from rrl_cli.core.settings import NetworkSettings
from rrl_cli.model.networks.encoder import RowEncoder
from rrl_cli.model.networks.network import Network, Passage, Tokenized
from rrl_cli.model.packing import Row
from rrl_cli.text.windows import arrange

WIDTH = 256
HELD_TOKENS = 200_000  # rows are built this many tokens at a time, as k = N fills a whole row for every sentence


class WindowClassifier(Network[RowEncoder]):
    """The head sees the target's own tokens, which tell it from its context, and the span that sums up the row."""

    def __init__(self, settings: NetworkSettings, labels: int, encoder: RowEncoder) -> None:
        super().__init__(settings, encoder)
        self.most_context = self.encoder.packer.row_tokens
        width = 2 * self.encoder.width
        layers = OrderedDict(
            norm=nn.LayerNorm(width),
            dropout=nn.Dropout(0.1),
            project=nn.Linear(width, WIDTH),
            activation=nn.GELU(),
            out=nn.Linear(WIDTH, labels),
        )
        self.head = nn.Sequential(layers)

    def targets(self, most: int) -> int:
        return 1

    def cost(self, passage: Passage) -> int:
        return sum(len(self.row(passage.document, target).ids) for target in passage.targets)

    def forward(self, passages: list[Passage]) -> Tensor:
        rows = (self.row(passage.document, target) for passage in passages for target in passage.targets)
        vectors = [self.encoder(part) for part in fill(rows, lambda row: len(row.ids), HELD_TOKENS)]
        return self.head(torch.cat(vectors).reshape(-1, 2 * self.encoder.width))

    def row(self, document: Tokenized, target: int) -> Row:
        """The target, and as much of its window as fits: the least relevant sentences give way first."""
        room = self.encoder.packer.room - len(document.tokens[target])
        context = []
        for index in document.windows[target].tolist():
            room -= len(document.tokens[index])
            if room < 0:
                break
            context.append(index)
        order = arrange(target, context, self.settings.window.order)
        row = self.encoder.packer.row([document.tokens[index] for index in order])
        return Row(row.ids, [row.spans[order.index(target)], self.encoder.summary(row)])
