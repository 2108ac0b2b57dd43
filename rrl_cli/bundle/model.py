"""A model in memory. `folder` reads and writes it."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rrl_cli.decision.deciding import Calibration
from rrl_cli.labels import Label
from rrl_cli.settings import NetworkSettings, Pretrained, TrainingSettings, Weighting

Weights = dict[str, np.ndarray]


@dataclass(frozen=True, slots=True)
class CorpusUse:
    """`use` is `training`, `dev`, `calibration` or `label space`."""

    name: str
    use: str
    documents: int
    sentences: int
    credit: str = ""
    licence: str = ""


@dataclass(frozen=True, slots=True)
class Score:
    corpus: str
    method: str
    sentences: int
    any_of: bool
    accuracy: float
    macro_f1: float
    weighted_f1: float
    ece: float


@dataclass(frozen=True, slots=True)
class Description:
    """`parent` is the tag of the model that training started from."""

    labels: tuple[Label, ...]
    network: NetworkSettings
    training: TrainingSettings
    corpora: tuple[CorpusUse, ...] = ()
    scores: tuple[Score, ...] = ()
    parent: str = ""
    purpose: str = ""
    licence: str = ""
    not_for: tuple[str, ...] = ()

    @property
    def codes(self) -> list[str]:
        return [label.code for label in self.labels]

    @property
    def names(self) -> list[str]:
        return [label.name for label in self.labels]


@dataclass(frozen=True, slots=True)
class Space:
    """A label space: an adapter on an embedder. With no weights, it is the embedder as published."""

    embedder: Pretrained
    weighting: Weighting
    weights: Weights


@dataclass(frozen=True)
class Classifier:
    """What training makes, and what calibrating leaves alone."""

    description: Description
    weights: Weights

    @cached_property
    def digest(self) -> str:
        """Changes with the weights, and with the labels that their outputs stand for."""
        return digest(self.weights, *self.description.codes)


@dataclass(frozen=True)
class Model:
    name: str
    classifier: Classifier
    calibration: Calibration
    space: Space | None
    fingerprint: str = ""

    @property
    def description(self) -> Description:
        return self.classifier.description

    @property
    def tag(self) -> str:
        """What rows carry as `model`. A model has its fingerprint once it is read from a folder."""
        return f"{self.name}@{self.fingerprint}"


def digest(weights: Weights, *words: str) -> str:
    hashed = hashlib.sha256("\0".join(words).encode())
    for name in sorted(weights):
        hashed.update(name.encode())
        hashed.update(weights[name].tobytes())
    return hashed.hexdigest()
