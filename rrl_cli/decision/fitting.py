"""Fitting a calibration to labelled sentences."""

from __future__ import annotations

from dataclasses import fields, replace

import numpy as np
from scipy.optimize import minimize

from rrl_cli.decision import rise
from rrl_cli.decision.deciding import Calibration, Decisions, Reranking, decide, log_softmax

FOLDS = 5
LEAST_REVIEW = 0.5  # a label that is more likely wrong than right is always flagged
PRIOR = 1.0  # keeps the weights finite on a small corpus that the model gets all right


def fit(logits: np.ndarray, cosines: np.ndarray | None, allowed: np.ndarray, target_accuracy: float) -> Calibration:
    def review_below(calibration: Calibration, cosines: np.ndarray | None) -> float:
        decisions = decide(logits, cosines, calibration)
        right = allowed[np.arange(len(allowed)), decisions.label]
        return review_threshold(decisions.confidence, right, target_accuracy)

    (sharpness,) = _weights(logits[..., None], allowed, [1.0])
    calibration = Calibration(rise.hardness_threshold(logits, allowed), 1 / sharpness, 0.0, target_accuracy)
    calibration = replace(calibration, review_below=review_below(calibration, None))
    if cosines is None:
        return calibration
    hard = rise.is_hard(logits, calibration.hard_below)
    logit_weight, cosine_weight = _weights(np.stack([logits, cosines], -1)[hard], allowed[hard], [sharpness, 1.0])
    calibration = replace(calibration, reranking=Reranking(logit_weight, cosine_weight, 0.0), rerank=True)
    return replace(calibration, reranking=Reranking(logit_weight, cosine_weight, review_below(calibration, cosines)))


def cross_validate(
    logits: np.ndarray, cosines: np.ndarray | None, allowed: np.ndarray, document: np.ndarray, target_accuracy: float
) -> Decisions:
    """Each sentence's decision under a calibration that was fitted without its document.

    A single document is divided by sentence, and a single sentence cannot be divided at all.
    """
    numbers, group = np.unique(document, return_inverse=True)
    fold = (group if len(numbers) > 1 else np.arange(len(document))) % FOLDS
    parts = []
    for held in (fold == number for number in np.unique(fold)):
        rest = held if held.all() else ~held
        calibration = fit(logits[rest], None if cosines is None else cosines[rest], allowed[rest], target_accuracy)
        parts.append(decide(logits[held], None if cosines is None else cosines[held], calibration))
    back = np.argsort(np.argsort(fold, kind="stable"))
    return Decisions(*(np.concatenate([getattr(part, key.name) for part in parts])[back] for key in fields(Decisions)))


def review_threshold(confidence: np.ndarray, right: np.ndarray, target_accuracy: float) -> float:
    """The lowest confidence from which sentences are right as often as the target, or 1 if there is none."""
    order = np.argsort(-confidence, kind="stable")
    accuracy = right[order].cumsum() / np.arange(1, len(order) + 1)
    last_of_ties = np.append(np.diff(confidence[order]) != 0, True)
    reached = confidence[order][(accuracy >= target_accuracy) & last_of_ties]
    if not len(reached):
        return 1.0
    return LEAST_REVIEW if reached[-1] == confidence.min() else max(float(reached[-1]), LEAST_REVIEW)


def _weights(features: np.ndarray, allowed: np.ndarray, start: list[float]) -> list[float]:
    """The positive weights under which softmax(features @ weights) makes the right labels most likely."""
    known = allowed.any(1)
    features, allowed, centre = features[known].astype(np.float64), allowed[known], np.log(start)

    def loss(log_weights: np.ndarray) -> float:
        right = np.where(allowed, log_softmax(features @ np.exp(log_weights)), -np.inf)
        return -np.logaddexp.reduce(right, axis=1).sum() + PRIOR * ((log_weights - centre) ** 2).sum()

    return np.exp(minimize(loss, centre, method="L-BFGS-B", bounds=[(-5, 5)] * len(start)).x).tolist()
