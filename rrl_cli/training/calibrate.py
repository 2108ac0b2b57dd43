"""`rrl calibrate`: a label space and thresholds for a classifier, which stays as it is."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from rrl_cli.core.errors import UsageError
from rrl_cli.core.reporting import Reporter
from rrl_cli.corpus.checks import problems
from rrl_cli.corpus.named import documents_of
from rrl_cli.corpus.renaming import LabelMap
from rrl_cli.model import folder, names, rise
from rrl_cli.model.contents import CROSS_VALIDATED, Classifier, Model
from rrl_cli.model.decision import decide
from rrl_cli.training import starts, thresholds
from rrl_cli.training.gold import answers_for, examine, score_of, uses
from rrl_cli.training.label_space import Calibrating, cosines_in, fit_space, source_of
from rrl_cli.training.scores import report
from rrl_cli.training.scores.answers import Answers
from rrl_cli.training.survey import Networks

FEW_SENTENCES = 200
SPACE_USE, CALIBRATION_USE = "label space", "calibration"


@dataclass(frozen=True, slots=True)
class Calibrated:
    """The report's figures are cross-validated, but for `before`, which is how the flag fared until now."""

    model: Model
    report: report.Report


def calibrate(
    name: str | None, job: Calibrating, renames: LabelMap, output: Path | None, overwrite: bool, reporter: Reporter
) -> Calibrated:
    """Calibrates a model and writes it to `output`. With none, a user's own folder is changed in place."""
    source = names.locate(starts.model_to_score(renames.applied(job.dev), reporter) if name is None else name)
    model, output = folder.read(source), output or source
    overwrite |= output.resolve() == source.resolve()
    names.check_output(output, overwrite)
    if job.settings.embedder and not job.train:
        raise UsageError("--embedder starts a new label space, which needs --train CORPUS to learn from.")
    codes = model.description.codes
    renames.check([*job.dev, *job.train], codes)
    job = replace(job, dev=renames.for_model(job.dev, codes), train=renames.for_model(job.train, codes))
    for problem in problems(documents_of(job.train), documents_of(job.dev), codes):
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
    logits = examine(Networks(classifier, None, job.runtime), job.dev, reporter)
    allowed = answers.allowed[:, : len(about.labels)]
    corpora = [record for record in about.corpora if record.use != CALIBRATION_USE]
    if space and space.network and start and start.description.codes != about.codes:
        space = None  # a light one has a vector for each label, where an embedder reads the labels' names
    if job.train and job.settings.space_steps != 0:
        negatives = rise.confusion_weights(logits, allowed, job.settings.weighting)
        space = fit_space(about, source_of(job.settings.embedder, start), negatives, job, reporter)
        corpora += uses(job.train, SPACE_USE, about.corpora)
    corpus = np.repeat(np.arange(len(job.dev)), [corpus.sentences for corpus in job.dev])
    sample = thresholds.Sample(logits, None, allowed, answers.document, corpus)
    if space:
        wanted = None if space.network else thresholds.ever_hard(sample)
        cosines = cosines_in(space, about, job.dev, job.runtime, wanted)
        sample = replace(sample, cosines=cosines, all_cosines=wanted is None)
    calibration, figures = thresholds.fit(sample, target, balance), _cross_validated(answers, sample, target, balance)
    if start and start.classifier is classifier:
        old = decide(
            logits, sample.cosines if start.calibration.rerank and space is start.space else None, start.calibration
        )
        figures["before"] = report.summary(answers, old.label, old.confidence, old.review)["unflagged"]
    about = replace(
        about,
        corpora=tuple(dict.fromkeys([*corpora, *uses(job.dev, CALIBRATION_USE, about.corpora)])),
        scores=(score_of(job.dev, CROSS_VALIDATED, figures),),
    )
    calibration = replace(calibration, rerank=figures["rerank"])
    return Calibrated(Model("", Classifier(about, classifier.weights), calibration, space), figures)


def as_its_start(classifier: Classifier, start: Model) -> Model:
    """A classifier that has stayed near its start, with that model's label space and thresholds."""
    about = classifier.description
    fitted_on = tuple(use for use in start.description.corpora if use.use == CALIBRATION_USE)
    about = replace(about, corpora=about.corpora + fitted_on)
    return Model("", Classifier(about, classifier.weights), start.calibration, start.space)


def _cross_validated(answers: Answers, sample: thresholds.Sample, target: float, balance: float) -> report.Report:
    """Reranking costs time, so it is the default only if the whole interval of its weighted-F1 gain is above zero."""
    before = thresholds.cross_validate(replace(sample, cosines=None), target, balance)
    after = before if sample.cosines is None else thresholds.cross_validate(sample, target, balance)
    reranking = report.hard_and_easy(answers, after.hard, before.label, after.label)
    rerank = sample.cosines is not None and reranking["all"]["gain_intervals"]["weighted_f1"][0] > 0
    made = after if rerank else before
    figures = report.summary(answers, made.label, made.confidence, made.review)
    return figures | {"target_accuracy": target, "rerank": rerank, "reranking": reranking}
