"""`rrl evaluate`: a model's scores on a labelled corpus."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace

import numpy as np

from rrl_cli.annotate import Annotated
from rrl_cli.core.errors import UsageError
from rrl_cli.core.labels import parts_of
from rrl_cli.core.reporting import Reporter
from rrl_cli.core.settings import Runtime
from rrl_cli.corpus import LabelledDocument
from rrl_cli.corpus.named import Corpus, labelled_documents
from rrl_cli.corpus.renaming import LabelMap
from rrl_cli.model import folder, names
from rrl_cli.model.contents import Classifier, Model
from rrl_cli.model.decision import Decisions, decide
from rrl_cli.pipeline.models import reranks
from rrl_cli.training import starts
from rrl_cli.training.gold import answers_for, score_of, uses
from rrl_cli.training.raw_text import Resplit, gold_rows
from rrl_cli.training.scores import f1, report
from rrl_cli.training.scores.answers import Answers, labelled
from rrl_cli.training.scores.overlap import MISSED
from rrl_cli.training.survey import Networks, annotated

NO_SENTENCE = "(no sentence)"


@dataclass(frozen=True, slots=True)
class Evaluation:
    """With `raw`, rrl splits the text itself. With `record`, the scores also go into the model's folder and card."""

    corpora: Sequence[Corpus]
    runtime: Runtime
    rerank: bool | None = None
    raw: bool = False
    record: bool = False
    splitter: str | None = None
    renames: LabelMap = field(default_factory=LabelMap)

    def __post_init__(self) -> None:
        if self.splitter and not self.raw:
            raise UsageError("--splitter needs --raw, since a corpus's own sentences are scored otherwise.")


@dataclass(frozen=True, slots=True)
class Measured:
    """A model's scores, and the decisions behind them, which have a row for each labelled sentence of `documents`."""

    figures: report.Report
    documents: list[LabelledDocument]
    answers: Answers
    decisions: Decisions

    @property
    def right(self) -> np.ndarray:
        return self.answers.right(self.decisions.label)


def evaluate(wanted: Sequence[str], job: Evaluation, reporter: Reporter) -> list[Measured]:
    """Scores each model that is `wanted`, or with none the shipped one that suits the corpora."""
    paths = [
        names.locate(name) for name in wanted or [starts.model_to_score(job.renames.applied(job.corpora), reporter)]
    ]
    models = [folder.read(path) for path in paths]
    job.renames.check(job.corpora, [code for model in models for code in model.description.codes])
    for path in paths if job.record else ():
        names.check_output(path, overwrite=True)
    results = [measure(model, job, reporter) for model in models]
    for path, model, result in zip(paths, models, results, strict=True) if job.record else ():
        folder.write(with_score(model, job.corpora, result.figures), path, overwrite=True)
    return results


def compare(first: Measured, second: Measured) -> report.Report:
    """The second model's lead over the first, on the same sentences and the same resamples of their documents."""
    bounds = f1.paired((second.answers, second.decisions.label), (first.answers, first.decisions.label))
    return {
        "models": [first.figures, second.figures],
        "difference": {name: second.figures[name] - first.figures[name] for name in f1.MEASURES},
        "difference_intervals": bounds,
        "right_only_in": [int((first.right & ~second.right).sum()), int((second.right & ~first.right).sum())],
    }


def measure(model: Model, job: Evaluation, reporter: Reporter) -> Measured:
    corpora = job.renames.for_model(job.corpora, model.description.codes)
    reranking, documents = reranks(model, job.rerank), labelled_documents(corpora)
    answers = answers_for(corpora, model.description.codes, reporter)
    _warn_if_seen(model, job.corpora, reporter)
    raw = [
        Resplit.of(document, model.description.kind == "judgment", job.splitter) for document in documents if job.raw
    ]
    texts = [document.found for document in raw] or annotated(documents, model.description)
    before, after = (
        _at(made, gold_rows(raw, made.label) if raw else np.flatnonzero(labelled(documents)), len(answers.names))
        for made in _before_and_after(model, texts, job, reporter)
    )
    answers, made = answers.with_name(NO_SENTENCE), after if reranking else before
    figures = {
        "model": model.tag,
        **report.summary(answers, made.label, made.confidence, made.review),
        "part_accuracy": _part_accuracy(answers, made.part, model.description.codes),
        "target_accuracy": model.calibration.target_accuracy,
        "raw": job.raw,
        "unfamiliar_documents": sum(model.finds_unfamiliar(document.texts) for document in texts),
        "rerank": reranking,
        "reranking": report.hard_and_easy(answers, made.hard, before.label, after.label),
        **report.details(answers, made.label, made.confidence),
    }
    return Measured(figures, documents, answers, made)


def with_score(model: Model, corpora: Sequence[Corpus], figures: report.Report) -> Model:
    """The figures take the place of any that the model had for the same corpora and method."""
    method = ("raw text, " if figures["raw"] else "") + ("reranked" if figures["rerank"] else "not reranked")
    score = score_of(corpora, method, figures)
    others = (old for old in model.description.scores if (old.corpus, old.method) != (score.corpus, score.method))
    about = replace(model.description, scores=(*others, score))
    return replace(model, classifier=Classifier(about, model.classifier.weights))


def _before_and_after(
    model: Model, texts: list[Annotated], job: Evaluation, reporter: Reporter
) -> tuple[Decisions, Decisions]:
    """The decisions without reranking and with it. They are the same where it is impossible or was refused."""
    calibration, compare = model.calibration, model.space is not None and job.rerank is not False
    networks = Networks(model.classifier, model.space if compare else None, job.runtime)
    found = networks.survey(texts, "Classifying", reporter, calibration.cosines_below if compare else 0.0)
    parts = parts_of(model.description.codes)
    return decide(found.logits, None, calibration, parts), decide(found.logits, found.cosines, calibration, parts)


def _at(made: Decisions, rows: np.ndarray, no_label: int) -> Decisions:
    """The decisions at `rows`. A row that is `MISSED` gets `no_label` and no confidence, and is flagged."""
    missed = {"label": no_label, "runner_up": no_label, "confidence": 0.0, "review": True, "part": no_label}
    columns = (np.append(getattr(made, key.name), missed.get(key.name, False)) for key in fields(Decisions))
    return Decisions(*(column[np.where(rows == MISSED, len(made.label), rows)] for column in columns))


def _part_accuracy(answers: Answers, chosen: np.ndarray, codes: list[str]) -> float:
    """The share of sentences whose part is that of a right label."""
    parts = np.array([*parts_of(codes), *answers.names[len(codes) :]])
    return float((answers.allowed & (parts == parts[chosen][:, None])).any(1).mean())


def _warn_if_seen(model: Model, corpora: Sequence[Corpus], reporter: Reporter) -> None:
    seen = {(use.name, use.documents, use.sentences): use.use for use in reversed(model.description.corpora)}
    for use in uses(corpora, ""):
        if (purpose := seen.get((use.name, use.documents, use.sentences), "test")) != "test":
            reporter.warn(
                f"{use.name} was a {purpose} corpus of {model.name or 'this model'}, so these scores flatter it."
            )
