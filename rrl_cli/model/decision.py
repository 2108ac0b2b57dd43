"""From logits and cosines to labels, confidences and flags."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, fields
from types import ModuleType

import numpy as np

from rrl_cli.model import rise
from rrl_cli.model.rise import Array

DECIMALS = 4
MOST_SURE = 0.9999  # so that a review threshold of 1 flags everything


@dataclass(frozen=True, slots=True)
class Reranking:
    """The weights of logits and cosines in the softmax that gives a hard sentence's probabilities."""

    logit_weight: float
    cosine_weight: float
    review_below: float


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


@dataclass(frozen=True, slots=True)
class Decisions:
    """Each sentence's label, confidence and flags, as parallel arrays. Labels are indices."""

    label: Array
    confidence: Array
    runner_up: Array
    hard: Array
    reranked: Array
    review: Array

    def map(self, change: Callable[[Array], Array]) -> Decisions:
        return Decisions(*(change(getattr(self, key.name)) for key in fields(self)))


def decide(logits: Array, cosines: Array | None, calibration: Calibration, xp: ModuleType = np) -> Decisions:
    """Chooses labels and flags from logits, and reranks hard sentences if there are `cosines`.

    `xp` is NumPy or torch.
    """
    hard = rise.is_hard(logits, calibration.hard_below, xp)
    balanced = logits
    if calibration.offsets:
        balanced = logits + xp.asarray(calibration.offsets, dtype=xp.float64, device=logits.device)
    first = label = balanced.argmax(1)
    scores, review_below = logits / calibration.temperature, calibration.review_below
    if cosines is not None and (reranking := calibration.reranking):
        label = rise.rerank(balanced, rise.guarded_scores(balanced, cosines, xp), hard, xp)
        scores = xp.where(hard[:, None], reranking.logit_weight * logits + reranking.cosine_weight * cosines, scores)
        review_below = reranking.review_below
    chosen = xp.arange(logits.shape[1], device=logits.device) == label[:, None]
    probability = xp.exp(xp.where(chosen, log_softmax(scores, xp), 0.0).sum(1))
    confidence = xp.round(probability, decimals=DECIMALS).clip(max=MOST_SURE)
    runner_up = xp.where(label != first, first, xp.where(chosen, -xp.inf, scores).argmax(1))
    return Decisions(label, confidence, runner_up, hard, label != first, confidence < review_below)


def log_softmax(scores: Array, xp: ModuleType = np) -> Array:
    scores = xp.asarray(scores, dtype=xp.float64)
    scores = scores - xp.amax(scores, axis=1, keepdims=True)
    return scores - xp.log(xp.exp(scores).sum(1, keepdims=True))
