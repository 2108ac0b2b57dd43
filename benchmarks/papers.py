"""Runs the experiments of docs/papers.md, and rewrites its tables. The prose around them is yours to check.

python benchmarks/papers.py CORPORA -o FOLDER
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from pages import Workspace, rewrite, rrl

from rrl_cli.core.figures import percent
from rrl_cli.core.markdown import table
from rrl_cli.study.bench import COMPARED_COLUMNS, compared_cells

SWEEP = "-k", 2, "--epochs", 1, "--rank", 8, "--step-tokens", 512

# Published weighted-F1, by the start of our row's name.
CONTEXT_PAPER = {
    "encoder: none": "52.2 / 69.7 / 75.6",
    "encoder: before": "67.2 / – / 79.7",
    "encoder: after": "56.7 / 79.7 / 81.3",
    "encoder: surrounding": "62.9 / 77.3 / 75.5",
    "encoder: random": "46.9 / 67.1 / 74.7",
    "encoder: bm25": "51.6 / 69.4 / 76.0",
    "encoder: sbert": "52.2 / 69.0 / 76.2",
    "modified HSLN": "– / 83.6 / 79.2",
    "BERT-HSLN": "54.5 / 93.1 / 79.7",
}
RISE_ROWS = "classifier", "RiSE", "no confusion weights", "no fine-tuning", "similarity alone"
RISE_PAPER = {
    "cs-abstracts": dict(zip(RISE_ROWS, ("74.6", "72.8", "71.6", "62.3", "70.8"), strict=True)),
    "legaleval": dict(zip(RISE_ROWS, ("73.2", "74.4", "73.8", "73.2", "67.0"), strict=True)),
}
RISE_PAPER_HARD = {
    "cs-abstracts": {"classifier": "40.8 / 43.7", "RiSE": "43.3 / 45.1"},
    "legaleval": {"classifier": "36.2 / 44.2", "RiSE": "43.5 / 47.3"},
}


def beside(rows: list[dict[str, Any]], heading: str, published: dict[str, str]) -> str:
    def theirs(name: str) -> str:
        return next((figure for start, figure in published.items() if name.startswith(start)), "")

    return table(("", *COMPARED_COLUMNS, heading), ((*compared_cells(row), theirs(row["name"])) for row in rows))


class Experiments(Workspace):
    def study(self, name: str, corpus: str, *options: object) -> dict[str, Any]:
        rrl("study", name, self.split(corpus, "test"), "-o", self.folder / corpus, *options)
        return json.loads((self.folder / corpus / f"{name}.json").read_bytes())

    def on_abstracts(self) -> Iterator[tuple[str, str]]:
        train, dev = (self.split("cs-abstracts", name) for name in ("train", "dev"))
        if not (trained := self.folder / "trained").exists():
            rrl("train", train, "--dev", dev, "-o", trained)
        variants = self.study("sweep", "cs-abstracts", "--train", train, "--dev", dev, *SWEEP)["variants"]
        yield "sweep", beside(variants, "Paper: DeepRhole / LegalEval / SCOTUS", CONTEXT_PAPER)
        models = (self.folder / "cs-abstracts" / "models" / row["models"][0] for row in variants)
        levels = self.study("hardness", "cs-abstracts", *(word for model in models for word in ("-m", model)))["levels"]
        cells = ((row["level"], f"{row['sentences']:,}", percent(row["accuracy"])) for row in levels)
        yield "hardness", table(("Level", "Sentences", "The models' mean accuracy"), cells)

        yield self.rise("cs-abstracts", "-m", trained, "--train", train, "--dev", dev)

    def rise(self, corpus: str, *options: object) -> tuple[str, str]:
        found = self.study("rise", corpus, *options)
        hard = [row for row in found["hard"] if row["name"].startswith(("classifier", "RiSE"))]
        share = found["subsets"]["hard"]["sentences"] / sum(part["sentences"] for part in found["subsets"].values())
        parts = (
            beside(found["all"], "Paper's Llama-3-8B, weighted-F1", RISE_PAPER[corpus]),
            f"On the {share:.0%} of sentences that are hard (the easy ones have a weighted-F1 of "
            f"{percent(found['subsets']['easy']['weighted_f1'])}):",
            beside(hard, "Paper's BERT", RISE_PAPER_HARD[corpus]),
        )
        return f"rise {corpus}", "\n\n".join(parts)

    def on_judgments(self) -> Iterator[tuple[str, str]]:
        model = "-m", "judgment-fast"
        yield self.rise("legaleval", *model)
        oracle = self.study("oracle", "legaleval", *model)["oracle"]
        yield "oracle", table(("Picking from", *COMPARED_COLUMNS), map(compared_cells, oracle[:3]))
        sweep = self.study("threshold", "legaleval", *model)["thresholds"]
        cells = ((f"{row['hard']:.0%}", *compared_cells(row)) for row in sweep[::2])
        yield "threshold", table(("Reranked", "Threshold", *COMPARED_COLUMNS), cells)


if __name__ == "__main__":
    experiments = Experiments.from_arguments(__doc__)
    rewrite("papers.md", experiments.on_judgments())
    rewrite("papers.md", experiments.on_abstracts())
