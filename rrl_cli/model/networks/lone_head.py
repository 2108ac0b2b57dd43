"""The head of a packed network without its encoder, to run on sentence vectors that are already there."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from rrl_cli.core.batching import fill
from rrl_cli.model.networks import lora
from rrl_cli.model.networks.packed import Head
from rrl_cli.model.packing import position_features
from rrl_cli.model.tokens import ranges

SHORT, TOGETHER = 20, 300  # sentences; short documents share a call, but a CPU reads a long one ten times as fast alone


class LoneHead(nn.Module):
    """Its weights have the names that they have in a model folder."""

    def __init__(self, width: int, labels: int) -> None:
        super().__init__()
        self.head = Head(width, labels)

    @classmethod
    def untrained(cls, weights: lora.Weights, labels: int, seed: int = 0) -> LoneHead:
        """A head for the encoder of the model that has these weights."""
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            return cls(len(weights["head.norm.weight"]), labels).eval()

    @classmethod
    def of(cls, weights: lora.Weights) -> LoneHead:
        made = cls.untrained(weights, len(weights["head.out.bias"]))
        lora.restore(made, head_of(weights))
        return made

    def forward(self, documents: Sequence[np.ndarray]) -> Tensor:
        """(sentences, labels), from each document's (sentences, width)."""
        short = [index for index, vectors in enumerate(documents) if len(vectors) <= SHORT]
        alone = ([index] for index, vectors in enumerate(documents) if len(vectors) > SHORT)
        logits: dict[int, Tensor] = {}
        for indices in (*fill(short, lambda index: len(documents[index]), TOGETHER), *alone):
            own = [documents[index] for index in indices]
            logits.update(zip(indices, self._read(own).split(list(map(len, own))), strict=True))
        return torch.cat([logits[index] for index in range(len(documents))])

    @torch.no_grad()
    def logits(self, documents: Sequence[np.ndarray]) -> np.ndarray:
        return self(documents).numpy()

    def _read(self, documents: list[np.ndarray]) -> Tensor:
        counts = np.array([len(vectors) for vectors in documents])
        positions = position_features(ranges(0, counts), np.repeat(counts, counts))
        return self.head(torch.from_numpy(np.concatenate(documents)), torch.from_numpy(positions), counts.tolist())


def head_of(weights: lora.Weights) -> lora.Weights:
    return {name: value for name, value in weights.items() if name.startswith("head.")}
