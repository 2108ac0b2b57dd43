"""`rrl train`: corpora to a calibrated model folder."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from rrl_cli.batching import fill
from rrl_cli.bundle import folder, names
from rrl_cli.bundle.model import CardText, Classifier, Description, Model, Weights
from rrl_cli.corpus import LabelledDocument
from rrl_cli.corpus.checks import problems
from rrl_cli.corpus.named import Corpus, digest_of, documents_of, hold_out, labelled_documents, labels_of
from rrl_cli.decision import vocabulary
from rrl_cli.errors import CorpusError, UsageError
from rrl_cli.labels import KNOWN, Label, describe
from rrl_cli.nn import hub
from rrl_cli.predictor import Networks
from rrl_cli.reporting import SILENT, Reporter
from rrl_cli.scoring import f1
from rrl_cli.scoring.answers import allowed_labels, labelled
from rrl_cli.settings import MINILM, CalibrationSettings, Engine, Runtime
from rrl_cli.workflows import calibrate
from rrl_cli.workflows.examining import answers_for, uses
from rrl_cli.workflows.train_plan import NetworkChoices, TrainingChoices, network_settings, training_settings

DEV_TOKENS = 8000


@dataclass(frozen=True, slots=True)
class Training:
    """With no `dev`, some of `train` is held out.

    `base` is the model to fine-tune, `teacher` one to imitate, and `unlike` text that the new one should warn of.
    """

    train: Sequence[Corpus]
    dev: Sequence[Corpus]
    network: NetworkChoices
    training: TrainingChoices
    calibration: CalibrationSettings
    runtime: Runtime
    base: Model | None = None
    teacher: Model | None = None
    unlike: Sequence[Corpus] = ()
    card: CardText = field(default_factory=CardText)


def train(job: Training, output: Path, overwrite: bool, reporter: Reporter) -> calibrate.Calibrated:
    names.check_output(output, overwrite)
    labels = _labels(job)
    job = _with_dev(job, reporter)
    codes = [label.code for label in labels]
    for problem in problems(documents_of(job.train), documents_of(job.dev), codes):
        reporter.warn(problem)
    answers_for(job.dev, codes, SILENT)  # refuses a dev corpus in another scheme
    if job.teacher and (lacking := set(codes) - set(job.teacher.description.codes)):
        raise UsageError(
            f"--teacher {job.teacher.name} cannot teach labels that it lacks: {', '.join(sorted(lacking))}."
        )
    about = job.card.applied_to(_describe(job, labels))
    space = job.base.space if job.base else None
    if job.calibration.space_steps:  # a download that fails should do so before training
        hub.fetch(job.calibration.embedder or (space.embedder if space else MINILM))
    checkpoint = _checkpoint(job, about, output)
    classifier = Classifier(about, _learn(job, about, checkpoint, reporter))
    calibrating = calibrate.Calibrating(job.dev, job.train, job.calibration, job.runtime)
    made = calibrate.fit(classifier, job.base, calibrating, reporter)
    model = folder.write(replace(made.model, vocabulary=_vocabulary(job)), output, overwrite)
    checkpoint.unlink()
    return calibrate.Calibrated(model, made.report)


def _labels(job: Training) -> tuple[Label, ...]:
    """The base model's, if the corpora stay within them, and otherwise the corpora's own."""
    used = labels_of(job.train)
    inherited = {label.code: label for label in job.base.description.labels} if job.base else {}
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
    earlier = tuple(use for use in base.corpora if use.use in ("training", calibrate.SPACE_USE)) if base else ()
    return Description(
        labels,
        replace(network, backbone=hub.pin(network.backbone)),
        training,
        corpora=earlier + uses(job.train, "training", earlier) + uses(job.dev, "dev") + uses(job.unlike, "contrast"),
        parent=job.base.tag if job.base else "",
        teacher=job.teacher.tag if job.teacher else "",
    )


def _vocabulary(job: Training) -> vocabulary.Vocabulary | None:
    """A fine-tuned model still knows what its base did, so it can warn only if that one can."""
    own = vocabulary.fit(*([d.sentences for d in documents_of(part)] for part in (job.train, job.dev, job.unlike)))
    if job.base is None:
        return own
    return own.joined(job.base.vocabulary) if own and job.base.vocabulary else job.base.vocabulary


def _checkpoint(job: Training, about: Description, output: Path) -> Path:
    """Named after everything that training depends on, so that only the same command resumes from it."""
    corpora = digest_of(job.train), digest_of(job.dev)
    inputs = repr((about.codes, about.network, about.training, about.parent, about.teacher, corpora))
    output = output.resolve()
    return output.with_name(f".{output.name}.{hashlib.sha256(inputs.encode()).hexdigest()[:12]}.checkpoint")


def _learn(job: Training, about: Description, checkpoint: Path, reporter: Reporter) -> Weights:
    from rrl_cli.nn import architectures
    from rrl_cli.nn.lessons import Lesson
    from rrl_cli.nn.training import Trainer

    documents = [d for d in documents_of(job.train) if any(d.labels) or (job.teacher and d.sentences)]
    taught = _taught(job.teacher, documents, about.codes, job.runtime, reporter) if job.teacher else {}
    network = architectures.build(about.network, len(about.labels), job.runtime, about.training.seed)
    if job.base:
        architectures.inherit(network, about.codes, job.base.classifier.weights, job.base.description.codes)
    lessons = [
        Lesson(
            network.prepare(document.sentences),
            allowed_labels(document.labels, about.codes),
            _body(document.labels),
            taught.get(tuple(document.sentences)),
        )
        for document in documents
    ]
    dev = labelled_documents(job.dev)
    groups = list(fill((network.prepare(document.sentences) for document in dev), lambda d: d.size(), DEV_TOKENS))
    answers = answers_for(job.dev, about.codes, SILENT)

    def score_dev() -> float:
        logits = np.concatenate([network.logits(group) for group in groups])[labelled(dev)]
        return f1.scores(answers, logits.argmax(1))["weighted_f1"]

    outcome = Trainer(network, about.training, checkpoint, reporter).run(lessons, score_dev)
    best = len(outcome.scores) - outcome.scores[::-1].index(max(outcome.scores))
    reporter.note(f"Keeping epoch {best}. Calibrating.")
    return outcome.best


def _taught(
    teacher: Model, documents: list[LabelledDocument], codes: list[str], runtime: Runtime, reporter: Reporter
) -> dict[tuple[str, ...], np.ndarray]:
    """The teacher's logits for these labels, by document. A corpus that is named twice is read once."""
    distinct = list(dict.fromkeys(tuple(document.sentences) for document in documents))
    networks = Networks(teacher.classifier, teacher.space, replace(runtime, engine=Engine.auto))
    logits = networks.survey(distinct, "Teacher", reporter).logits
    columns = [teacher.description.codes.index(code) for code in codes]
    return dict(zip(distinct, np.split(logits[:, columns], np.cumsum([len(d) for d in distinct])[:-1]), strict=True))


def _body(labels: Sequence[tuple[str, ...]]) -> int:
    return next((index for index, gold in enumerate(labels) if gold != ("PREAMBLE",)), 0)
