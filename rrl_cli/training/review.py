"""The confidence under which a person should check a sentence."""

from __future__ import annotations

import numpy as np

from rrl_cli.model.decision import FEWEST_DOCUMENTS

# A label that is more likely wrong than right is always flagged.
LEVELS = (*(np.arange(100, 200) / 200).tolist(), 0.998, 0.999)
OWN_PROMISE = 500  # sentences; a smaller corpus is too noisy to hold to the target by itself
OWN_MARGIN = 0.02  # at most, or one odd document in one corpus could have every sentence flagged


def review_threshold(
    confidence: np.ndarray, right: np.ndarray, document: np.ndarray, corpus: np.ndarray, target_accuracy: float
) -> float:
    """The lowest level from which sentences are right as often as the target, or 1 if there is none.

    It must hold in each large corpus as well as in all together, so that an easy one cannot hide a hard one. A few
    documents cannot show that any level under the target itself is safe.
    """
    least = target_accuracy if len(np.unique(document)) < FEWEST_DOCUMENTS else 0
    large = [corpus == number for number in np.flatnonzero(np.bincount(corpus) >= OWN_PROMISE)]
    for level in (level for level in LEVELS if level >= least):
        kept = confidence >= level
        if not kept.any():
            break
        own = [rows for rows in (kept & rows for rows in large) if rows.any()]
        each = (max(_cautious_accuracy(right[rows], document[rows]), right[rows].mean() - OWN_MARGIN) for rows in own)
        if min([_cautious_accuracy(right[kept], document[kept]), *each]) >= target_accuracy:
            return level
    return 1.0


def _cautious_accuracy(right: np.ndarray, document: np.ndarray) -> float:
    """The accuracy less one standard error over documents, or new ones would miss the target half the time."""
    surprises = right - right.mean()
    variance = max((np.bincount(document, surprises) ** 2).sum(), (surprises**2).sum())
    return float((right.sum() + 0.5 - np.sqrt(variance)) / (len(right) + 1))  # a few right ones prove little
