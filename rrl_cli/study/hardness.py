"""Hardness as agreement between models, and how well that agrees with people's ratings."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.stats import rankdata

from rrl_cli.core.errors import CorpusError, UsageError
from rrl_cli.core.figures import percent
from rrl_cli.core.markdown import table
from rrl_cli.corpus.named import documents_of
from rrl_cli.model import rise
from rrl_cli.model.contents import Model
from rrl_cli.study.bench import Bench
from rrl_cli.study.findings import Findings
from rrl_cli.training.scores.f1 import RESAMPLES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LEVELS = ("easy", "rather easy", "rather difficult", "difficult")
UNRATED = -1


def hardness(bench: Bench, models: Sequence[Model], column: str | None) -> Findings:
    if len(models) < 2:
        raise UsageError("Hardness across models needs two or more: repeat -m.")
    rated = _ratings(bench, column) if column else None
    logits = [bench.logits(model) for model in models]
    counts = np.sum(
        [rise.is_hard(own, m.calibration.hard_below) for own, m in zip(logits, models, strict=True)], axis=0
    )
    right = np.mean([bench.answers(m).right(own.argmax(1)) for own, m in zip(logits, models, strict=True)], axis=0)
    level = levels(counts, len(models))
    rows = [
        {
            "level": name,
            "sentences": int(members.sum()),
            "accuracy": float(right[members].mean()) if members.any() else None,
        }
        for name, members in ((name, level == index) for index, name in enumerate(LEVELS))
    ]
    data: dict[str, Any] = {"corpus": bench.name, "models": [model.tag for model in models], "levels": rows}
    cells = ((row["level"], f"{row['sentences']:,}", percent(row["accuracy"])) for row in data["levels"])
    sections = [table(("Level", "Sentences", "The models' mean accuracy"), cells)]
    if rated is not None:
        known = rated != UNRATED
        data["agreement"] = agreement(level[known], rated[known], bench.answers(models[0]).document[known])
        sections += _agreement_tables(data["agreement"])

    def plot(axes: Axes) -> None:
        raters = {"models": level} if rated is None else {"models": level, "people": rated[rated != UNRATED]}
        for offset, (name, given) in enumerate(raters.items()):
            axes.bar(np.arange(4) + 0.4 * offset, 100 * np.bincount(given, minlength=4) / len(given), 0.4, label=name)
        axes.set_xticks(np.arange(4) + 0.2 * (len(raters) - 1), LEVELS)
        axes.set_ylabel("Sentences, %")
        axes.legend()

    return Findings("hardness", f"Hardness across {len(models)} models on {bench.name}", data, sections, plot)


def levels(counts: np.ndarray, models: int) -> np.ndarray:
    """The paper's bands for 7 models are 0, 1–2, 3–4 and 5–7. For another number, they are the same shares."""
    return (counts > 0).astype(int) + (7 * counts > 2 * models) + (7 * counts > 4 * models)


def agreement(ours: np.ndarray, theirs: np.ndarray, document: np.ndarray) -> dict[str, Any]:
    """Cohen's kappa and Spearman's rho. Either is None where a side gives a single level, which leaves it undefined."""
    members = [np.flatnonzero(document == number) for number in np.unique(document)]
    draws = np.random.default_rng(0).integers(len(members), size=(RESAMPLES, len(members)))
    samples = [np.concatenate([members[index] for index in draw]) for draw in draws]
    found: dict[str, Any] = {"sentences": len(ours), "matrix": _matrix(ours, theirs).tolist()}
    for name, measure in (("kappa", _kappa), ("spearman", _spearman)):
        values = [value for rows in samples if (value := measure(ours[rows], theirs[rows])) is not None]
        found[name] = measure(ours, theirs)
        found[f"{name}_interval"] = np.quantile(values, [0.025, 0.975]).tolist() if values else None
    return found


def _matrix(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    return np.bincount(len(LEVELS) * theirs + ours, minlength=len(LEVELS) ** 2).reshape(len(LEVELS), -1)


def _kappa(ours: np.ndarray, theirs: np.ndarray) -> float | None:
    shares = _matrix(ours, theirs) / len(ours)
    chance = shares.sum(0) @ shares.sum(1)
    return float((shares.trace() - chance) / (1 - chance)) if chance < 1 else None


def _spearman(ours: np.ndarray, theirs: np.ndarray) -> float | None:
    return float(np.corrcoef(rankdata(ours), rankdata(theirs))[0, 1]) if np.ptp(ours) and np.ptp(theirs) else None


def _agreement_tables(found: dict[str, Any]) -> list[str]:
    def cell(name: str) -> str:
        value, bounds = found[name], found[f"{name}_interval"]
        return "undefined" if value is None or bounds is None else f"{value:.2f} ({bounds[0]:.2f} to {bounds[1]:.2f})"

    matrix = ((name, *map(str, row)) for name, row in zip(LEVELS, found["matrix"], strict=True))
    return [
        table(
            ("Rated sentences", "Cohen's kappa", "Spearman's rho"),
            [(f"{found['sentences']:,}", cell("kappa"), cell("spearman"))],
        ),
        table(("People (rows) and models (columns)", *LEVELS), matrix),
    ]


def _ratings(bench: Bench, column: str) -> np.ndarray:
    """Each labelled sentence's level. A rating is 1 to 4 or a level's name, and may be blank."""
    scale = {"": UNRATED} | {
        word: index for index, name in enumerate(LEVELS) for word in (name, f"{index + 1}", f"{index + 1}.0")
    }
    ratings = []
    for document in documents_of(bench.test):
        columns = {name.casefold(): values for name, values in document.columns.items()}
        for value, gold in zip(
            columns.get(column.casefold(), [""] * len(document.labels)), document.labels, strict=True
        ):
            if (word := value.strip().casefold()) not in scale:
                raise CorpusError(
                    f"Document {document.id} has the rating {value!r}. Use 1 to 4, or: {', '.join(LEVELS)}."
                )
            ratings += [scale[word]] if gold else []
    if max(ratings) == UNRATED:
        raise CorpusError(f"{bench.name} has no ratings in a column called {column}.")
    return np.array(ratings)
