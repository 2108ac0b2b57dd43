"""Runs the experiments of docs/papers.md, and rewrites its tables. The prose around them is yours to check.

python benchmarks/papers.py CORPORA -o FOLDER
"""

from __future__ import annotations

import gzip
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import stdev
from typing import Any

from pages import Workspace, rewrite, rrl

from rrl_cli.core.figures import gain, percent
from rrl_cli.core.markdown import table
from rrl_cli.study.bench import COMPARED_COLUMNS, compared_cells

TINY = "google/bert_uncased_L-2_H-128_A-2@30b0a37ccaaa32f332884b96992754e246e48c5f"
SWEEP = "--backbone", TINY, "--rank", 16, "--learning-rate", 3e-3
SIZES = 2, 4, "N"
SELECTED = "random", "bm25", "sbert"
JUDGMENTS = 40  # of LegalEval, for the classifier with no context
SPACE_STEPS = 150

# Published weighted-F1, by the start of our row's name.
CONTEXT_PAPER = {
    "before": "67.2 / – / 79.7",
    "after": "56.7 / 79.7 / 81.3",
    "surrounding": "62.9 / 77.3 / 75.5",
    "random": "46.9 / 67.1 / 74.7",
    "bm25": "51.6 / 69.4 / 76.0",
    "sbert": "52.2 / 69.0 / 76.2",
}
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


