"""Scores the shipped models, and rewrites the tables of docs/results.md. The prose around them is yours to check.

python benchmarks/results.py CORPORA -o FOLDER
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from pages import Workspace, rewrite, rrl

from rrl_cli.core.figures import gain, interval, percent
from rrl_cli.core.markdown import table
from rrl_cli.corpus import LabelledDocument, read_corpus
from rrl_cli.model.names import open_model
from rrl_cli.training.scores import f1
from rrl_cli.training.scores.answers import Answers

TESTS = {
    "judgment": ["legaleval", "uk", "deeprhole"],
    "abstract": ["cs-abstracts", "biorc", "csabstruct", "pmc-rct"],
}
SIZES = "", "-fast"
PUBLISHED = {
    "legaleval": "64 / 82 on this split; 63.0 / 74.4 in RiSE; weighted 85.9 on the hidden test",
    "deeprhole": "48.9 / 55.2 in RiSE; weighted 68.3 in the context paper",
    "cs-abstracts": "71.1 / 78.1; 67.4 / 74.9 in RiSE",
    "biorc": "macro 91.2; 87.5 / 87.9 in RiSE",
    "pmc-rct": "88.9 / 92.9 on PubMed 20k RCT, another corpus",
}
STRICTER = (
    ("judgment", "legaleval"),
    ("judgment-fast", "legaleval"),
    ("judgment-fast", "uk"),
    ("abstract", "cs-abstracts"),
    ("abstract-fast", "cs-abstracts"),
    ("abstract-fast", "biorc"),
)
TAIL = 10


def scored(report: dict[str, Any], key: str) -> str:
    return f"{percent(report[key])} ({interval(report['intervals'][key])})"


def flags(report: dict[str, Any]) -> tuple[str, str]:
    return percent(1 - report["unflagged"]["coverage"]), percent(report["unflagged"]["accuracy"])


class Results(Workspace):
    def output(self, command: str, path: Path, model: str | Path, *options: object) -> bytes:
        """It runs once for each version of the model and the input."""
        key = hashlib.sha256(repr((command, open_model(model).tag, options)).encode() + path.read_bytes()).hexdigest()
        if not (kept := self.folder / f"{command}-{key[:12]}").exists():
            kept.write_bytes(rrl(command, path, "-m", model, *options))
        return kept.read_bytes()

    def evaluate(self, path: Path, model: str | Path, *options: object) -> dict[str, Any]:
        return json.loads(self.output("evaluate", path, model, "--json", *options))

    def tests(self) -> Iterator[tuple[str, str, dict[str, Any]]]:
        for kind, corpora in TESTS.items():
            for corpus, size in product(corpora, SIZES):
                yield kind + size, corpus, self.evaluate(self.split(corpus, "test"), kind + size)

    def models(self) -> Iterator[tuple[str, ...]]:
        for model, corpus, report in self.tests():
            published = PUBLISHED.get(corpus, "") if model in TESTS else ""
            name = corpus + (" (any-of)" if report["any_of"] else "")
            yield name, model, scored(report, "macro_f1"), scored(report, "weighted_f1"), published

    def roles(self) -> Iterator[tuple[str, ...]]:
        large, fast = (self.evaluate(self.split("legaleval", "test"), f"judgment{size}")["per_label"] for size in SIZES)
        for label, row in large.items():
            yield label, f"{row['support']:,}", percent(row["f1"]), percent(fast[label]["f1"])

    def raw(self) -> Iterator[tuple[str, ...]]:
        texts = {
            ("judgment", "legaleval"): self.corpora / "legaleval" / "test.label-studio.json.gz",
            ("abstract", "cs-abstracts"): self.split("cs-abstracts", "test"),
        }
        for ((kind, corpus), path), size in product(texts.items(), SIZES):
            gold, raw = (
                self.evaluate(self.split(corpus, "test"), kind + size),
                self.evaluate(path, kind + size, "--raw"),
            )
            both = (f"{percent(report['macro_f1'])} / {percent(report['weighted_f1'])}" for report in (gold, raw))
            yield corpus, kind + size, *both, f"{100 * (raw['weighted_f1'] - gold['weighted_f1']):+.1f}"

    def excerpts(self) -> Iterator[tuple[str, ...]]:
        documents = read_corpus(self.split("legaleval", "test"))
        firsts = {
            "without the heading": [[gold == ("PREAMBLE",) for gold in d.labels].index(False) for d in documents],
            "the last ten sentences": [max(0, len(document.labels) - TAIL) for document in documents],
        }
        for (name, starts), size in product(firsts.items(), SIZES):
            model, pairs = f"judgment{size}", list(zip(documents, starts, strict=True))
            parts = [LabelledDocument(d.id, d.sentences[start:], d.labels[start:], []) for d, start in pairs]
            kept = np.concatenate([np.arange(len(document.labels)) >= start for document, start in pairs])
            answers = Answers.of(parts, open_model(model).description.codes)
            runs = self.labels(documents, model)[kept], self.labels(parts, model)
            within, alone = (f1.scores(answers, run)["weighted_f1"] for run in runs)
            bounds = f1.intervals(answers, runs[1], against=runs[:1])["weighted_f1"]
            yield name, model, percent(within), percent(alone), gain(alone - within, bounds)

    def labels(self, documents: list[LabelledDocument], model: str) -> np.ndarray:
        path, codes = self.folder / "sentences.jsonl", open_model(model).description.codes
        path.write_text("".join(json.dumps({"sentences": document.sentences}) + "\n" for document in documents))
        return np.array(
            [codes.index(json.loads(row)["label"]) for row in self.output("label", path, model).splitlines()]
        )

    def trust(self) -> Iterator[tuple[str, ...]]:
        for model, corpus, report in self.tests():
            warned = f"{report['unfamiliar_documents']} of {report['documents']}"
            yield corpus, model, f"{report['ece']:.3f}", *flags(report), warned

    def stricter(self) -> Iterator[tuple[str, ...]]:
        for model, corpus in STRICTER:
            if not (own := self.folder / f"{open_model(model).tag}-{corpus}").exists():
                rrl("calibrate", self.split(corpus, "dev"), "-m", model, "-o", own, "--target-accuracy", 0.95)
            report = self.evaluate(self.split(corpus, "test"), own)
            yield corpus, model, *flags(report), "yes" if (report["unflagged"]["accuracy"] or 0) >= 0.95 else "no"

    def strangers(self) -> Iterator[tuple[str, ...]]:
        for (kind, other), size in product((("judgment", "abstract"), ("abstract", "judgment")), SIZES):
            model = open_model(kind + size)
            documents = [document for corpus in TESTS[other] for document in read_corpus(self.split(corpus, "test"))]
            warned = sum(model.finds_unfamiliar(document.sentences) for document in documents)
            yield model.name, f"{other}s", f"{warned} of {len(documents)}"

    def tables(self) -> Iterator[tuple[str, str]]:
        start, flagged = ("Test split", "Model"), ("Flagged", "Right if unflagged")
        yield "models", table((*start, "Macro-F1", "Weighted-F1", "Published macro / weighted"), self.models())
        yield "roles", table(("Role", "Sentences", "judgment", "judgment-fast"), self.roles())
        yield "trust", table((*start, "Calibration error", *flagged, "Documents warned of"), self.trust())
        yield "raw", table((*start, "Gold sentences", "Raw text", "Change in weighted-F1"), self.raw())
        yield "excerpts", table(("Excerpt", "Model", "In the whole judgment", "Alone", "Change"), self.excerpts())
        yield "stricter", table((*start, *flagged, "Held"), self.stricter())
        yield "strangers", table(("Model", "Given the test splits'", "Warned of"), self.strangers())


if __name__ == "__main__":
    rewrite("results.md", Results.from_arguments(__doc__).tables())
