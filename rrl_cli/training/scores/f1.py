"""Accuracy and F1 over the gold's classes, with intervals from a bootstrap over documents."""

from __future__ import annotations

import numpy as np

from rrl_cli.training.scores.answers import Answers

MEASURES = ("accuracy", "macro_f1", "weighted_f1")
RESAMPLES = 1000
STRETCHES = 20

Interval = tuple[float, float]


def scores(answers: Answers, predicted: np.ndarray) -> dict[str, float]:
    return {name: float(value) for name, value in _measures(_counts(answers, predicted).sum(0)).items()}


def intervals(answers: Answers, *runs: np.ndarray, against: tuple[np.ndarray, ...] = ()) -> dict[str, Interval]:
    """95% intervals of the runs' mean scores, or of their lead over the runs `against`, on the same resamples."""
    ours, theirs = _resampled(answers, runs), _resampled(answers, against) if against else None
    return {name: _middle(ours[name] - (theirs[name] if theirs else 0)) for name in MEASURES}


def paired(ours: tuple[Answers, np.ndarray], theirs: tuple[Answers, np.ndarray]) -> dict[str, Interval]:
    """95% intervals of our lead, where each side has answers to the same sentences in labels of its own."""
    leading, trailing = (_resampled(answers, (predicted,)) for answers, predicted in (ours, theirs))
    return {name: _middle(leading[name] - trailing[name]) for name in MEASURES}


def per_label(answers: Answers, predicted: np.ndarray) -> dict[str, dict[str, float]]:
    hits, support, guesses = _counts(answers, predicted).sum(0)
    return {
        answers.class_name(index): {
            "precision": float(hits[index] / max(guesses[index], 1)),
            "recall": float(hits[index] / max(support[index], 1)),
            "f1": float(2 * hits[index] / (support[index] + guesses[index])),
            "support": int(support[index]),
        }
        for index in np.flatnonzero(support + guesses).tolist()
    }


def confusion(answers: Answers, predicted: np.ndarray) -> tuple[list[str], list[list[int]]]:
    """The classes that occur, and the counts with a row per gold class and a column per predicted one."""
    gold, guessed = answers.classes(predicted)
    used = np.union1d(gold, guessed)
    matrix = np.zeros((len(used), len(used)), dtype=int)
    np.add.at(matrix, (np.searchsorted(used, gold), np.searchsorted(used, guessed)), 1)
    return [answers.class_name(index) for index in used], matrix.tolist()


def _middle(values: np.ndarray) -> Interval:
    return float(np.quantile(values, 0.025)), float(np.quantile(values, 0.975))


def _counts(answers: Answers, predicted: np.ndarray) -> np.ndarray:
    """(documents, 3, classes): hits, gold sentences and predictions. A lone document counts as several stretches."""
    gold, guessed = answers.classes(predicted)
    numbers, document = np.unique(answers.document, return_inverse=True)
    if len(numbers) == 1:  # or every resample would be the same, and an interval would claim certainty
        numbers, document = np.unique(np.arange(len(gold)) * STRETCHES // len(gold), return_inverse=True)
    counts = np.zeros((max(len(numbers), 1), 3, len(answers.names)))
    np.add.at(counts[:, 0], (document, gold), gold == guessed)
    np.add.at(counts[:, 1], (document, gold), 1)
    np.add.at(counts[:, 2], (document, guessed), 1)
    return counts


def _measures(counts: np.ndarray) -> dict[str, np.ndarray]:
    hits, support, guesses = np.moveaxis(counts, -2, 0)
    f1, total = 2 * hits / (support + guesses).clip(1), support.sum(-1).clip(1)
    return {
        "accuracy": hits.sum(-1) / total,
        "macro_f1": f1.sum(-1) / (support > 0).sum(-1).clip(1),
        "weighted_f1": (f1 * support).sum(-1) / total,
    }


def _resampled(answers: Answers, runs: tuple[np.ndarray, ...]) -> dict[str, np.ndarray]:
    counts = np.stack([_counts(answers, predicted) for predicted in runs], axis=1)
    draws = np.random.default_rng(0).multinomial(len(counts), np.full(len(counts), 1 / len(counts)), RESAMPLES)
    return {name: values.mean(1) for name, values in _measures(np.tensordot(draws, counts, 1)).items()}
