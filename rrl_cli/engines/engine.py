"""The interface through which the pipeline runs a model's networks, whatever the engine. It imports no torch."""

from __future__ import annotations

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from types import ModuleType

import numpy as np

from rrl_cli.core.settings import NetworkSettings, Pretrained
from rrl_cli.model.batch import Batch, Batcher
from rrl_cli.model.contents import Classifier, Space, Weights
from rrl_cli.model.rise import Array


@dataclass(frozen=True, slots=True)
class Blueprint:
    """The settings and weights that an engine is built from. `embedder` is None if there is no label space."""

    network: NetworkSettings
    names: list[str]
    weights: Weights
    embedder: Pretrained | None
    space_weights: Weights

    @classmethod
    def of(cls, classifier: Classifier, space: Space | None) -> Blueprint:
        about = classifier.description
        return cls(
            about.network, about.names, classifier.weights, *(space.embedder, space.weights) if space else (None, {})
        )


@dataclass(frozen=True, slots=True)
class Evidence:
    """The networks' outputs for a batch, each of shape (sentences, labels).

    `cosines` is None without a label space, and zero for the sentences that the label space did not see.
    """

    logits: Array
    cosines: Array | None


class Engine(ABC):
    """Runs a model. Its results are arrays of the library `arrays`, on its device. Use them only within `session`."""

    batcher: Batcher
    has_space: bool
    arrays: ModuleType = np
    overlaps = False  # whether a second thread should bring the next batch before the last is done

    @abstractmethod
    def logits(self, batch: Batch) -> Array:
        """The classifier's logits, of shape (sentences, labels)."""

    @abstractmethod
    def vectors(self, batch: Batch) -> Array:
        """(sentences, width): what the encoder of a packed network hands to its head."""

    @abstractmethod
    def cosines(self, batch: Batch, wanted: np.ndarray) -> Array:
        """The cosine with each label, of shape (wanted, labels), for the sentences at `wanted`, which is not empty."""

    def session(self) -> AbstractContextManager[object]:
        return nullcontext()

    def to_host(self, array: Array) -> np.ndarray:
        return array

    def expect(self, sentences: int) -> None:  # noqa: B027 - most engines have no use for it
        """Tells the engine about how many sentences are still to come, so that it can decide whether to compile."""
