"""Runs the experiments of docs/papers.md, and rewrites its tables. The prose around them is yours to check.

python benchmarks/papers.py CORPORA RATINGS -o FOLDER
"""

from __future__ import annotations

import csv
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, stdev
from typing import Any

import openpyxl
from build_models import fetch_start
from pages import Workspace, rewrite, rrl

from rrl_cli.core.figures import gain, percent
from rrl_cli.core.markdown import table
from rrl_cli.core.settings import MINILM, Order
from rrl_cli.study.bench import COMPARED_COLUMNS, compared_cells

SEEDS = 3
LIGHT = "--backbone", "light"
EPOCHS = 4
SMALL_STEPS = "--step-tokens", 2000  # so that a few epochs are enough
SIZES = 2, 6
SPACES = {
    "MiniLM, reading a sentence alone": ("--embedder", MINILM.id, "--space-steps", 150),
    "light, reading the document": ("--embedder", "light", "--space-steps", 400),
}
RATERS = 7  # models, as in the paper
RATINGS = {"Facile": 1, "Plutôt facile": 2, "Plutôt difficile": 3, "Difficile": 4}
IN_CONTEXT = "releases/fd6593c/judgment-fast"  # MiniLM in document mode, with a label space as the paper has it

# The context paper's gain in weighted-F1 on LegalEval, at its best k.
CONTEXT_PAPER = {
    "before": "–",
    "after": "+10.0",
    "surrounding": "+7.5",
    "random": "-2.7",
    "bm25": "-0.3",
    "sbert": "-0.8",
}
# Published scores, by the start of our row's name.
RISE_ROWS = "classifier", "RiSE", "no confusion weights", "no fine-tuning", "similarity alone"
RISE_PAPER = dict(zip(RISE_ROWS, ("73.2", "74.4", "73.8", "73.2", "67.0"), strict=True))
RISE_PAPER_HARD = {"classifier": "36.2 / 44.2", "RiSE": "43.5 / 47.3"}


def beside(rows: list[dict[str, Any]], heading: str, published: dict[str, str]) -> str:
    def theirs(name: str) -> str:
        return next((figure for start, figure in published.items() if name.startswith(start)), "")

    return table(("", *COMPARED_COLUMNS, heading), ((*compared_cells(row), theirs(row["name"])) for row in rows))


def gained(row: dict[str, Any], key: str) -> str:
    return gain(row["gain"][key], row["gain_intervals"][key])


def each(option: str, values: Iterable[object]) -> list[object]:
    return [word for value in values for word in (option, value)]


