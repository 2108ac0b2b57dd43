"""From logits and cosines to labels, confidences and flags."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from rrl_cli.decision import rise

DECIMALS = 4
MOST_SURE = 0.9999  # so that a review threshold of 1 flags everything


@dataclass(frozen=True, slots=True)
class Reranking:
    """A hard sentence's probabilities are the softmax of its logits and cosines, so weighted."""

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
    """An item per sentence in each. Labels are indices."""

    label: np.ndarray
    confidence: np.ndarray
    runner_up: np.ndarray
    hard: np.ndarray
    reranked: np.ndarray
    review: np.ndarray


def decide(logits: np.ndarray, cosines: np.ndarray | None, calibration: Calibration) -> Decisions:
    """Without cosines nothing is reranked. Only those of hard sentences are read."""
    hard = rise.is_hard(logits, calibration.hard_below)
    balanced = logits + calibration.offsets if calibration.offsets else logits
    first = label = balanced.argmax(1)
    scores, review_below = logits / calibration.temperature, calibration.review_below
    if cosines is not None and (reranking := calibration.reranking):
        label = rise.rerank(balanced, rise.guarded_scores(balanced, cosines), hard)
        scores = np.where(hard[:, None], reranking.logit_weight * logits + reranking.cosine_weight * cosines, scores)
        review_below = reranking.review_below
    chosen = np.eye(logits.shape[1], dtype=bool)[label]
    confidence = np.exp(log_softmax(scores)[chosen]).round(DECIMALS).clip(max=MOST_SURE)
    runner_up = np.where(label != first, first, np.where(chosen, -np.inf, scores).argmax(1))
    return Decisions(label, confidence, runner_up, hard, label != first, confidence < review_below)


def log_softmax(scores: np.ndarray) -> np.ndarray:
    scores = scores.astype(np.float64)
    return scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
