"""`rrl train`: corpora to a calibrated model folder."""

from __future__ import annotations

import hashlib
import shutil
from dataclasses import replace
from pathlib import Path

from rrl_cli.core.errors import CorpusError, UsageError
from rrl_cli.core.labels import KNOWN, Label, describe
from rrl_cli.core.reporting import SILENT, Reporter
from rrl_cli.core.settings import MINILM, EngineName
from rrl_cli.corpus.checks import problems
from rrl_cli.corpus.named import digest_of, documents_of, hold_out, labels_of
from rrl_cli.model import folder, names, vocabulary
from rrl_cli.model.contents import Classifier, CorpusUse, Description, Model
from rrl_cli.model.networks import hub
from rrl_cli.training import calibrate
from rrl_cli.training.classifier import Training, learn
from rrl_cli.training.defaults import check_head_only, network_settings, training_settings
from rrl_cli.training.evaluate import Evaluation, measure, with_score
from rrl_cli.training.gold import answers_for, examine, uses
from rrl_cli.training.head_only import learn_head
from rrl_cli.training.scores import f1
from rrl_cli.training.survey import Networks


def train(job: Training, output: Path, overwrite: bool, reporter: Reporter) -> calibrate.Calibrated:
    names.check_output(output, overwrite)
    if job.training.head_only:
        check_head_only(job.training, job.base.description.network if job.base else None)
    labels = _labels(job)
    job = _with_dev(job, reporter)
    codes = [label.code for label in labels]
    for problem in problems(documents_of(job.train), documents_of(job.dev), codes, taught=bool(job.teacher)):
        reporter.warn(problem)
    for corpora in filter(None, (job.dev, job.calibrate_on, *([corpus] for corpus in job.test))):
        answers_for(corpora, codes, SILENT)  # refuses a corpus in another scheme
    if job.teacher and (lacking := set(codes) - set(job.teacher.description.codes)):
        raise UsageError(
            f"--teacher {job.teacher.name} cannot teach labels that it lacks: {', '.join(sorted(lacking))}."
        )
    about = job.card.applied_to(_describe(job, labels))
    space = job.base.space if job.base else None
    if job.calibration.space_steps:  # a download that fails should do so before training
        hub.fetch(job.calibration.embedder or (space.embedder if space else MINILM))
    checkpoint = _checkpoint(job, about, output)
    if job.training.head_only:  # its checkpoint is the folder of its sentence vectors
        runtime = replace(job.runtime, engine=EngineName.auto, vectors=job.runtime.vectors or checkpoint)
        job = replace(job, runtime=runtime)
        weights = learn_head(job, about, reporter)
    else:
        weights = learn(job, about, checkpoint, reporter)
    made = _finish(Classifier(about, weights), job, reporter)
    model = folder.write(made.model, output, overwrite)
    if checkpoint.is_dir():
        shutil.rmtree(checkpoint)
    checkpoint.unlink(missing_ok=True)
    return calibrate.Calibrated(model, made.report)


def _finish(classifier: Classifier, job: Training, reporter: Reporter) -> calibrate.Calibrated:
    """From trained weights to all that a folder holds. The test corpora come last, when nothing is left to choose."""
    if job.base:
        classifier = _better(classifier, job.base, job, reporter)
    labelled = [corpus for corpus in job.train if corpus.sentences]
    calibrating = calibrate.Calibrating(job.calibrate_on or job.dev, labelled, job.calibration, job.runtime)
    made = calibrate.fit(classifier, job.base, calibrating, reporter)
    model = replace(made.model, vocabulary=_vocabulary(job))
    for corpus in job.test:
        figures = measure(model, Evaluation([corpus], job.runtime, model.calibration.rerank), reporter)
        reporter.note(f"{corpus.name}: macro-F1 {figures['macro_f1']:.1%}, weighted-F1 {figures['weighted_f1']:.1%}.")
        model = with_score(model, [corpus], figures)
    about = replace(model.description, corpora=model.description.corpora + uses(job.test, "test"))
    classifier = Classifier(job.card.applied_to(about), classifier.weights)
    return calibrate.Calibrated(replace(model, classifier=classifier), made.report)


def _better(trained: Classifier, base: Model, job: Training, reporter: Reporter) -> Classifier:
    """The trained classifier, or the starting model's weights if they have the same labels and do better on dev."""
    about, old = trained.description, base.description
    if about.codes != old.codes:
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
    corpora = _inherited(old) + tuple(use for use in about.corpora if use.use in ("dev", "contrast"))
    return Classifier(
        replace(about, training=old.training, teacher=old.teacher, corpora=corpora), base.classifier.weights
    )


def _inherited(base: Description) -> tuple[CorpusUse, ...]:
    return tuple(use for use in base.corpora if use.use in ("training", calibrate.SPACE_USE))


def _labels(job: Training) -> tuple[Label, ...]:
    """The new model's labels.

    It keeps the starting model's labels if the corpora use no others. Otherwise it takes the labels of the corpora, or
    those of the teacher if the corpora have none.
    """
    used = labels_of(job.train)
    source = job.base or (None if used else job.teacher)
    inherited = {label.code: label for label in source.description.labels} if source else {}
    if used <= set(inherited):
        return tuple(inherited.values())
    if len(used) < 2:
        raise CorpusError(f"The corpus has only the label {min(used)}, and a classifier needs at least two.")
    ordered = [code for code in inherited | KNOWN if code in used]
    return tuple(inherited.get(code) or describe(code) for code in [*ordered, *sorted(used - set(ordered))])


def _with_dev(job: Training, reporter: Reporter) -> Training:
    if job.dev:
        return job
    train, dev = hold_out(job.train, job.training.seed)
    sentences, documents = sum(corpus.sentences for corpus in dev), len(documents_of(dev))
    reporter.note(f"No --dev was given, so {sentences:,} sentences in {documents:,} of the documents are held out.")
    return replace(job, train=train, dev=dev)


def _describe(job: Training, labels: tuple[Label, ...]) -> Description:
    base = job.base.description if job.base else None
    network = network_settings(job.network, job.training.seed, base.network if base else None)
    training = training_settings(job.training, network, fine_tuning=base is not None)
    earlier = _inherited(base) if base else ()
    return Description(
        labels,
        replace(network, backbone=hub.pin(network.backbone)),
        training,
        corpora=earlier + uses(job.train, "training", earlier) + uses(job.dev, "dev") + uses(job.unlike, "contrast"),
        parent=job.base.tag if job.base else "",
        teacher=job.teacher.tag if job.teacher else "",
    )


def _vocabulary(job: Training) -> vocabulary.Vocabulary | None:
    """The vocabulary for warning of unfamiliar text. A fine-tuned model has one only if its base does."""
    own = vocabulary.fit(*([d.sentences for d in documents_of(part)] for part in (job.train, job.dev, job.unlike)))
    if job.base is None:
        return own
    return own.joined(job.base.vocabulary) if own and job.base.vocabulary else job.base.vocabulary


def _checkpoint(job: Training, about: Description, output: Path) -> Path:
    """The checkpoint's path. Its name hashes all that training depends on, so only the same command resumes."""
    corpora = digest_of(job.train), digest_of(job.dev)
    inputs = repr((about.codes, about.network, about.training, about.parent, about.teacher, corpora))
    output = output.resolve()
    kind = "vectors" if about.training.head_only else "checkpoint"
    return output.with_name(f".{output.name}.{hashlib.sha256(inputs.encode()).hexdigest()[:12]}.{kind}")
