"""The light encoder: word vectors, two convolutions and pooling. A CPU trains it in minutes."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from rrl_cli.core.batching import fill
from rrl_cli.core.records import Span
from rrl_cli.core.settings import NetworkSettings, Runtime
from rrl_cli.model.networks import devices
from rrl_cli.model.networks.encoder import Pool, RowEncoder
from rrl_cli.model.packing import Row, light_packer
from rrl_cli.model.tokens import edges_of, ranges
from rrl_cli.model.words import FOCUS, PLACES, REACH, SEPARATOR, SHAPES, TINY, UNKNOWN, Words, light_inputs

WORD_WIDTH, WIDTH = 128, 160
CALL_TOKENS = 32_768
WORD_DROPOUT = 0.25


class LightEncoder(RowEncoder):
    """A sentence's vector is the attention-weighted mean of its tokens' vectors, and their 4-norm, a soft maximum."""

    width, token_width = 2 * WIDTH, WIDTH

    def __init__(self, settings: NetworkSettings, words: Words, runtime: Runtime) -> None:
        super().__init__()
        self.device, self.packer = devices.choose(runtime.device), light_packer(words, settings)
        self.words = nn.Embedding(len(words.words), WORD_WIDTH)
        self.shapes = nn.Parameter(0.3 * torch.randn(SHAPES, 1, WORD_WIDTH))
        self.places = nn.Parameter(0.1 * torch.randn(PLACES, WORD_WIDTH))
        self.near, self.far = nn.Linear(3 * WORD_WIDTH, WIDTH), nn.Linear(3 * WIDTH, WIDTH)
        self.attend = nn.Linear(WIDTH, 1)

    def forward(self, rows: list[Row], pool: Pool | None = None) -> Tensor:
        return torch.cat([self._encode(part, pool) for part in fill(rows, lambda row: len(row.ids), CALL_TOKENS)])

    def _encode(self, rows: list[Row], pool: Pool | None) -> Tensor:
        ids, edges = np.concatenate([row.ids for row in rows]), edges_of([len(row.ids) for row in rows])
        if pool:
            hidden = self.hidden(ids).float()  # a row's padding has read the row before, so it is left out
            places = np.arange(np.diff(edges).max())
            own = (places >= REACH) & (places < np.diff(edges)[:, None])
            tokens = devices.upload(np.where(own, edges[:-1, None] + places - REACH + 1, 0), self.device)
            return pool(functional.embedding(tokens, functional.pad(hidden, (0, 0, 1, 0))), rows)
        spans = np.concatenate([np.array(row.spans) + first for row, first in zip(rows, edges, strict=False)])
        return self.pooled(ids, spans[:, 0], spans[:, 1] - spans[:, 0])

    def summary(self, row: Row) -> Span:
        return REACH, len(row.ids)

    def pooled(self, ids: np.ndarray, starts: np.ndarray, lengths: np.ndarray) -> Tensor:
        """A vector for each span of `ids`, which is whole rows end to end."""
        x = self.hidden(ids).float()
        inside, offsets = (devices.upload(a, self.device) for a in (ranges(starts - REACH, lengths), edges_of(lengths)))

        def total(values: Tensor) -> Tensor:
            return functional.embedding_bag(inside, values, offsets[:-1], mode="sum")

        weights = (FOCUS * self.attend(x).float().tanh()).exp()
        squares = x * x
        return torch.cat([total(x * weights) / total(weights), (total(squares * squares) + TINY) ** 0.25], 1)

    def hidden(self, ids: np.ndarray) -> Tensor:
        """A vector for each token but the first `REACH`, which are padding."""
        words, marks = (devices.upload(array, self.device) for array in light_inputs(ids))
        if self.training:
            dropped = torch.rand(len(words), device=self.device) < WORD_DROPOUT
            words = words.masked_fill(dropped & (words > SEPARATOR), UNKNOWN)
        x = self.words(words) + functional.embedding(marks, (self.shapes + self.places).flatten(0, 1))
        x = _convolve(x, self.near, 1).relu_()
        return x[2:-2] + _convolve(x, self.far, 2).relu_()


def _convolve(x: Tensor, layer: nn.Linear, gap: int) -> Tensor:
    """`layer` over each token and those at `gap` on either side. Tokens that lack one of them are left out.

    A convolution's own kernels would be planned anew for each number of tokens.
    """
    return layer(torch.cat([x[: -2 * gap], x[gap:-gap], x[2 * gap :]], 1))
