"""Scores the shipped models, and rewrites the tables of docs/results.md. The prose around them is yours to check.

python benchmarks/results.py CORPORA -o FOLDER

Give it the FOLDER of build_models.py, whose sentence vectors it uses again. Each model is scored on the test corpora
that its settings file names.
"""

from __future__ import annotations

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from typing import Any

import numpy as np
from build_models import ROOT, fetch_start
from pages import Workspace, rewrite

from rrl_cli.core.figures import gain, percent, with_interval
from rrl_cli.core.markdown import table
from rrl_cli.core.reporting import SILENT
from rrl_cli.core.settings import CalibrationSettings, EngineName, Runtime
from rrl_cli.corpus import LabelledDocument
from rrl_cli.corpus.named import Corpus, labelled_documents
from rrl_cli.model.contents import Model
from rrl_cli.model.decision import Decisions, decide
from rrl_cli.model.names import NAMES, open_model
from rrl_cli.training import calibrate
from rrl_cli.training.classifier import Training, body_of
from rrl_cli.training.defaults import NetworkChoices, TrainingChoices
from rrl_cli.training.evaluate import Evaluation, measure
from rrl_cli.training.scores import f1
from rrl_cli.training.scores.answers import Answers, labelled
from rrl_cli.training.survey import Networks
from rrl_cli.training.train import train

RAW = (
    ("judgment-fast", "legaleval/test.jsonl.gz", "legaleval/test.label-studio.json.gz"),
    ("abstract-fast", "cs-abstracts/test.jsonl.gz", "cs-abstracts/test.jsonl.gz"),
)
STRICTER = (
    ("judgment", "legaleval"),
    ("judgment-fast", "legaleval"),
    ("abstract", "cs-abstracts"),
    ("abstract-fast", "biorc"),
)
LEFT_OUT = {"Strasbourg": ("echr",), "the US": ("rosetta", "nm-outcomes", "vetclaims")}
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

    def wrong(self) -> str:
        return self.share(~self.answers.right(self.made.label))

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
        return Corpus.read((self.folder if name.startswith("notices/") else self.corpora) / name)

    def score(self, model: Model, documents: Sequence[LabelledDocument]) -> Scored:
        calibration = model.calibration
        networks = Networks(model.classifier, model.space if calibration.rerank else None, self.runtime)
        found = networks.survey([d.sentences for d in documents], "", SILENT, calibration.hard_below)
        made = decide(found.logits, found.cosines, calibration).map(lambda column: column[labelled(documents)])
        return Scored(Answers.of(documents, model.description.codes), made)

    def tests(self) -> list[tuple[Model, Corpus, Scored]]:
        """In the order of the corpora."""
        pairs = [(open_model(name), self.read(test)) for name in NAMES for test in settings_of(name)["test"]]
        order = [corpus.name.partition("/")[0] for _, corpus in pairs]
        pairs.sort(key=lambda pair: order.index(pair[1].name.partition("/")[0]))
        return [(model, corpus, self.score(model, labelled_documents([corpus]))) for model, corpus in pairs]

    def raw(self) -> Iterator[Cells]:
        for name, *paths in RAW:
            jobs = (
                Evaluation([self.read(p)], self.runtime, False, raw)
                for p, raw in zip(paths, (False, True), strict=True)
            )
            reports = (measure(open_model(name), job, SILENT) for job in jobs)
            cells = (with_interval(report["weighted_f1"], report["intervals"]["weighted_f1"]) for report in reports)
            yield paths[0].partition("/")[0], name, *cells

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
            job = calibrate.Calibrating([dev], [], CalibrationSettings(target_accuracy=0.95), self.runtime)
            stricter = calibrate.fit(model.classifier, replace(model, space=None), job, SILENT).model
            yield test.name, name, *self.score(stricter, test.documents).flags()

    def head_without(self, names: tuple[str, ...]) -> Model:
        """A head by `judgment-fast`'s settings, less these corpora, on an encoder that knows only India and the UK."""
        settings, released = settings_of("judgment-fast"), settings_of("judgment-fast-start")["from"]
        fetch_start(released, self.folder)
        start = replace(open_model(self.folder / released), space=None)
        corpora, dev, calibrate_on = (
            [self.read(path) for path in settings[key] if not path.startswith(names)]
            for key in ("corpora", "dev", "calibrate-on")
        )
        choices = TrainingChoices(settings["epochs"], settings["learning-rate"], head_only=True)
        calibration = CalibrationSettings(space_steps=0, balance=settings["balance"])
        job = Training(corpora, dev, NetworkChoices(), choices, calibration, self.runtime, start)
        output = self.folder / "-".join(("head", *names))
        return train(replace(job, calibrate_on=calibrate_on), output, True, SILENT).model

    def left_out(self) -> Iterator[Cells]:
        whole, tests = self.head_without(()), settings_of("judgment-fast")["test"]
        for place, names in LEFT_OUT.items():
            without = self.head_without(names)
            for test in (self.read(path) for path in tests if path.startswith(names) and "nm-" not in path):
                absent, present = (self.score(model, test.documents) for model in (without, whole))
                yield place, test.name, present.wrong(), absent.wrong(), *absent.flags()

    def strangers(self) -> Iterator[Cells]:
        paths = {kind: settings_of(f"{kind}-fast")["test"] for kind in ("judgment", "abstract")}
        documents = [labelled_documents(self.read(p.partition(":")[0]) for p in own) for own in paths.values()]
        for model in map(open_model, NAMES):
            counts = ((sum(model.finds_unfamiliar(d.sentences) for d in own), len(own)) for own in documents)
            yield model.name, *(f"{warned:,} of {total:,}" for warned, total in counts)

    def tables(self) -> Iterator[tuple[str, str]]:
        tests, start, flagged = self.tests(), ("Test split", "Model"), ("Flagged", "Right if unflagged")
        ordinary = [(model, corpus, own) for model, corpus, own in tests if not corpus.name.startswith("nm-")]
        scores = (
            (c.name + " (any-of)" * own.answers.any_of, m.name, own.wrong(), own.f1("macro_f1"), own.f1("weighted_f1"))
            for m, c, own in ordinary
        )
        yield "models", table((*start, "Wrong", "Macro-F1", "Weighted-F1"), scores)
        indian = [own for _, corpus, own in tests if corpus.name == "legaleval/test"]
        support = f1.per_label(indian[0].answers, indian[0].made.label)
        roles = ((code, f"{row['support']:,}", *(own.role(code) for own in indian)) for code, row in support.items())
        yield "roles", table(("Role", "Sentences", "judgment", "judgment-fast"), roles)
        rare = chain(
            ((c.name, m.name, "RPC", own.role("RPC")) for m, c, own in tests if c.name.startswith("nm-")),
            ((c.name, m.name, "OTHER", own.role("OTHER")) for m, c, own in tests if c.name.startswith("biorc")),
        )
        yield "rare roles", table((*start, "Role", "F1"), rare)
        yield "trust", table((*start, *flagged), ((c.name, m.name, *own.flags()) for m, c, own in ordinary))
        yield "stricter", table((*start, *flagged), self.stricter())
        yield (
            "left out",
            table(("Left out", "Test split", "Wrong, if not left out", "Wrong", *flagged), self.left_out()),
        )
        yield "raw", table((*start, "Gold sentences", "Raw text"), self.raw())
        yield "excerpts", table(("Excerpt", "Alone", "Change from the whole judgment"), self.excerpts())
        yield "strangers", table(("Model", "Judgments warned of", "Abstracts warned of"), self.strangers())


if __name__ == "__main__":
    rewrite("results.md", Results.from_arguments(__doc__).tables())
