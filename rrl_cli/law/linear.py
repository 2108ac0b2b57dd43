"""Small linear models over named features. `scripts/learn_law.py` fits them, and `learnt/` holds their weights."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import repeat
from pathlib import Path

import orjson

FOLDER = Path(__file__).parent / "learnt"

Weights = dict[str, float]
"""A weight for each feature. That of "" is the bias."""


@cache
def learnt(name: str) -> dict[str, Weights]:
    """The models in one file, by what each decides."""
    models: dict[str, Weights] = orjson.loads((FOLDER / f"{name}.json").read_bytes())
    return models


def chance(weights: Weights, features: Iterable[str]) -> float:
    """The probability of a yes, for a thing that has these features. None of them may come twice."""
    score = weights[""] + math.fsum(map(weights.get, features, repeat(0.0)))
    return (1 + math.tanh(score / 2)) / 2


def chances(classes: Mapping[str, Weights], features: Mapping[str, float]) -> dict[str, float]:
    """The probability of each class, for a thing whose features have these values."""
    scores = {
        name: weights[""] + math.fsum(weights.get(key, 0.0) * value for key, value in features.items())
        for name, weights in classes.items()
    }
    top = max(scores.values())
    total = sum(math.exp(score - top) for score in scores.values())
    return {name: math.exp(score - top) / total for name, score in scores.items()}
