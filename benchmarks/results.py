"""Scores the shipped models, and rewrites the tables of docs/results.md. The prose around them is yours to check.

python benchmarks/results.py CORPORA -o FOLDER

Give it the FOLDER of build_models.py, whose sentence vectors it uses again. The first table is from the models'
cards, which hold their scores on the test corpora that their settings name.
"""

from __future__ import annotations

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from build_models import ROOT
from pages import Workspace, rewrite

from rrl_cli.core.figures import gain, percent, with_interval
from rrl_cli.core.labels import parts_of
from rrl_cli.core.markdown import table
from rrl_cli.core.reporting import SILENT
from rrl_cli.core.settings import CalibrationSettings, EngineName, Runtime
from rrl_cli.corpus import LabelledDocument
from rrl_cli.corpus.named import Corpus, labelled_documents
from rrl_cli.model.contents import CROSS_VALIDATED, Model
from rrl_cli.model.decision import Decisions, decide
from rrl_cli.model.names import NAMES, open_model
from rrl_cli.training import calibrate
from rrl_cli.training.evaluate import Evaluation, measure
from rrl_cli.training.label_space import Calibrating
from rrl_cli.training.learning import body_of
from rrl_cli.training.scores import f1
from rrl_cli.training.scores.answers import Answers, labelled
from rrl_cli.training.survey import Networks, annotated

RAW = (
    ("judgment-fast", "courts/test.jsonl.gz", "courts/test.jsonl.gz"),
    ("judgment-fast", "legaleval/test.jsonl.gz", "legaleval/test.label-studio.json.gz"),
    ("abstract-fast", "cs-abstracts/test.jsonl.gz", "cs-abstracts/test.jsonl.gz"),
)
STRICTER = ("judgment", "courts"), ("judgment-fast", "courts"), ("abstract-fast", "biorc")
JUDGES, FINE = ("judgment", "judgment-fast"), ("courts", "legaleval")
TAIL = 10

Cells = tuple[str, ...]


@cache
def settings_of(name: str) -> dict[str, Any]:
    return tomllib.loads((ROOT / "models" / f"{name}.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Scored:
    """A model's decisions on the labelled sentences of some documents."""

    answers: Answers
    made: Decisions

    def f1(self, key: str) -> str:
        labels = self.made.label
        return with_interval(f1.scores(self.answers, labels)[key], f1.intervals(self.answers, labels)[key])

    def share(self, part: np.ndarray, whole: np.ndarray | float = 1.0) -> str:
        """The sum of `part` over the sum of `whole`, with an interval from resampling documents."""
        document = np.unique(self.answers.document, return_inverse=True)[1]
        sums = np.stack([np.bincount(document, np.broadcast_to(side, document.shape)) for side in (part, whole)])
        count = sums.shape[1]
        top, bottom = sums @ np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), f1.RESAMPLES).T
        if not bottom.any():
            return percent(None)
        bounds = np.quantile(top[bottom > 0] / bottom[bottom > 0], [0.025, 0.975])
        return with_interval(sums[0].sum() / sums[1].sum(), bounds.tolist())

    def parts(self) -> str:
        parts = np.array(parts_of(self.answers.names))
        return self.share((self.answers.allowed & (parts == parts[self.made.part][:, None])).any(1))

    def flags(self) -> tuple[str, str]:
        kept = ~self.made.review
        return self.share(~kept), self.share(kept & self.answers.right(self.made.label), kept)

    def role(self, code: str) -> str:
        gold, guessed = (side == self.answers.names.index(code) for side in self.answers.classes(self.made.label))
        return self.share(2.0 * (gold & guessed), 1.0 * gold + guessed)


