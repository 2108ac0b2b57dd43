"""From logits and cosines to labels, confidences and flags."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from types import ModuleType

import numpy as np

from rrl_cli.model import rise
from rrl_cli.model.rise import Array

DECIMALS = 4
FEWEST_DOCUMENTS = 10  # a calibration on fewer says little of how often labels are right in the next one
MOST_SURE = 0.9999  # so that a review threshold of 1 flags everything


@dataclass(frozen=True, slots=True)
class Reranking:
    """The weights of logits and cosines in the softmax that gives a hard sentence's probabilities.

    With `weighs_all` it gives an easy sentence's too. That one keeps its label, but is less sure if the two disagree.
    """

    logit_weight: float
    cosine_weight: float
    review_below: float
    weighs_all: bool = False


@dataclass(frozen=True, slots=True)
class Calibration:
    """`review_below` holds without reranking. `rerank` is the default, and `reranking` None without a label space.

    `offsets` favour rare labels, by the strength `balance`. They sway which label is chosen, and not its confidence.
    """

    hard_below: float
    temperature: float
    review_below: float
    target_accuracy: float
    reranking: Reranking | None = None
    rerank: bool = False
    balance: float = 0.0
    offsets: tuple[float, ...] = ()

    @property
    def cosines_below(self) -> float:
        """The variance of the logits under which a sentence's cosines are read."""
        return np.inf if self.reranking and self.reranking.weighs_all else self.hard_below


@dataclass(frozen=True, slots=True)
class Decisions:
    """Each sentence's label, confidence and flags, as parallel arrays. Labels and parts are indices of labels."""

    label: Array
    confidence: Array
    runner_up: Array
    hard: Array
    reranked: Array
    review: Array
    part: Array
    part_confidence: Array

    def map(self, change: Callable[[Array], Array]) -> Decisions:
        return type(self)(*(change(getattr(self, key.name)) for key in fields(self)))


@dataclass(frozen=True, slots=True)
class DecisionsWithProbabilities(Decisions):
    """`probabilities` has the shape (sentences, labels), and is rounded as `confidence` is."""

    probabilities: Array


def decide(
    logits: Array,
    cosines: Array | None,
    calibration: Calibration,
    parts: Sequence[str] = (),
    xp: ModuleType = np,
    with_probabilities: bool = False,
) -> Decisions:
    """Chooses labels and flags from logits, and reranks hard sentences if there are `cosines`.

    `parts` names each label's part, and `xp` is NumPy or torch.
    """
    hard = rise.is_hard(logits, calibration.hard_below, xp)
    balanced = logits
    if calibration.offsets:
        balanced = logits + xp.asarray(calibration.offsets, dtype=xp.float64, device=logits.device)
    first = label = balanced.argmax(1)
    scores, review_below = logits / calibration.temperature, calibration.review_below
    if cosines is not None and (reranking := calibration.reranking):
        label = rise.rerank(balanced, rise.guarded_scores(balanced, cosines, xp), hard, xp)
        both = reranking.logit_weight * logits + reranking.cosine_weight * cosines
        scores = both if reranking.weighs_all else xp.where(hard[:, None], both, scores)
        review_below = reranking.review_below
    chosen = xp.arange(logits.shape[1], device=logits.device) == label[:, None]
    probabilities = xp.exp(log_softmax(scores, xp))
    part, part_confidence = label, (confidence := _rounded(xp.where(chosen, probabilities, 0.0).sum(1), xp))
    if len(set(parts)) < len(parts):
        together = xp.asarray(np.equal.outer(parts, parts), dtype=xp.float64, device=logits.device)
        sums = probabilities @ together
        part, part_confidence = sums.argmax(1), _rounded(xp.amax(sums, axis=1), xp)
    runner_up = xp.where(label != first, first, xp.where(chosen, -xp.inf, scores).argmax(1))
    made = label, confidence, runner_up, hard, label != first, confidence < review_below, part, part_confidence
    return DecisionsWithProbabilities(*made, _rounded(probabilities, xp)) if with_probabilities else Decisions(*made)


def _rounded(probability: Array, xp: ModuleType) -> Array:
    return xp.round(probability, decimals=DECIMALS).clip(max=MOST_SURE)


def log_softmax(scores: Array, xp: ModuleType = np) -> Array:
    scores = xp.asarray(scores, dtype=xp.float64)
    scores = scores - xp.amax(scores, axis=1, keepdims=True)
    return scores - xp.log(xp.exp(scores).sum(1, keepdims=True))
