"""`rrl calibrate`: a label space and thresholds for a classifier, which stays as it is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path

import numpy as np

from rrl_cli.core.errors import UsageError
from rrl_cli.core.reporting import Reporter
from rrl_cli.core.settings import MINILM, CalibrationSettings, Runtime
from rrl_cli.corpus.checks import problems
from rrl_cli.corpus.named import Corpus, documents_of
from rrl_cli.model import folder, names, rise
from rrl_cli.model.contents import Classifier, Model, Space
from rrl_cli.model.networks import hub
from rrl_cli.training import thresholds
from rrl_cli.training.gold import answers_for, examine, labelled_sentences, score_of, uses
from rrl_cli.training.scores import report
from rrl_cli.training.scores.answers import Answers, allowed_labels
from rrl_cli.training.survey import Networks, cosines_of

FEW_SENTENCES = 200
SPACE_USE, CALIBRATION_USE = "label space", "calibration"


@dataclass(frozen=True, slots=True)
class Calibrating:
    """`dev` fits the thresholds. `train`, if it holds any corpus, fits the label space."""

    dev: Sequence[Corpus]
    train: Sequence[Corpus]
    settings: CalibrationSettings
    runtime: Runtime


@dataclass(frozen=True, slots=True)
class Calibrated:
    """The report's figures are cross-validated."""

    model: Model
    report: report.Report


def calibrate(name: str, job: Calibrating, output: Path | None, overwrite: bool, reporter: Reporter) -> Calibrated:
    """Calibrates a model and writes it to `output`. With none, a user's own folder is changed in place."""
    source = names.locate(name)
    model, output = folder.read(source), output or source
    overwrite |= output.resolve() == source.resolve()
    names.check_output(output, overwrite)
    if job.settings.embedder and not job.train:
        raise UsageError("--embedder starts a new label space, which needs --train CORPUS to learn from.")
    for problem in problems(documents_of(job.train), documents_of(job.dev), model.description.codes):
        reporter.warn(problem)
    made = fit(model.classifier, model, job, reporter)
    return Calibrated(folder.write(replace(made.model, vocabulary=model.vocabulary), output, overwrite), made.report)


def fit(classifier: Classifier, start: Model | None, job: Calibrating, reporter: Reporter) -> Calibrated:
    """Calibrates a classifier, starting from the label space and the balance of `start`."""
    about, target = classifier.description, job.settings.target_accuracy
    space, balance = (start.space, start.calibration.balance) if start else (None, 0.0)
    balance = balance if job.settings.balance is None else job.settings.balance
    answers = answers_for(job.dev, about.codes, reporter)
    if len(answers) < FEW_SENTENCES:
        reporter.warn(f"Calibrating on only {len(answers)} sentences, so `confidence` and `review` will be rough.")
    logits = examine(Networks(classifier, space, job.runtime), job.dev, reporter)
    allowed = answers.allowed[:, : len(about.labels)]
    corpora = [record for record in about.corpora if record.use != CALIBRATION_USE]
    if job.train and job.settings.space_steps:
        space = fit_space(
            classifier, space, rise.confusion_weights(logits, allowed, job.settings.weighting), job, reporter
        )
        corpora += uses(job.train, SPACE_USE, about.corpora)
    corpus = np.repeat(np.arange(len(job.dev)), [corpus.sentences for corpus in job.dev])
    sample = thresholds.Sample(logits, None, allowed, answers.document, corpus)
    if space:
        sentences, hard = [sentence for sentence, _ in labelled_sentences(job.dev)], thresholds.ever_hard(sample)
        sample = replace(sample, cosines=cosines_of(sentences, hard, space, about.names, job.runtime))
    calibration, figures = thresholds.fit(sample, target, balance), _cross_validated(answers, sample, target, balance)
    about = replace(
        about,
        corpora=tuple(dict.fromkeys([*corpora, *uses(job.dev, CALIBRATION_USE, about.corpora)])),
        scores=(score_of(job.dev, "cross-validated calibration", figures),),
    )
    calibration = replace(calibration, rerank=figures["rerank"])
    return Calibrated(Model("", Classifier(about, classifier.weights), calibration, space), figures)


def fit_space(
    classifier: Classifier, start: Space | None, weights: np.ndarray, job: Calibrating, reporter: Reporter
) -> Space:
    """A label space that is trained on `job.train`, carrying on from `start` if that has the same embedder."""
    from rrl_cli.model.networks.label_space import LabelSpace

    about, settings = classifier.description, job.settings
    embedder = hub.pin(settings.embedder or (start.embedder if start else MINILM))
    space = LabelSpace(embedder, about.names, job.runtime, settings.seed)
    if start and start.embedder == embedder:
        space.restore(start.weights)
    known = answers_for(job.train, about.codes, reporter).allowed[:, : len(about.labels)].any(1)
    sentences, golds = zip(*compress(labelled_sentences(job.train), known.flat), strict=True)
    space.fit(sentences, allowed_labels(golds, about.codes), weights, settings.space_steps, settings.seed, reporter)
    return Space(embedder, settings.weighting, space.export())


def cosines_in(space: Space, label_names: Sequence[str], corpora: Sequence[Corpus], runtime: Runtime) -> np.ndarray:
    sentences = [sentence for sentence, _ in labelled_sentences(corpora)]
    return cosines_of(sentences, np.ones(len(sentences), bool), space, label_names, runtime)


def _cross_validated(answers: Answers, sample: thresholds.Sample, target: float, balance: float) -> report.Report:
    """Reranking costs time, so it is the default only if the whole interval of its weighted-F1 gain is above zero."""
    before = thresholds.cross_validate(replace(sample, cosines=None), target, balance)
    after = before if sample.cosines is None else thresholds.cross_validate(sample, target, balance)
    reranking = report.hard_and_easy(answers, after.hard, before.label, after.label)
    rerank = sample.cosines is not None and reranking["all"]["gain_intervals"]["weighted_f1"][0] > 0
    made = after if rerank else before
    figures = report.summary(answers, made.label, made.confidence, made.review)
    return figures | {"target_accuracy": target, "rerank": rerank, "reranking": reranking}
