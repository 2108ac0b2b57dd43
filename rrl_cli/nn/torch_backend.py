"""The networks in torch, which runs every architecture on every device."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from rrl_cli.nn import architectures
from rrl_cli.nn.backend import Parts, Text
from rrl_cli.settings import Runtime

if TYPE_CHECKING:
    from rrl_cli.nn.label_space import LabelSpace

GPU_CHARACTERS = 1_000_000


class TorchBackend:
    """On a CPU it takes one document at a time, so that its logits are exactly the same whatever its neighbours."""

    def __init__(self, parts: Parts, runtime: Runtime) -> None:
        self.parts, self._runtime = parts, runtime
        self.network = architectures.load(parts.network, len(parts.names), parts.weights, runtime)
        self.packer = self.network.encoder.packer
        self.on_gpu = self.network.device.type != "cpu"
        self.group_characters = GPU_CHARACTERS if self.on_gpu else 0

    @cached_property
    def space(self) -> LabelSpace:
        """Loaded when a sentence first needs it."""
        from rrl_cli.nn.label_space import LabelSpace

        assert self.parts.embedder is not None
        return LabelSpace.load(self.parts.embedder, self.parts.names, self.parts.space_weights, self._runtime)

    def read(self, texts: Sequence[Text]) -> tuple[np.ndarray, list[bool]]:
        prepared = [self.network.prepare(text.sentences, text.tokens) for text in texts]
        return self.network.logits(prepared), [cut for document in prepared for cut in document.truncated]

    def cosines(self, sentences: Sequence[str]) -> np.ndarray:
        return self.space.cosines(sentences)
