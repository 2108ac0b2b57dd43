"""A network as the prediction path uses it: documents in, logits out."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from rrl_cli.nn.network import Network

GPU_CHARACTERS = 1_000_000


class Reader:
    """`group_characters` is how much text `read` should get at once.

    On a CPU that is one document, so that its logits are exactly the same whatever its neighbours.
    """

    def __init__(self, network: Network) -> None:
        self.network = network
        self.group_characters = 0 if network.device.type == "cpu" else GPU_CHARACTERS

    def read(self, documents: Sequence[Sequence[str]]) -> list[tuple[np.ndarray, list[bool]]]:
        """Each document's logits, and which of its sentences were cut short. No document is empty."""
        prepared = [self.network.prepare(sentences) for sentences in documents]
        logits = np.split(self.network.logits(prepared), list(accumulate(map(len, documents)))[:-1])
        return [(part, document.truncated) for part, document in zip(logits, prepared, strict=True)]
