"""From labelled corpora to a network's weights."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from rrl_cli.core.batching import fill
from rrl_cli.core.reporting import SILENT, Reporter
from rrl_cli.core.settings import CalibrationSettings, EngineName, Runtime
from rrl_cli.corpus import LabelledDocument
from rrl_cli.corpus.named import Corpus, documents_of, labelled_documents
from rrl_cli.model.contents import CardText, Description, Model, Weights
from rrl_cli.training.defaults import NetworkChoices, TrainingChoices
from rrl_cli.training.gold import answers_for
from rrl_cli.training.scores import f1
from rrl_cli.training.scores.answers import allowed_labels, labelled
from rrl_cli.training.survey import Networks

DEV_TOKENS = 8000


@dataclass(frozen=True, slots=True)
class Training:
    """With no `dev`, some of `train` is held out.

    `base` is the model to fine-tune, `teacher` one to imitate, and `unlike` text that the new one should warn of.
    `calibrate_on` takes the place of `dev` in calibration, and the scores on `test` go into the card.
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
    calibrate_on: Sequence[Corpus] = ()
    test: Sequence[Corpus] = ()


def learn(job: Training, about: Description, checkpoint: Path, reporter: Reporter) -> Weights:
    from rrl_cli.model.networks import architectures
    from rrl_cli.training.loop.examples import Lesson
    from rrl_cli.training.loop.trainer import Trainer

    documents = documents_to_learn(job)
    taught = teacher_logits(job, documents, about.codes, reporter)
    network = architectures.build(about.network, len(about.labels), job.runtime, about.training.seed)
    if job.base:
        architectures.inherit(network, about.codes, job.base.classifier.weights, job.base.description.codes)
    lessons = [
        Lesson(
            network.prepare(document.sentences),
            allowed_labels(document.labels, about.codes),
            body_of(document.labels).start,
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
    reporter.note(f"Keeping epoch {outcome.best_epoch}.")
    return outcome.best


def documents_to_learn(job: Training) -> list[LabelledDocument]:
    return [d for d in documents_of(job.train) if any(d.labels) or (job.teacher and d.sentences)]


def teacher_logits(
    job: Training, documents: list[LabelledDocument], codes: list[str], reporter: Reporter
) -> dict[tuple[str, ...], np.ndarray]:
    """For these labels, by document, or nothing without a teacher. A corpus that is named twice is read once."""
    if not (teacher := job.teacher):
        return {}
    distinct = list(dict.fromkeys(tuple(document.sentences) for document in documents))
    networks = Networks(teacher.classifier, teacher.space, replace(job.runtime, engine=EngineName.auto))
    logits = networks.survey(distinct, "Teacher", reporter).logits
    columns = [teacher.description.codes.index(code) for code in codes]
    return dict(zip(distinct, np.split(logits[:, columns], np.cumsum([len(d) for d in distinct])[:-1]), strict=True))


def body_of(labels: Sequence[tuple[str, ...]]) -> range:
    """The sentences after a judgment's preamble, and before an abstract's closing notices. It is never empty."""
    start = next((index for index, gold in enumerate(labels) if gold != ("PREAMBLE",)), 0)
    last = max((index for index, gold in enumerate(labels) if gold != ("OTHER",)), default=start)
    return range(start, max(start, last) + 1)