class Experiments(Workspace):
    def study(self, name: str, corpus: str, *options: object) -> dict[str, Any]:
        rrl("study", name, self.split(corpus, "test"), "-o", self.folder / corpus, *options)
        return json.loads((self.folder / corpus / f"{name}.json").read_bytes())

    def made(self, name: str, *command: object) -> Path:
        """The model that the command makes, unless an earlier run has made it."""
        if not (self.folder / name).exists():
            rrl(*command, "-o", self.folder / name)
        return self.folder / name

    def sweep(self, *options: object) -> list[dict[str, Any]]:
        """The first row is always the encoder with no context, which the gains are over."""
        train, dev = (self.split("cs-abstracts", name) for name in ("train", "dev"))
        first = "--train", train, "--dev", dev, "--architecture", "encoder", "--context", "none"
        return self.study("sweep", "cs-abstracts", *first, *SWEEP, *options)["variants"]

    def architectures(self) -> Iterator[tuple[str, str]]:
        others = each("--architecture", ("packed", "hsln", "hsln-crf"))
        rows = self.sweep(*others, "--context", "surrounding", "-k", 2, "--epochs", 5, "--seeds", 3)
        spreads = (percent(stdev(run["weighted_f1"] for run in row["runs"])) for row in rows)
        cells = ((*compared_cells(row), spread) for row, spread in zip(rows, spreads, strict=True))
        yield "architectures", table(("", *COMPARED_COLUMNS, "Spread of weighted-F1"), cells)

    def windows(self) -> Iterator[tuple[str, str]]:
        """At k = N, a selected window in document order is the surrounding one, so it is not trained again."""
        grids = (
            (*each("--context", ("before", "after", "surrounding")), *each("-k", SIZES)),
            (*each("--context", SELECTED), *each("-k", SIZES[:-1])),
            (*each("--context", ("bm25", "sbert")), *each("-k", SIZES), "--order", "relevance"),
        )
        rows = {row["name"]: row for grid in grids for row in self.sweep(*grid, "--epochs", 2)}
        alone, *windowed = rows.values()
        cells: dict[str, dict[str, str]] = {}
        for row in windowed:
            window, size, *order = row["name"].removeprefix("encoder: ").split(", ")
            cells.setdefault(", ".join([window, *order]), {})[size] = gained(row, "weighted_f1")
        sizes = [f"k = {size}" for size in SIZES]
        lines = (
            (name, *(own.get(size, "") for size in sizes), CONTEXT_PAPER.get(name, "")) for name, own in cells.items()
        )
        intro = f"Gain in weighted-F1 over the {percent(alone['weighted_f1'])} of no context:"
        yield "windows", f"{intro}\n\n" + table(("Window", *sizes, "Paper: DeepRhole / LegalEval / SCOTUS"), lines)
        narrow = alone, *(row for row in windowed if row["name"].endswith("k = 2"))
        models = (self.folder / "cs-abstracts" / "models" / row["models"][0] for row in narrow)
        levels = self.study("hardness", "cs-abstracts", *each("-m", models))["levels"]
        lines = ((row["level"], f"{row['sentences']:,}", percent(row["accuracy"])) for row in levels)
        yield "hardness", table(("Level", "Sentences", "The models' mean accuracy"), lines)

    def rise(self, corpus: str, *options: object) -> str:
        found = self.study("rise", corpus, *options)
        hard = [row for row in found["hard"] if row["name"].startswith(("classifier", "RiSE", "no confusion"))]
        share = found["subsets"]["hard"]["sentences"] / sum(part["sentences"] for part in found["subsets"].values())
        parts = (
            beside(found["all"], "Paper's Llama-3-8B, weighted-F1", RISE_PAPER),
            f"On the {share:.0%} of sentences that are hard (the easy ones have a weighted-F1 of "
            f"{percent(found['subsets']['easy']['weighted_f1'])}):",
            beside(hard, "Paper's BERT", RISE_PAPER_HARD),
        )
        return "\n\n".join(parts)

    def without_context(self) -> Iterator[tuple[str, str]]:
        train, dev = self.split("legaleval", "train"), ("--dev", self.split("legaleval", "dev"))
        own, others = f"{train}:{JUDGMENTS}", self.folder / "others.jsonl"
        others.write_bytes(b"".join(gzip.decompress(train.read_bytes()).splitlines(True)[JUDGMENTS : 2 * JUDGMENTS]))
        alone = self.made("alone", "train", own, *dev, "--context", "none", "--epochs", 2, "--space-steps", 0)
        spaces = {
            "as above": ("--train", own, "--space-steps", SPACE_STEPS),
            "trained on other judgments": ("--train", others, "--space-steps", SPACE_STEPS),
            "on BERT-Tiny": ("--train", own, "--space-steps", SPACE_STEPS, "--embedder", TINY),
        }
        lines = []
        for number, (name, options) in enumerate(spaces.items()):
            model = self.made(f"space-{number}", "calibrate", dev[1], "-m", alone, *options)
            found = self.study("rise", "legaleval", "-m", model)
            hard = next(row for row in found["hard"] if row["name"].startswith("RiSE"))
            itself = next(row for row in found["all"] if row["name"].startswith("similarity alone"))
            lines.append((name, percent(itself["weighted_f1"]), gained(hard, "macro_f1"), gained(hard, "weighted_f1")))
        columns = "Label space", "Weighted-F1 alone", "Hard: gain in macro-F1", "Hard: gain in weighted-F1"
        yield "spaces", table(columns, lines)
        model = "-m", self.folder / "space-0"
        yield "rise alone", self.rise("legaleval", *model, *dev, *spaces["as above"])
        sweep = self.study("threshold", "legaleval", *model)["thresholds"]
        cells = ((f"{row['hard']:.0%}", *compared_cells(row)) for row in sweep)
        yield "threshold", table(("Reranked", "Threshold", *COMPARED_COLUMNS), cells)

    def with_context(self) -> Iterator[tuple[str, str]]:
        model = "-m", "judgment-fast"
        yield "rise in context", self.rise("legaleval", *model)
        oracle = self.study("oracle", "legaleval", *model)["oracle"]
        yield "oracle", table(("Picking from", *COMPARED_COLUMNS), map(compared_cells, oracle[:3]))


if __name__ == "__main__":
    experiments = Experiments.from_arguments(__doc__)
    for part in (experiments.architectures, experiments.windows, experiments.without_context, experiments.with_context):
        rewrite("papers.md", part())
