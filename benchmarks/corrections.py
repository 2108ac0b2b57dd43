"""What correcting the flagged sentences gains, against correcting as many random ones.

python benchmarks/corrections.py TRAIN TEST -o FOLDER [-m MODEL] [--documents 4] [--seed 0]

The corrector is simulated: it copies gold labels from a few documents of TRAIN. Every other step is an rrl command.
"""

from __future__ import annotations

import argparse
import json
import random
from pathlib import Path
from typing import Any

import numpy as np
import pages

from rrl_cli.core.figures import gain, percent
from rrl_cli.corpus import LabelledDocument, read_corpus
from rrl_cli.model.names import open_model
from rrl_cli.training.scores import f1
from rrl_cli.training.scores.answers import Answers, labelled


def rrl(*arguments: object) -> list[dict[str, Any]]:
    return [json.loads(line) for line in pages.rrl(*arguments).splitlines()]


def write(path: Path, records: list[dict[str, Any]]) -> Path:
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def corrected(documents: list[LabelledDocument], rows: list[dict[str, Any]], chosen: set[int]) -> list[dict[str, Any]]:
    golds = [gold for document in documents for gold in document.labels]
    return [row | ({"label": golds[n], "confirmed": True} if n in chosen else {}) for n, row in enumerate(rows)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("-m", "--model", default="judgment-fast")
    parser.add_argument("--documents", type=int, default=4)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)

    chance = random.Random(options.seed)
    documents = chance.sample(read_corpus(options.train), options.documents)
    unlabelled = write(options.output / "documents.jsonl", [{"sentences": d.sentences} for d in documents])
    rows = rrl("label", unlabelled, "-m", options.model)
    flagged = {number for number, row in enumerate(rows) if row["review"]}
    arms = {"random": set(chance.sample(range(len(rows)), len(flagged))), "flagged": flagged}
    models = {"none": options.model}
    for name, chosen in arms.items():
        corpus, models[name] = (
            write(options.output / f"{name}.jsonl", corrected(documents, rows, chosen)),
            options.output / name,
        )
        settings = "--confirmed-only", "--space-steps", 0, "--seed", options.seed, "--overwrite"
        rrl("train", corpus, "--from", options.model, "-o", models[name], *settings)

    codes, test = open_model(options.model).description.codes, read_corpus(options.test)
    wrong = ~Answers.of(documents, codes).right(np.array([codes.index(row["label"]) for row in rows]))
    answers, predicted = Answers.of(test, codes), {}
    print(f"{len(rows):,} sentences in {len(documents)} documents, of which {wrong.sum():,} are labelled wrongly.\n")
    print(
        "| Corrected | Sentences read | Errors found | Macro-F1 | Weighted-F1 | Gain in weighted-F1 |\n"
        + "|---" * 6
        + "|"
    )
    for name, model in models.items():
        predicted[name] = np.array([codes.index(row["label"]) for row in rrl("label", options.test, "-m", model)])[
            labelled(test)
        ]
        scores, read = f1.scores(answers, predicted[name]), sorted(arms.get(name, ()))
        cells = len(read), wrong[read].sum(), percent(scores["macro_f1"]), percent(scores["weighted_f1"])
        print(
            f"| {name} | " + " | ".join(map(str, cells)) + f" | {lead(answers, predicted[name], predicted['none'])} |"
        )
    print(f"\nFlagged over random: {lead(answers, predicted['flagged'], predicted['random'])}")


def lead(answers: Answers, ours: np.ndarray, theirs: np.ndarray) -> str:
    difference = f1.scores(answers, ours)["weighted_f1"] - f1.scores(answers, theirs)["weighted_f1"]
    return gain(difference, f1.intervals(answers, ours, against=(theirs,))["weighted_f1"])


if __name__ == "__main__":
    main()