class Results(Workspace):
    @property
    def runtime(self) -> Runtime:
        return Runtime(engine=EngineName.auto, vectors=self.folder / "vectors")

    def read(self, name: str) -> Corpus:
        return Corpus.read(self.corpora / name)

    def score(self, model: Model, documents: Sequence[LabelledDocument]) -> Scored:
        calibration = model.calibration
        networks = Networks(model.classifier, model.space if calibration.rerank else None, self.runtime)
        found = networks.survey(annotated(documents, model.description), "", SILENT, calibration.cosines_below)
        made = decide(found.logits, found.cosines, calibration, parts_of(model.description.codes))
        made = made.map(lambda column: column[labelled(documents)])
        return Scored(Answers.of(documents, model.description.codes), made)

    def cards(self) -> Iterator[Cells]:
        """In the order of the corpora."""
        pairs = [
            (m.name, s) for m in map(open_model, NAMES) for s in m.description.scores if s.method != CROSS_VALIDATED
        ]
        order = [score.corpus.partition("/")[0] for _, score in pairs]
        for name, score in sorted(pairs, key=lambda pair: order.index(pair[1].corpus.partition("/")[0])):
            wrong = with_interval(1 - score.accuracy, [1 - bound for bound in reversed(score.intervals["accuracy"])])
            means = (with_interval(getattr(score, key), score.intervals[key]) for key in ("macro_f1", "weighted_f1"))
            flags = percent(score.flagged), percent(score.unflagged_accuracy)
            yield score.corpus + " (any-of)" * score.any_of, name, wrong, *means, *flags

    def roles(self) -> Iterator[Cells]:
        tests = [self.read(f"{corpus}/test.jsonl.gz").documents for corpus in FINE]
        scored = [self.score(open_model(name), documents) for documents in tests for name in JUDGES]
        for code in scored[0].answers.names:
            yield code, *(own.role(code) for own in scored)
        yield "Parts, right", *(own.parts() for own in scored)

    def raw(self) -> Iterator[Cells]:
        for name, *paths in RAW:
            jobs = (
                Evaluation([self.read(p)], self.runtime, False, raw)
                for p, raw in zip(paths, (False, True), strict=True)
            )
            gold, own = (measure(open_model(name), job, SILENT).figures for job in jobs)
            score = with_interval(own["weighted_f1"], own["intervals"]["weighted_f1"])
            yield paths[0].partition("/")[0], name, score, f"{100 * (own['weighted_f1'] - gold['weighted_f1']):+.1f}"

    def excerpts(self) -> Iterator[Cells]:
        model, documents = open_model("judgment-fast"), self.read("legaleval/test.jsonl.gz").documents
        whole = self.score(model, documents).made.label
        firsts = {
            "without the heading": [body_of(document.labels).start for document in documents],
            "the last ten sentences": [max(0, len(document.labels) - TAIL) for document in documents],
        }
        for name, starts in firsts.items():
            pairs = list(zip(documents, starts, strict=True))
            alone = self.score(model, [LabelledDocument(d.id, d.sentences[n:], d.labels[n:], []) for d, n in pairs])
            within = whole[np.concatenate([np.arange(len(document.labels)) >= start for document, start in pairs])]
            change = np.subtract(*(f1.scores(alone.answers, run)["weighted_f1"] for run in (alone.made.label, within)))
            bounds = f1.intervals(alone.answers, alone.made.label, against=(within,))["weighted_f1"]
            yield name, alone.f1("weighted_f1"), gain(change, bounds)

    def stricter(self) -> Iterator[Cells]:
        for name, corpus in STRICTER:
            model, (dev, test) = open_model(name), (self.read(f"{corpus}/{x}.jsonl.gz") for x in ("dev", "test"))
            job = Calibrating([dev], [], CalibrationSettings(target_accuracy=0.95), self.runtime)
            stricter = calibrate.fit(model.classifier, model, job, SILENT).model
            yield test.name, name, *self.score(stricter, test.documents).flags()

    def strangers(self) -> Iterator[Cells]:
        paths = {kind: settings_of(f"{kind}-fast")["test"] for kind in ("judgment", "abstract")}
        documents = [labelled_documents(map(self.read, own)) for own in paths.values()]
        for model in map(open_model, NAMES):
            counts = ((sum(model.finds_unfamiliar(d.sentences) for d in own), len(own)) for own in documents)
            yield model.name, *(f"{warned:,} of {total:,}" for warned, total in counts)

    def tables(self) -> Iterator[tuple[str, str]]:
        start, flagged = ("Test split", "Model"), ("Flagged", "Right if unflagged")
        yield "models", table((*start, "Wrong", "Macro-F1", "Weighted-F1", *flagged), self.cards())
        yield "roles", table(("Role", *(f"{corpus}, {name}" for corpus in FINE for name in JUDGES)), self.roles())
        yield "stricter", table((*start, *flagged), self.stricter())
        yield "raw", table((*start, "Raw text", "Change from the gold sentences"), self.raw())
        yield "excerpts", table(("Excerpt", "Alone", "Change from the whole judgment"), self.excerpts())
        yield "strangers", table(("Model", "Judgments warned of", "Abstracts warned of"), self.strangers())


if __name__ == "__main__":
    rewrite("results.md", Results.from_arguments(__doc__).tables())
