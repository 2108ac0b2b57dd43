"""A model in memory. `folder` reads and writes it."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from pydantic import with_config

from rrl_cli.core.labels import Label, kind_of_scheme
from rrl_cli.core.records import Kind
from rrl_cli.core.settings import NetworkSettings, Pretrained, TrainingSettings, Weighting
from rrl_cli.model.decision import Calibration
from rrl_cli.model.vocabulary import Vocabulary

Weights = dict[str, np.ndarray]
CROSS_VALIDATED = "cross-validated calibration"  # the method of the score that calibrating records


@dataclass(frozen=True, slots=True)
class CorpusUse:
    """`use` is `training`, `dev`, `calibration`, `label space`, `contrast` or `test`."""

    name: str
    use: str
    documents: int
    sentences: int
    credit: str = ""
    licence: str = ""


@dataclass(frozen=True, slots=True)
class Score:
    """`unflagged_accuracy` is that of the sentences that are not `flagged`. Older folders record neither."""

    corpus: str
    method: str
    sentences: int
    any_of: bool
    accuracy: float
    macro_f1: float
    weighted_f1: float
    ece: float
    flagged: float | None = None
    unflagged_accuracy: float | None = None
    intervals: dict[str, tuple[float, float]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Description:
    """`parent` is the tag of the model that training started from, and `teacher` that of the one that it imitated.

    `kind` is what it takes every document for. Where none is given, a shipped model's labels tell it.
    """

    labels: tuple[Label, ...]
    network: NetworkSettings
    training: TrainingSettings
    corpora: tuple[CorpusUse, ...] = ()
    scores: tuple[Score, ...] = ()
    parent: str = ""
    purpose: str = ""
    licence: str = ""
    not_for: tuple[str, ...] = ()
    teacher: str = ""
    kind: Kind | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", self.kind or kind_of_scheme(self.codes))

    @property
    def codes(self) -> list[str]:
        return [label.code for label in self.labels]

    @property
    def names(self) -> list[str]:
        return [label.name for label in self.labels]


@with_config(extra="forbid")
@dataclass(frozen=True, slots=True)
class CardText:
    """The parts of a card that the model's maker writes. `credits` and `licences` are keyed by corpus or folder."""

    purpose: str = ""
    licence: str = ""
    not_for: tuple[str, ...] = ()
    credits: dict[str, str] = field(default_factory=dict)
    licences: dict[str, str] = field(default_factory=dict)

    def applied_to(self, about: Description) -> Description:
        def find(table: dict[str, str], name: str, known: str) -> str:
            return table.get(name) or table.get(name.partition("/")[0]) or known

        corpora = tuple(
            replace(c, credit=find(self.credits, c.name, c.credit), licence=find(self.licences, c.name, c.licence))
            for c in about.corpora
        )
        return replace(about, corpora=corpora, purpose=self.purpose, licence=self.licence, not_for=self.not_for)


@dataclass(frozen=True, slots=True)
class Space:
    """A label space: a light `network`, or else an adapter on an embedder, which with no weights is as published."""

    embedder: Pretrained
    weighting: Weighting
    weights: Weights
    network: NetworkSettings | None = None


@dataclass(frozen=True)
class Classifier:
    """A trained network's description and weights. Calibration does not change it."""

    description: Description
    weights: Weights

    @cached_property
    def digest(self) -> str:
        """A hash of the weights and of the labels that their outputs stand for."""
        return digest(self.weights, *self.description.codes)


@dataclass(frozen=True)
class Model:
    name: str
    classifier: Classifier
    calibration: Calibration
    space: Space | None
    vocabulary: Vocabulary | None = None
    fingerprint: str = ""

    @property
    def description(self) -> Description:
        return self.classifier.description

    @property
    def tag(self) -> str:
        """What rows carry as `model`. A model has its fingerprint once it is read from a folder."""
        return f"{self.name}@{self.fingerprint}"

    def finds_unfamiliar(self, sentences: Sequence[str]) -> bool:
        """Whether a document is unlike its training corpora. A model with no vocabulary cannot tell."""
        return self.vocabulary is not None and self.vocabulary.is_unfamiliar(sentences)


def digest(weights: Weights, *words: str) -> str:
    hashed = hashlib.sha256("\0".join(words).encode())
    for name in sorted(weights):
        hashed.update(name.encode())
        hashed.update(weights[name].tobytes())
    return hashed.hexdigest()
