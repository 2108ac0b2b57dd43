"""`rrl train`: corpora to a calibrated model folder."""

from __future__ import annotations

import hashlib
import shutil
from dataclasses import replace
from pathlib import Path

from rrl_cli.core.reporting import SILENT, Reporter
from rrl_cli.core.settings import EngineName
from rrl_cli.corpus.named import digest_of, documents_of
from rrl_cli.model import folder, names, vocabulary
from rrl_cli.model.contents import Classifier, Description, Model
from rrl_cli.model.networks import hub
from rrl_cli.training import calibrate
from rrl_cli.training.evaluate import Evaluation, measure, with_score
from rrl_cli.training.gold import answers_for, examine, uses
from rrl_cli.training.label_space import Calibrating, source_of
from rrl_cli.training.learning import Course, learn
from rrl_cli.training.plan import Plan, Training, inherited_corpora
from rrl_cli.training.scores import f1
from rrl_cli.training.survey import Networks


def train(plan: Plan, output: Path, overwrite: bool, reporter: Reporter) -> calibrate.Calibrated:
    """After a few corrections the report is empty, since there is no dev set to calibrate on."""
    names.check_output(output, overwrite)
    for warning in plan.warnings:
        reporter.warn(warning)
    job, about = plan.job, plan.about
    if not (job.base and about.network.light):  # which has taken all that it needs from its backbone
        about = replace(about, network=replace(about.network, backbone=hub.pin(about.network.backbone)))
    if job.wants_space:
        source_of(job.calibration.embedder, job.base)  # if this fails, it should do so before training
    checkpoint = _checkpoint(job, about, output)
    if job.training.head_only:  # its checkpoint is the folder of its sentence vectors
        job = replace(job, runtime=replace(job.runtime, vectors=job.runtime.vectors or checkpoint))
    if job.training.head_only or about.network.int8:  # so that it is calibrated on what `rrl label` computes
        job = replace(job, runtime=replace(job.runtime, engine=EngineName.auto))
    course = Course(
        job.train, job.dev, job.runtime, job.base.classifier if job.base else None, job.training.new_head, job.teacher
    )
    weights = learn(course, about, None if job.training.head_only else checkpoint, reporter)
    made = _calibrated(Classifier(about, weights), job, reporter)
    model = folder.write(_tested(replace(made.model, vocabulary=_vocabulary(job)), job, reporter), output, overwrite)
    if checkpoint.is_dir():
        shutil.rmtree(checkpoint)
    checkpoint.unlink(missing_ok=True)
    return calibrate.Calibrated(model, made.report)


def _calibrated(classifier: Classifier, job: Training, reporter: Reporter) -> calibrate.Calibrated:
    if job.base and not job.dev:
        return calibrate.Calibrated(calibrate.as_its_start(classifier, job.base), {})
    if job.base:
        classifier = _better(classifier, job.base, job, reporter)
    labelled = [corpus for corpus in job.train if corpus.sentences and job.wants_space]
    calibrating = Calibrating(job.calibrate_on or job.dev, labelled, job.calibration, job.runtime)
    return calibrate.fit(classifier, job.base, calibrating, reporter)


def _tested(model: Model, job: Training, reporter: Reporter) -> Model:
    """The test corpora come last, when nothing is left to choose."""
    for corpus in job.test:
        figures = measure(model, Evaluation([corpus], job.runtime, model.calibration.rerank), reporter).figures
        reporter.note(f"{corpus.name}: macro-F1 {figures['macro_f1']:.1%}, weighted-F1 {figures['weighted_f1']:.1%}.")
        model = with_score(model, [corpus], figures)
    about = replace(model.description, corpora=model.description.corpora + uses(job.test, "test"))
    return replace(model, classifier=Classifier(job.card.applied_to(about), model.classifier.weights))


def _better(trained: Classifier, base: Model, job: Training, reporter: Reporter) -> Classifier:
    """The trained classifier, or the starting model's weights if they fit it and do better on dev."""
    about, old = trained.description, base.description
    if (about.codes, about.network) != (old.codes, old.network):
        return trained
    answers = answers_for(job.dev, about.codes, SILENT)
    before, after = (
        f1.scores(answers, examine(Networks(one, None, job.runtime), job.dev, reporter).argmax(1))["weighted_f1"]
        for one in (base.classifier, trained)
    )
    scores = f"Weighted-F1 on dev: {before:.1%} for {base.name}, {after:.1%} after training"
    if after >= before:
        reporter.note(f"{scores}. Keeping the trained weights.")
        return trained
    reporter.warn(f"{scores}. Keeping the weights of {base.name}, calibrated on your corpus.")
    corpora = inherited_corpora(old) + tuple(use for use in about.corpora if use.use in ("dev", "contrast"))
    return Classifier(
        replace(about, training=old.training, teacher=old.teacher, corpora=corpora), base.classifier.weights
    )


def _vocabulary(job: Training) -> vocabulary.Vocabulary | None:
    """The vocabulary for warning of unfamiliar text. A fine-tuned model has one only if its base does."""
    train, dev, unlike = ([d.sentences for d in documents_of(part)] for part in (job.train, job.dev, job.unlike))
    if job.base is None:
        return vocabulary.fit(train, dev, unlike)
    if (inherited := job.base.vocabulary) is None:
        return None
    if not unlike:
        return inherited.extended(train, dev or train)
    own = vocabulary.fit(train, dev or train, unlike)
    return own.joined(inherited) if own else inherited


def _checkpoint(job: Training, about: Description, output: Path) -> Path:
    """The checkpoint's path. Its name hashes all that training depends on, so only the same command resumes."""
    corpora = digest_of(job.train), digest_of(job.dev)
    inputs = repr((about.codes, about.network, about.training, about.parent, about.teacher, corpora))
    output = output.resolve()
    kind = "vectors" if about.training.head_only else "checkpoint"
    return output.with_name(f".{output.name}.{hashlib.sha256(inputs.encode()).hexdigest()[:12]}.{kind}")
