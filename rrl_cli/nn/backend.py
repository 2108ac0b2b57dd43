"""What the prediction path asks of a model's networks, whichever engine runs them. It imports no torch."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from rrl_cli.nn.tokens import Packer, Tokens
from rrl_cli.settings import NetworkSettings, Pretrained


@dataclass(frozen=True, slots=True)
class Parts:
    """All that a model's networks are made from. An `embedder` of None means that it has no label space."""

    network: NetworkSettings
    names: list[str]
    weights: dict[str, np.ndarray]
    embedder: Pretrained | None
    space_weights: dict[str, np.ndarray]


@dataclass(frozen=True, slots=True)
class Text:
    """One document. It has `tokens` if a worker process has already made them, with the backend's packer."""

    sentences: Sequence[str]
    tokens: Tokens | None = None

    def size(self) -> int:
        return sum(map(len, self.sentences)) + 1


class Backend(Protocol):
    """`group_characters` is how much text `read` should get at once."""

    packer: Packer
    group_characters: int
    on_gpu: bool

    def read(self, texts: Sequence[Text]) -> tuple[np.ndarray, list[bool]]:
        """The logits of all the sentences in order, and which were cut short. No text is empty."""

    def cosines(self, sentences: Sequence[str]) -> np.ndarray:
        """(sentences, labels), in the label space."""
