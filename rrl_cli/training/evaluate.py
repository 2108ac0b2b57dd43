"""`rrl evaluate`: a model's scores on a labelled corpus."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from rrl_cli.core.labels import ABSTRACT
from rrl_cli.core.reporting import Reporter
from rrl_cli.core.settings import Runtime
from rrl_cli.corpus.named import Corpus, labelled_documents, labels_of
from rrl_cli.model import folder, names
from rrl_cli.model.contents import Classifier, Model
from rrl_cli.model.decision import Decisions, decide
from rrl_cli.pipeline.models import reranks
from rrl_cli.training.gold import answers_for, score_of, uses
from rrl_cli.training.raw_text import Resplit, gold_rows
from rrl_cli.training.scores import report
from rrl_cli.training.scores.answers import labelled
from rrl_cli.training.scores.overlap import MISSED
from rrl_cli.training.survey import Networks

NO_SENTENCE = "(no sentence)"


@dataclass(frozen=True, slots=True)
class Evaluation:
    """With `raw`, rrl splits the text itself. With `record`, the scores also go into the model's folder and card."""

    corpora: Sequence[Corpus]
    runtime: Runtime
    rerank: bool | None = None
    raw: bool = False
    record: bool = False


def evaluate(name: str | None, job: Evaluation, reporter: Reporter) -> report.Report:
    path = names.locate(_fitting_model(job.corpora, reporter) if name is None else name)
    model = folder.read(path)
    if job.record:
        names.check_output(path, overwrite=True)
    figures = measure(model, job, reporter)
    if job.record:
        folder.write(with_score(model, job.corpora, figures), path, overwrite=True)
    return figures


def measure(model: Model, job: Evaluation, reporter: Reporter) -> report.Report:
    reranking, documents = reranks(model, job.rerank), labelled_documents(job.corpora)
    answers = answers_for(job.corpora, model.description.codes, reporter)
    _warn_if_seen(model, job.corpora, reporter)
    raw = [Resplit.of(document) for document in documents] if job.raw else []
    texts = [[sentence.text for sentence in d.found] for d in raw] if raw else [d.sentences for d in documents]
    before, after = (
        _at(made, gold_rows(raw, made.label) if raw else np.flatnonzero(labelled(documents)), len(answers.names))
        for made in _before_and_after(model, texts, job, reporter)
    )
    answers, made = answers.with_name(NO_SENTENCE), after if reranking else before
    return {
        "model": model.tag,
        **report.summary(answers, made.label, made.confidence, made.review),
        "target_accuracy": model.calibration.target_accuracy,
        "raw": job.raw,
        "unfamiliar_documents": sum(map(model.finds_unfamiliar, texts)),
        "rerank": reranking,
        "reranking": report.hard_and_easy(answers, made.hard, before.label, after.label),
        **report.details(answers, made.label, made.confidence),
    }


def with_score(model: Model, corpora: Sequence[Corpus], figures: report.Report) -> Model:
    """The figures take the place of any that the model had for the same corpora and method."""
    method = ("raw text, " if figures["raw"] else "") + ("reranked" if figures["rerank"] else "not reranked")
    score = score_of(corpora, method, figures)
    others = (old for old in model.description.scores if (old.corpus, old.method) != (score.corpus, score.method))
    about = replace(model.description, scores=(*others, score))
    return replace(model, classifier=Classifier(about, model.classifier.weights))


def _before_and_after(
    model: Model, texts: list[list[str]], job: Evaluation, reporter: Reporter
) -> tuple[Decisions, Decisions]:
    """The decisions without reranking and with it. They are the same where it is impossible or was refused."""
    calibration, compare = model.calibration, model.space is not None and job.rerank is not False
    networks = Networks(model.classifier, model.space if compare else None, job.runtime)
    found = networks.survey(texts, "Classifying", reporter, calibration.hard_below if compare else 0.0)
    return decide(found.logits, None, calibration), decide(found.logits, found.cosines, calibration)


def _at(made: Decisions, rows: np.ndarray, no_label: int) -> Decisions:
    """The decisions at `rows`. A row that is `MISSED` gets `no_label` and no confidence, and is flagged."""
    missed = {"label": no_label, "runner_up": no_label, "confidence": 0.0, "review": True}
    columns = (np.append(getattr(made, key.name), missed.get(key.name, False)) for key in fields(Decisions))
    return Decisions(*(column[np.where(rows == MISSED, len(made.label), rows)] for column in columns))


def _fitting_model(corpora: Sequence[Corpus], reporter: Reporter) -> str:
    name = "abstract" if labels_of(corpora) <= {label.code for label in ABSTRACT} else "judgment"
    reporter.note(f"Using the model `{name}`; choose another with -m.")
    return name


def _warn_if_seen(model: Model, corpora: Sequence[Corpus], reporter: Reporter) -> None:
    seen = {(use.name, use.documents, use.sentences): use.use for use in reversed(model.description.corpora)}
    for use in uses(corpora, ""):
        if (purpose := seen.get((use.name, use.documents, use.sentences), "test")) != "test":
            reporter.warn(f"{use.name} was this model's {purpose} corpus, so these scores flatter it.")
