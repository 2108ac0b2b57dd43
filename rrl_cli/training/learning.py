"""From labelled corpora to a network's weights. Classifiers, lone heads and light label spaces all come this way."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from rrl_cli.annotate import Annotated
from rrl_cli.core.batching import fill
from rrl_cli.core.reporting import Reporter
from rrl_cli.core.settings import EngineName, Runtime
from rrl_cli.corpus import LabelledDocument
from rrl_cli.corpus.named import Corpus, documents_of, labelled_documents
from rrl_cli.model.contents import Classifier, Description, Model, Weights
from rrl_cli.model.words import Words
from rrl_cli.training.scores import f1
from rrl_cli.training.scores.answers import Answers, allowed_labels, labelled
from rrl_cli.training.survey import Networks, annotated
from rrl_cli.training.vectors import Vectors

if TYPE_CHECKING:
    from rrl_cli.model.networks.network import Network

DEV_TOKENS = 8000
TEACHER_SHARE = 0.7  # of the loss
LAYER = re.compile(r"encoder\.\D*\.(\d+)\.")


@dataclass(frozen=True, slots=True)
class Course:
    """What a network learns from. With `new_head`, it takes only the encoder of `start`.

    A label space has `negatives`, the weight of each wrong label for each gold one, and may stop at `most_steps`.
    """

    train: Sequence[Corpus]
    dev: Sequence[Corpus]
    runtime: Runtime
    start: Classifier | None = None
    new_head: bool = False
    teacher: Model | None = None
    negatives: np.ndarray | None = None
    most_steps: int | None = None


def learn(course: Course, about: Description, checkpoint: Path | None, reporter: Reporter) -> Weights:
    from rrl_cli.training.loop.examples import Lesson
    from rrl_cli.training.loop.trainer import Aim, Trainer

    documents = [d for d in documents_of(course.train) if any(d.labels) or (course.teacher and d.sentences)]
    dev = labelled_documents(course.dev)
    texts, dev_texts = annotated(documents, about), annotated(dev, about)
    network, kept = _network(course, about, texts, dev_texts, reporter)
    prepared = {id(own): network.prepare(own) for own in {id(own): own for own in texts}.values()}
    lessons = [
        Lesson(prepared[id(own)], allowed_labels(document.labels, about.codes), body_of(document.labels))
        for document, own in zip(documents, texts, strict=True)
    ]
    if course.teacher:
        guides = _teacher_logits(course.teacher, documents, about.codes, course.runtime, reporter)
        lessons = [replace(lesson, taught=guide) for lesson, guide in zip(lessons, guides, strict=True)]
    elif (about.training.head_only or not dev) and _same_head(course, about):
        lessons = [replace(lesson, taught=network.logits([lesson.document])) for lesson in lessons]
    groups = list(fill(map(network.prepare, dev_texts), lambda document: document.size(), DEV_TOKENS))
    answers = Answers.of(dev, about.codes)

    def score_dev() -> float:
        logits = np.concatenate([network.logits(group) for group in groups])[labelled(dev)]
        return f1.scores(answers, logits.argmax(1))["weighted_f1"]

    aim = Aim(TEACHER_SHARE if course.teacher else 0.0, course.negatives, course.most_steps)
    state = Trainer(network, about.training, aim, checkpoint, reporter).run(lessons, score_dev if dev else None)
    if dev:
        reporter.note(f"Keeping epoch {state.best_epoch}.")
    return kept | state.best


def body_of(labels: Sequence[tuple[str, ...]]) -> range:
    """The sentences after a judgment's preamble, and before an abstract's closing notices. It is never empty."""
    start = next((index for index, gold in enumerate(labels) if gold != ("PREAMBLE",)), 0)
    last = max((index for index, gold in enumerate(labels) if gold != ("OTHER",)), default=start)
    return range(start, max(start, last) + 1)


def _network(
    course: Course, about: Description, texts: list[Annotated], dev: list[Annotated], reporter: Reporter
) -> tuple[Network, Weights]:
    """The network as training finds it, and the weights that training will not touch."""
    from rrl_cli.model.networks import architectures
    from rrl_cli.model.networks.stored import StoredEncoder

    settings, start, runtime = about.network, course.start, course.runtime
    weights = _within_layers(start.weights, settings.layers) if start else {}
    encoder = {name: value for name, value in weights.items() if not name.startswith("head.")}
    given: StoredEncoder | Words | None = None
    kept: Weights = {}
    if about.training.head_only:
        assert start and runtime.vectors
        old = start.description
        source = Classifier(
            replace(old, network=replace(old.network, layers=settings.layers, int8=settings.int8)), weights
        )
        given, kept = StoredEncoder(Vectors(source, runtime, runtime.vectors).of(texts + dev, reporter)), encoder
    elif settings.light:
        given = Words.among(weights) if start else Words.learn(own.texts for own in texts)
        kept = given.as_weights()
    network = architectures.build(settings, len(about.labels), runtime, about.training.seed, given)
    if start:
        architectures.inherit(
            network,
            about.codes,
            encoder if course.new_head else weights,
            _as_spelt(start.description.codes, about.codes),
        )
    elif isinstance(given, Words):
        from rrl_cli.model.networks.word_vectors import lend_word_vectors

        lend_word_vectors(network.encoder.words, given.words, settings.backbone, runtime)
    return network, kept


def _as_spelt(others: Sequence[str], codes: Sequence[str]) -> list[str]:
    """Another model's labels, spelt as in `codes` where only their case differs."""
    spelling = {code.casefold(): code for code in codes if code not in others}
    return [other if other in codes else spelling.get(other.casefold(), other) for other in others]


def _same_head(course: Course, about: Description) -> bool:
    """Whether the start's head reads the same vectors for the same labels, and so can be a teacher."""
    old = course.start and course.start.description
    return bool(old and not course.new_head and (old.codes, old.network.layers) == (about.codes, about.network.layers))


def _within_layers(weights: Weights, layers: int | None) -> Weights:
    """Without the adapters of the layers that are left out."""
    beyond = {name for name in weights if layers and (layer := LAYER.match(name)) and int(layer[1]) >= layers}
    return {name: value for name, value in weights.items() if name not in beyond}


def _teacher_logits(
    teacher: Model, documents: list[LabelledDocument], codes: list[str], runtime: Runtime, reporter: Reporter
) -> list[np.ndarray]:
    """For these labels, by document. A corpus that is named twice is read once."""
    distinct = {tuple(document.sentences): document for document in documents}
    networks = Networks(teacher.classifier, None, replace(runtime, engine=EngineName.auto))
    logits = networks.survey(annotated(distinct.values(), teacher.description), "Teacher", reporter).logits
    columns = [_as_spelt(teacher.description.codes, codes).index(code) for code in codes]
    own = dict(zip(distinct, np.split(logits[:, columns], np.cumsum([len(d) for d in distinct])[:-1]), strict=True))
    return [own[tuple(document.sentences)] for document in documents]
