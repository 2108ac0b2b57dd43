"""Training a label space: a light network by default, or an adapter on a sentence embedder, as RiSE has it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path

import numpy as np

from rrl_cli.annotate.features import features_for
from rrl_cli.core.errors import UsageError
from rrl_cli.core.reporting import Reporter
from rrl_cli.core.settings import LIGHT, Architecture, CalibrationSettings, Pretrained, Runtime
from rrl_cli.corpus.named import Corpus, labelled_documents
from rrl_cli.model import folder, names
from rrl_cli.model.contents import Classifier, Description, Model, Space
from rrl_cli.model.networks import hub
from rrl_cli.training.defaults import LIGHT_NETWORK, LIGHT_TRAINING, LIGHT_TUNING
from rrl_cli.training.gold import answers_for, labelled_sentences
from rrl_cli.training.learning import Course, learn
from rrl_cli.training.scores.answers import allowed_labels, labelled
from rrl_cli.training.survey import annotated, cosines_of

EMBEDDER_STEPS = 300
Source = Classifier | Space | Pretrained
"""What a label space starts from: a light network, an embedder's adapter, an embedder, or `LIGHT` for nothing."""


@dataclass(frozen=True, slots=True)
class Calibrating:
    """`dev` fits the thresholds. `train`, if it holds any corpus, fits the label space."""

    dev: Sequence[Corpus]
    train: Sequence[Corpus]
    settings: CalibrationSettings
    runtime: Runtime


def source_of(embedder: Pretrained | None, start: Model | None) -> Source:
    """`embedder` if it is given, or else the label space of `start`. Whatever must be downloaded is, at once."""
    own = start.space if start else None
    if embedder and (embedder.id in names.NAMES or folder.holds_model(Path(embedder.id))):
        classifier = names.open_model(embedder.id).classifier
        if (
            not classifier.description.network.light
            or classifier.description.network.architecture is not Architecture.packed
        ):
            raise UsageError(f"--embedder {embedder.id}: only a light model in document mode can be a label space.")
        return classifier
    if start and own and own.network and embedder in (None, LIGHT):
        return Classifier(replace(start.description, network=own.network), own.weights)
    wanted = embedder or (own.embedder if own else LIGHT)
    if wanted == LIGHT:
        hub.fetch(LIGHT_NETWORK.backbone)
        return LIGHT
    wanted = hub.pin(wanted)
    return own if own and own.embedder == wanted else wanted


def fit_space(about: Description, source: Source, negatives: np.ndarray, job: Calibrating, reporter: Reporter) -> Space:
    """A label space for the classifier `about`, trained on `job.train`. `negatives` are the confusion weights."""
    if isinstance(source, Classifier):
        return _light(about, source, negatives, job, reporter)
    return (
        _light(about, None, negatives, job, reporter)
        if source == LIGHT
        else _adapter(about, source, negatives, job, reporter)
    )


def cosines_in(
    space: Space, about: Description, corpora: Sequence[Corpus], runtime: Runtime, wanted: np.ndarray | None = None
) -> np.ndarray:
    """The cosines of the labelled sentences. Those that are not `wanted` are zero."""
    documents = labelled_documents(corpora)
    rows = labelled(documents)
    asked = rows.copy()
    if wanted is not None:
        asked[rows] = wanted
    return cosines_of(annotated(documents, about), asked, space, about.names, runtime)[rows]


def _light(
    about: Description, start: Classifier | None, negatives: np.ndarray, job: Calibrating, reporter: Reporter
) -> Space:
    answers_for(job.train, about.codes, reporter)  # refuses a corpus in another scheme
    network = start.description.network if start else replace(LIGHT_NETWORK, features=features_for(about.codes))
    training = replace(LIGHT_TUNING if start else LIGHT_TRAINING, seed=job.settings.seed)
    course = Course(job.train, job.dev, job.runtime, start, negatives=negatives, most_steps=job.settings.space_steps)
    reporter.note("Training the label space.")
    weights = learn(course, replace(about, network=network, training=training), None, reporter)
    return Space(LIGHT, job.settings.weighting, weights, network)


def _adapter(
    about: Description, source: Space | Pretrained, negatives: np.ndarray, job: Calibrating, reporter: Reporter
) -> Space:
    from rrl_cli.model.networks.label_space import LabelSpace

    embedder, settings = source.embedder if isinstance(source, Space) else source, job.settings
    space = LabelSpace(embedder, about.names, job.runtime, settings.seed)
    if isinstance(source, Space):
        space.restore(source.weights)
    known = answers_for(job.train, about.codes, reporter).allowed[:, : len(about.labels)].any(1)
    sentences, golds = zip(*compress(labelled_sentences(job.train), known.flat), strict=True)
    steps = settings.space_steps or EMBEDDER_STEPS
    space.fit(sentences, allowed_labels(golds, about.codes), negatives, steps, settings.seed, reporter)
    return Space(embedder, settings.weighting, space.export())
