"""What RiSE gains, and how many sentences it has to rerank, as the hardness threshold grows."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from rrl_cli.core.figures import percent
from rrl_cli.core.markdown import table
from rrl_cli.model import rise
from rrl_cli.model.contents import Model
from rrl_cli.study.bench import COMPARED_COLUMNS, Bench, Row, compared, compared_cells
from rrl_cli.study.findings import Findings

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def threshold(bench: Bench, model: Model) -> Findings:
    answers, cosines, logits = bench.answers(model), bench.cosines(model), bench.logits(model)
    chosen, variances = model.calibration.hard_below, logits.var(1)
    deciles = np.quantile(variances, np.arange(1, 10) / 10).tolist()
    rows: list[Row] = []
    for level in sorted({0.0, chosen, *deciles, float(variances.max()) * 1.001}):
        hard = rise.is_hard(logits, level)
        labels = rise.rerank(logits, rise.paper_scores(logits, cosines), hard)
        name = f"{level:.2f}" + (" (calibrated)" if level == chosen else "")
        rows.append(
            compared(name, answers, [labels], [logits.argmax(1)]) | {"threshold": level, "hard": float(hard.mean())}
        )

    def plot(axes: Axes) -> None:
        shares = [100 * row["hard"] for row in rows]
        axes.plot(shares, [100 * row["gain"]["weighted_f1"] for row in rows], "o-")
        axes.fill_between(
            shares, *(100 * np.array([row["gain_intervals"]["weighted_f1"] for row in rows]).T), alpha=0.15
        )
        axes.axvline(
            100 * rise.is_hard(logits, chosen).mean(), linestyle="--", color="tab:gray", label="calibrated threshold"
        )
        axes.set(xlabel="Sentences reranked, %", ylabel="Gain in weighted-F1")
        axes.legend()

    cells = ((*compared_cells(row), percent(row["hard"])) for row in rows)
    sections = [table(("Threshold", *COMPARED_COLUMNS, "Reranked"), cells)]
    data = {"corpus": bench.name, "model": model.tag, "calibrated": chosen, "thresholds": rows}
    return Findings("threshold", f"Hardness threshold of {model.tag} on {bench.name}", data, sections, plot)
