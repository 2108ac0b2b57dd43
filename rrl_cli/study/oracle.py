"""The top-k oracle: the most that any reranking of a classifier's best few labels could score."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from rrl_cli.core.markdown import table
from rrl_cli.model.contents import Model
from rrl_cli.study.bench import COMPARED_COLUMNS, Bench, compared, compared_cells
from rrl_cli.study.findings import Findings
from rrl_cli.training.scores.answers import Answers

if TYPE_CHECKING:
    from matplotlib.axes import Axes

DEEPEST = 5


def oracle(bench: Bench, model: Model) -> Findings:
    answers, logits = bench.answers(model), bench.logits(model)
    depths = range(1, min(DEEPEST, logits.shape[1]) + 1)
    rows = [compared(f"top {k}", answers, [best_of_top(answers, logits, k)], [logits.argmax(1)]) for k in depths]

    def plot(axes: Axes) -> None:
        for key, name in (("macro_f1", "Macro-F1"), ("weighted_f1", "Weighted-F1")):
            axes.plot(depths, [100 * row[key] for row in rows], "o-", label=name)
            axes.fill_between(depths, *(100 * np.array([row["intervals"][key] for row in rows]).T), alpha=0.15)
        axes.set(xlabel="k", xticks=depths)
        axes.legend()

    data = {"corpus": bench.name, "model": model.tag, "oracle": rows}
    sections = [table(("Picking from", *COMPARED_COLUMNS), map(compared_cells, rows))]
    return Findings("oracle", f"Top-k oracle of {model.tag} on {bench.name}", data, sections, plot)


def best_of_top(answers: Answers, logits: np.ndarray, k: int) -> np.ndarray:
    """The best right label among the top k, or else the top one."""
    top, rows = np.argsort(-logits, axis=1, kind="stable")[:, :k], np.arange(len(logits))
    return top[rows, answers.allowed[rows[:, None], top].argmax(1)]
