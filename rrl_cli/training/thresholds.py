"""Fitting a calibration to labelled sentences."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace

import numpy as np
from scipy.optimize import minimize

from rrl_cli.model import rise
from rrl_cli.model.decision import Calibration, Decisions, Reranking, decide, log_softmax
from rrl_cli.training.review import review_threshold

FOLDS = 5
PRIOR = 1.0  # keeps the weights finite on a small corpus that the model gets all right
LEAST_SHARE = 0.005  # or a label that the corpus lacks would be favoured without bound


@dataclass(frozen=True, slots=True)
class Sample:
    """A row per labelled sentence. `document` and `corpus` number the ones that it is in.

    `all_cosines` says that easy sentences have cosines too. A light label space gives them at no further cost.
    """

    logits: np.ndarray
    cosines: np.ndarray | None
    allowed: np.ndarray
    document: np.ndarray
    corpus: np.ndarray
    all_cosines: bool = False

    def __getitem__(self, rows: np.ndarray) -> Sample:
        cosines = None if self.cosines is None else self.cosines[rows]
        own = self.logits[rows], cosines, self.allowed[rows], self.document[rows], self.corpus[rows]
        return Sample(*own, self.all_cosines)


def fit(sample: Sample, target_accuracy: float, balance: float = 0.0) -> Calibration:
    logits, cosines, allowed = sample.logits, sample.cosines, sample.allowed

    def review_below(calibration: Calibration, cosines: np.ndarray | None) -> float:
        decisions = decide(logits, cosines, calibration)
        right = allowed[np.arange(len(allowed)), decisions.label]
        return review_threshold(decisions.confidence, right, sample.document, sample.corpus, target_accuracy)

    (sharpness,) = _weights(logits[..., None], allowed, [1.0])
    calibration = Calibration(rise.hardness_threshold(logits, allowed), 1 / sharpness, 0.0, target_accuracy)
    if balance:
        shares = np.exp(log_softmax(logits * sharpness)).mean(0).clip(LEAST_SHARE)
        calibration = replace(calibration, balance=balance, offsets=tuple((-balance * np.log(shares)).tolist()))
    calibration = replace(calibration, review_below=review_below(calibration, None))
    if cosines is None:
        return calibration
    read = rise.is_hard(logits, calibration.hard_below) | sample.all_cosines
    logit_weight, cosine_weight = _weights(np.stack([logits, cosines], -1)[read], allowed[read], [sharpness, 1.0])
    reranking = Reranking(logit_weight, cosine_weight, 0.0, sample.all_cosines)
    calibration = replace(calibration, reranking=reranking, rerank=True)
    return replace(calibration, reranking=replace(reranking, review_below=review_below(calibration, cosines)))


def cross_validate(sample: Sample, target_accuracy: float, balance: float = 0.0) -> Decisions:
    """Each sentence's decision under a calibration that was fitted without its document."""
    fold, parts = _folds(sample), []
    for held in (fold == number for number in np.unique(fold)):
        calibration = fit(sample[held if held.all() else ~held], target_accuracy, balance)
        own = sample[held]
        parts.append(decide(own.logits, own.cosines, calibration))
    back = np.argsort(np.argsort(fold, kind="stable"))
    return Decisions(*(np.concatenate([getattr(part, key.name) for part in parts])[back] for key in fields(Decisions)))


def ever_hard(sample: Sample) -> np.ndarray:
    """The sentences that `fit` or any fold of `cross_validate` finds hard. An embedder reads only those."""
    fold = _folds(sample)
    parts = [sample, *(sample[fold != number] for number in np.unique(fold))]
    return rise.is_hard(sample.logits, max(rise.hardness_threshold(part.logits, part.allowed) for part in parts))


def _folds(sample: Sample) -> np.ndarray:
    """By document. A single document is divided by sentence, and a single sentence cannot be divided at all."""
    numbers, group = np.unique(sample.document, return_inverse=True)
    return (group if len(numbers) > 1 else np.arange(len(group))) % FOLDS


def _weights(features: np.ndarray, allowed: np.ndarray, start: list[float]) -> list[float]:
    """The positive weights under which softmax(features @ weights) makes the right labels most likely."""
    known = allowed.any(1)
    features, allowed, centre = features[known].astype(np.float64), allowed[known], np.log(start)

    def loss(log_weights: np.ndarray) -> float:
        right = np.where(allowed, log_softmax(features @ np.exp(log_weights)), -np.inf)
        return -np.logaddexp.reduce(right, axis=1).sum() + PRIOR * ((log_weights - centre) ** 2).sum()

    return np.exp(minimize(loss, centre, method="L-BFGS-B", bounds=[(-5, 5)] * len(start)).x).tolist()
