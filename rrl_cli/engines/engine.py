"""The interface through which the pipeline runs a model's networks, whatever the engine. It imports no torch."""

from __future__ import annotations

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from types import ModuleType

import numpy as np

from rrl_cli.core.settings import NetworkSettings, Pretrained
from rrl_cli.model.batch import Batch, Batcher
from rrl_cli.model.contents import Classifier, Space, Weights
from rrl_cli.model.rise import Array, is_hard


@dataclass(frozen=True, slots=True)
class Blueprint:
    """The settings and weights that an engine is built from. A label space has an `embedder`, or is a `light_space`."""

    network: NetworkSettings
    names: list[str]
    weights: Weights
    embedder: Pretrained | None = None
    space_weights: Weights = field(default_factory=dict)
    light_space: Blueprint | None = None

    @classmethod
    def of(cls, classifier: Classifier, space: Space | None) -> Blueprint:
        about = classifier.description
        alone = cls(about.network, about.names, classifier.weights)
        if space and space.network:
            return replace(alone, light_space=cls(space.network, about.names, space.weights))
        return replace(alone, embedder=space.embedder, space_weights=space.weights) if space else alone


class Engine(ABC):
    """Runs a model. Its results are arrays of the library `arrays`, on its device. Use them only within `session`."""

    batcher: Batcher
    has_space: bool
    arrays: ModuleType = np
    overlaps = False  # whether a second thread should bring the next batch before the last is done
    copies = False  # whether it is so small that each worker process should run a copy

    @abstractmethod
    def logits(self, batch: Batch) -> Array:
        """The classifier's logits, of shape (sentences, labels)."""

    @abstractmethod
    def vectors(self, batch: Batch) -> Array:
        """(sentences, width): what the encoder of a packed network hands to its head."""

    @abstractmethod
    def cosines(self, batch: Batch, wanted: np.ndarray) -> Array:
        """The cosine with each label, of shape (wanted, labels), for the sentences at `wanted`, which is not empty."""

    def wanted_cosines(self, batch: Batch, logits: Array, cosines_below: float) -> Array | None:
        """Cosines where the logits' variance is under that, and zeros elsewhere. None without a label space."""
        if not self.has_space:
            return None
        xp = self.arrays
        cosines, hard = xp.zeros_like(logits), np.flatnonzero(self.to_host(is_hard(logits, cosines_below, xp)))
        if batch.space_tokens is not None:  # a sentence with no token has no vector, and a kernel may crash on it
            hard = hard[batch.space_tokens.lengths[hard] > 0]
        if len(hard):
            cosines[hard] = xp.asarray(self.cosines(batch, hard), device=logits.device)
        return cosines

    def session(self) -> AbstractContextManager[object]:
        return nullcontext()

    def to_host(self, array: Array) -> np.ndarray:
        return array

    def expect(self, sentences: int) -> None:  # noqa: B027 - most engines have no use for it
        """Tells the engine about how many sentences are still to come, so that it can decide whether to compile."""
