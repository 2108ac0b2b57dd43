"""Everything that `rrl evaluate` says of a model's decisions."""

from __future__ import annotations

from typing import Any

import numpy as np

from rrl_cli.training.scores import f1
from rrl_cli.training.scores.answers import Answers
from rrl_cli.training.scores.confidence import calibration_error, coverage, kept

Report = dict[str, Any]


def summary(answers: Answers, final: np.ndarray, confidence: np.ndarray, review: np.ndarray) -> Report:
    right = answers.right(final)
    return {
        "documents": len(np.unique(answers.document)),
        "sentences": len(answers),
        "any_of": answers.any_of,
        **f1.scores(answers, final),
        "ece": calibration_error(confidence, right),
        "intervals": f1.intervals(answers, final),
        "unflagged": kept(~review, right),
    }


def details(answers: Answers, final: np.ndarray, confidence: np.ndarray) -> Report:
    names, matrix = f1.confusion(answers, final)
    return {
        "per_label": f1.per_label(answers, final),
        "confusion": {"labels": names, "matrix": matrix},
        "coverage": coverage(confidence, answers.right(final)),
    }


def hard_and_easy(answers: Answers, hard: np.ndarray, before: np.ndarray, after: np.ndarray) -> Report:
    """Scores before and after reranking, with an interval of the gain. A subset with no sentences is left out."""
    subsets = {"hard": hard, "easy": ~hard, "all": np.ones_like(hard)}
    return {
        name: {
            "sentences": int(rows.sum()),
            "changed": int((before != after)[rows].sum()),
            "before": f1.scores(answers[rows], before[rows]),
            "after": f1.scores(answers[rows], after[rows]),
            "gain_intervals": f1.intervals(answers[rows], after[rows], against=(before[rows],)),
        }
        for name, rows in subsets.items()
        if rows.any()
    }