@dataclass(frozen=True)
class Experiments(Workspace):
    ratings: Path

    def study(self, name: str, *options: object, test: Path | None = None) -> dict[str, Any]:
        rrl("study", name, test or self.split("legaleval", "test"), "-o", self.folder, *options)
        return json.loads((self.folder / f"{name}.json").read_bytes())

    def made(self, name: str, *command: object) -> Path:
        """The model that the command makes, unless an earlier run has made it."""
        if not (self.folder / name).exists():
            rrl(*command, "-o", self.folder / name)
        return self.folder / name

    @property
    def learning(self) -> tuple[object, ...]:
        return "--train", self.split("legaleval", "train"), "--dev", self.split("legaleval", "dev")

    def sweep(self, *options: object, test: Path | None = None) -> list[dict[str, Any]]:
        """The first row is always the encoder with no context, which the gains are over."""
        first = "--architecture", "encoder", "--context", "none"
        return self.study("sweep", *first, *options, test=test)["variants"]

    def on_legaleval(self, *options: object) -> list[dict[str, Any]]:
        return self.sweep(*self.learning, *LIGHT, *options)

    def architectures(self) -> Iterator[tuple[str, str]]:
        others = each("--architecture", ("packed", "hsln", "hsln-crf"))
        rows = self.on_legaleval(*others, *SMALL_STEPS, "--epochs", EPOCHS, "--seeds", SEEDS)
        spreads = (percent(stdev(run["weighted_f1"] for run in row["runs"])) for row in rows)
        cells = ((*compared_cells(row), spread) for row, spread in zip(rows, spreads, strict=True))
        yield "architectures", table(("", *COMPARED_COLUMNS, "Spread of weighted-F1"), cells)

    def windows(self) -> Iterator[tuple[str, str]]:
        alone, *rows = self.on_legaleval(*each("--context", CONTEXT_PAPER), *each("-k", SIZES), "--epochs", 3)
        gains = {row["name"]: gained(row, "weighted_f1") for row in rows}
        lines = (
            (name, *(gains[f"encoder: {name}, k = {size}"] for size in SIZES), theirs)
            for name, theirs in CONTEXT_PAPER.items()
        )
        intro = f"Gain in weighted-F1 over the {percent(alone['weighted_f1'])} of no context:"
        yield "windows", f"{intro}\n\n" + table(("Window", *(f"k = {size}" for size in SIZES), "Paper's BERT"), lines)

    def order(self) -> Iterator[tuple[str, str]]:
        """With the modified HSLN, since the light encoder pools a row and so hardly sees its order."""
        whole = "--architecture", "hsln", "--hsln-context", "bm25", "-k", "N", *each("--order", Order)
        rows = self.on_legaleval(*whole, *SMALL_STEPS, "--epochs", 2)
        yield "order", table(("", *COMPARED_COLUMNS), map(compared_cells, rows))

    def rated_halves(self) -> list[Path]:
        """The rated opinions as two corpora, which take every other one."""
        rows = list(openpyxl.load_workbook(self.ratings, read_only=True).worksheets[0].values)[1:]
        rated = [
            (*str(key).split("#"), text, label, RATINGS.get(str(how), "")) for _, key, text, label, how, *_ in rows
        ]
        opinions = sorted({row[0] for row in rated})
        paths = [self.folder / f"rated-{half}.csv" for half in range(2)]
        for half, path in enumerate(paths):
            with path.open("w", encoding="utf-8", newline="") as file:
                own = (row for row in rated if row[0] in opinions[half::2])
                csv.writer(file).writerows([("document", "index", "text", "label", "rating"), *own])
        return paths

    def hardness(self) -> Iterator[tuple[str, str]]:
        train, test = self.rated_halves()
        models = self.sweep("--train", train, *LIGHT, "--seeds", RATERS, test=test)[0]["models"]
        paths = (self.folder / "models" / name for name in models)
        self.study("hardness", *each("-m", paths), "--ratings", "rating", test=test)
        tables = (self.folder / "hardness.md").read_text(encoding="utf-8").split("\n\n")
        yield "hardness", "\n\n".join([part.strip() for part in tables if part.startswith("|")][:2])

    def rise(self, *options: object) -> str:
        found = self.study("rise", *options)
        hard = [row for row in found["hard"] if row["name"].startswith(("classifier", "RiSE", "no confusion"))]
        share = found["subsets"]["hard"]["sentences"] / sum(part["sentences"] for part in found["subsets"].values())
        parts = (
            beside(found["all"], "Paper's Llama-3-8B, weighted-F1", RISE_PAPER),
            f"On the {share:.0%} of sentences that are hard (the easy ones have a weighted-F1 of "
            f"{percent(found['subsets']['easy']['weighted_f1'])}):",
            beside(hard, "Paper's BERT", RISE_PAPER_HARD),
        )
        return "\n\n".join(parts)

    def reranked(self, number: int, options: tuple[object, ...]) -> Iterator[dict[str, Any]]:
        """What `rrl study rise` finds for each seed of the classifier with no context, given its own label space."""
        _, train, _, dev = self.learning
        for seed, name in enumerate(self.on_legaleval("--epochs", EPOCHS, "--seeds", SEEDS)[0]["models"]):
            own = "-m", self.folder / "models" / name, "--train", train, "--seed", seed
            yield self.study("rise", "-m", self.made(f"space-{number}-{seed}", "calibrate", dev, *own, *options))

    def without_context(self) -> Iterator[tuple[str, str]]:
        lines = []
        for number, (name, options) in enumerate(SPACES.items()):
            runs = list(self.reranked(number, options))
            itself = [row["weighted_f1"] for run in runs for row in run["all"] if row["name"].startswith("similarity")]
            gains = [row["gain"] for run in runs for row in run["hard"] if row["name"].startswith("RiSE")]
            cells = (", ".join(f"{100 * own[key]:+.1f}" for own in gains) for key in ("macro_f1", "weighted_f1"))
            lines.append((name, percent(mean(itself)), *cells))
        columns = "Label space", "Weighted-F1 alone", "Hard: gain in macro-F1", "Hard: gain in weighted-F1"
        yield "spaces", table(columns, lines)
        model = "-m", self.folder / "space-0-0"
        yield "rise alone", self.rise(*model)
        found = self.study("rise", "-m", self.folder / "space-1-0", *self.learning, *[*SPACES.values()][1])
        yield "weightings", table(("", *COMPARED_COLUMNS), map(compared_cells, found["hard"][:4]))
        sweep = self.study("threshold", *model)["thresholds"]
        cells = ((f"{row['hard']:.0%}", *compared_cells(row)) for row in sweep)
        yield "threshold", table(("Reranked", "Threshold", *COMPARED_COLUMNS), cells)

    def with_context(self) -> Iterator[tuple[str, str]]:
        fetch_start(IN_CONTEXT, self.folder)
        model = "-m", self.folder / IN_CONTEXT
        yield "rise in context", self.rise(*model)
        oracle = self.study("oracle", *model)["oracle"]
        yield "oracle", table(("Picking from", *COMPARED_COLUMNS), map(compared_cells, oracle[:3]))


if __name__ == "__main__":
    work = Experiments.from_arguments(__doc__, ratings="g16_hardness_results.xlsx of AnasBelfathi/rise-framework")
    for part in (work.architectures, work.windows, work.order, work.without_context, work.hardness, work.with_context):
        rewrite("papers.md", part())
