"""Whether confidence means what it says."""

from __future__ import annotations

import numpy as np

BINS = 10
LEVELS = (0.0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)


def calibration_error(confidence: np.ndarray, right: np.ndarray) -> float:
    """Expected calibration error over ten bins of equal width."""
    bins = np.minimum((confidence * BINS).astype(int), BINS - 1)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(right))


def kept(keep: np.ndarray, right: np.ndarray) -> dict[str, float | None]:
    """The share of sentences that are kept, and how many of those are right."""
    return {"coverage": float(keep.mean()), "accuracy": float(right[keep].mean()) if keep.any() else None}


def coverage(confidence: np.ndarray, right: np.ndarray) -> list[dict[str, float | None]]:
    return [{"min_confidence": level, **kept(confidence >= level, right)} for level in LEVELS]
