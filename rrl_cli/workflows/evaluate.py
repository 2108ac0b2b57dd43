"""`rrl evaluate`: a model's scores on a labelled corpus."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rrl_cli.bundle import folder, names
from rrl_cli.bundle.model import Classifier, Model, Score
from rrl_cli.corpus.named import Corpus, labels_of
from rrl_cli.decision.deciding import decide
from rrl_cli.labels import ABSTRACT
from rrl_cli.predictor import Networks, reranks
from rrl_cli.reporting import Reporter
from rrl_cli.scoring import report
from rrl_cli.settings import Runtime
from rrl_cli.workflows.examining import answers_for, examine, score_of, uses


def evaluate(
    name: str | None, corpora: Sequence[Corpus], runtime: Runtime, rerank: bool | None, record: bool, reporter: Reporter
) -> report.Report:
    """With `record`, the scores also go into the model's folder and card."""
    path = names.locate(_fitting_model(corpora, reporter) if name is None else name)
    model = folder.read(path)
    if record:
        names.check_output(path, overwrite=True)
    calibration, reranking = model.calibration, reranks(model, rerank)
    answers = answers_for(corpora, model.description.codes, reporter)
    _warn_if_seen(model, corpora, reporter)
    compare = model.space is not None and rerank is not False
    networks = Networks(model.classifier, model.space if compare else None, runtime)
    logits, cosines = examine(networks, corpora, reporter, calibration.hard_below if compare else 0.0)
    before, after = decide(logits, None, calibration), decide(logits, cosines if compare else None, calibration)
    made = after if reranking else before
    figures = {
        "model": model.tag,
        **report.summary(answers, made.label, made.confidence, made.review),
        "target_accuracy": calibration.target_accuracy,
        "rerank": reranking,
        "reranking": report.hard_and_easy(answers, made.hard, before.label, after.label),
        **report.details(answers, made.label, made.confidence),
    }
    if record:
        _record(model, path, score_of(corpora, "reranked" if reranking else "not reranked", figures))
    return figures


def _fitting_model(corpora: Sequence[Corpus], reporter: Reporter) -> str:
    name = "abstract" if labels_of(corpora) <= {label.code for label in ABSTRACT} else "judgment"
    reporter.note(f"Using the model `{name}`; choose another with -m.")
    return name


def _warn_if_seen(model: Model, corpora: Sequence[Corpus], reporter: Reporter) -> None:
    seen = {(use.name, use.documents, use.sentences): use.use for use in reversed(model.description.corpora)}
    for use in uses(corpora, ""):
        if purpose := seen.get((use.name, use.documents, use.sentences)):
            reporter.warn(f"{use.name} was this model's {purpose} corpus, so these scores flatter it.")


def _record(model: Model, path: Path, score: Score) -> None:
    others = (old for old in model.description.scores if (old.corpus, old.method) != (score.corpus, score.method))
    about = replace(model.description, scores=(*others, score))
    folder.write(replace(model, classifier=Classifier(about, model.classifier.weights)), path, overwrite=True)
