"""RiSE's arithmetic. Logits and cosines are (sentences, labels), as is `allowed`, which marks the right labels.

What takes `xp` also runs on a GPU: that is the arrays' library, NumPy or torch, and only calls that both have are used.
"""

from __future__ import annotations

from types import ModuleType
from typing import Any

import numpy as np

from rrl_cli.core.settings import Weighting

Array = Any
"""A NumPy array or a torch tensor."""
SCALE = 20  # what a label space's cosines are multiplied by before a softmax


def hardness_threshold(logits: np.ndarray, allowed: np.ndarray) -> float:
    """The mean logit variance of the wrong predictions. Where none is wrong, nothing is hard."""
    wrong = ~allowed[np.arange(len(logits)), logits.argmax(1)]
    return float(logits[wrong].var(1).mean()) if wrong.any() else 0.0


def is_hard(logits: Array, threshold: float, xp: ModuleType = np) -> Array:
    return xp.var(logits, axis=1, correction=0) < threshold


def confusion_weights(logits: np.ndarray, allowed: np.ndarray, weighting: Weighting) -> np.ndarray:
    """(gold, wrong label): how much each negative counts when the label space trains.

    `paper` is P(predicted | gold). That sums to under 1 over the wrong labels, which leaves almost no negatives,
    so `scaled` brings it to a mean of 1 and mixes it evenly with `uniform`.
    """
    count = logits.shape[1]
    gold = allowed / allowed.sum(1, keepdims=True).clip(1)
    paper = gold.T @ (np.eye(count)[logits.argmax(1)] * ~allowed) / gold.sum(0)[:, None].clip(1)
    mean_one = paper / paper.sum(1, keepdims=True).clip(1e-9) * (count - 1)
    uniform = np.ones_like(paper)
    return {Weighting.paper: paper, Weighting.scaled: (mean_one + uniform) / 2, Weighting.uniform: uniform}[weighting]


def log_negatives(allowed: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """What to add to a label space's scores so that each wrong label counts by `weights[gold, wrong]` in the loss."""
    negatives = allowed / allowed.sum(1, keepdims=True) @ weights
    return np.log(np.where(allowed, 1, negatives).clip(1e-9)).astype(np.float32)


def paper_scores(logits: np.ndarray, cosines: np.ndarray) -> np.ndarray:
    """RiSE's scores exactly as published: each logit times its cosine."""
    return logits * cosines


def guarded_scores(logits: Array, cosines: Array, xp: ModuleType = np) -> Array:
    """The rule that models use. Two negatives make no positive, and a constant added to the logits changes nothing.

    Where the two parts favour no label in common, the classifier decides.
    """
    products = (logits - logits.mean(1, keepdims=True)).clip(0) * cosines.clip(0)
    return xp.where(products.any(1, keepdims=True), products, logits)


def rerank(logits: Array, scores: Array, hard: Array, xp: ModuleType = np) -> Array:
    """Each sentence's label: by `scores` where it is hard, and by the classifier elsewhere."""
    return xp.where(hard, scores.argmax(1), logits.argmax(1))
