"""Differences between two systems that were scored on the same items."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.stats import bootstrap

from rrl_cli.core.figures import gain


def lead(ours: Sequence[float], theirs: Sequence[float]) -> str:
    """The mean difference in points, with its 95% interval from 10,000 resamples of the items."""
    differences = np.subtract(ours, theirs)
    resampled = bootstrap((differences,), np.mean, n_resamples=10_000, method="percentile", random_state=0)
    return gain(differences.mean(), resampled.confidence_interval)
