"""Whole corpora through a model's networks, for the commands that need logits and not rows."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np

from rrl_cli.annotate import Annotated, annotate_given
from rrl_cli.core.batching import fill
from rrl_cli.core.reporting import SILENT, Reporter
from rrl_cli.core.settings import Architecture, Runtime
from rrl_cli.corpus import LabelledDocument
from rrl_cli.engines import choice
from rrl_cli.engines.engine import Blueprint
from rrl_cli.model import rise
from rrl_cli.model.contents import Classifier, Description, Space
from rrl_cli.training.vectors import Vectors


@dataclass(frozen=True, slots=True)
class Evidence:
    """Each is (sentences, labels). `cosines` is None without a label space, and zero where none was asked for."""

    logits: np.ndarray
    cosines: np.ndarray | None


def annotated(documents: Iterable[LabelledDocument], about: Description) -> list[Annotated]:
    """The documents as that model reads them. A document that comes twice is annotated once."""
    texts = [tuple(document.sentences) for document in documents]
    done = {own: annotate_given(own, about.kind == "judgment") for own in dict.fromkeys(texts)}
    return [done[own] for own in texts]


class Networks:
    """A classifier and its label space."""

    def __init__(self, classifier: Classifier, space: Space | None, runtime: Runtime) -> None:
        self._classifier, self._space, self._runtime = classifier, space, runtime
        self.about = classifier.description

    def survey(
        self, documents: Sequence[Annotated], stage: str, reporter: Reporter, cosines_below: float = 0.0
    ) -> Evidence:
        documents, network = [document for document in documents if document.sentences], self.about.network
        if (folder := self._runtime.vectors) and network.architecture is Architecture.packed and not network.light:
            return self._on_vectors(documents, folder, reporter, cosines_below)
        blueprint = Blueprint.of(self._classifier, self._space)
        return _run(blueprint, documents, self._runtime, cosines_below, stage, reporter)

    def _on_vectors(
        self, documents: list[Annotated], folder: Path, reporter: Reporter, cosines_below: float
    ) -> Evidence:
        from rrl_cli.model.networks import architectures
        from rrl_cli.model.networks.stored import StoredEncoder

        about, runtime, space = self.about, self._runtime, self._space
        encoder = StoredEncoder(Vectors(self._classifier, runtime, folder).of(documents, reporter))
        network = architectures.build(about.network, len(about.labels), runtime, given=encoder)
        architectures.inherit(network, about.codes, self._classifier.weights, about.codes)
        logits = np.concatenate([network.logits([network.prepare(document)]) for document in documents])
        hard = rise.is_hard(logits, cosines_below)
        return Evidence(logits, cosines_of(documents, hard, space, about.names, runtime) if space else None)


def cosines_of(
    documents: Sequence[Annotated], wanted: np.ndarray, space: Space, label_names: list[str], runtime: Runtime
) -> np.ndarray:
    """(sentences, labels), and zero for the sentences that are not `wanted`."""
    if space.network:
        blueprint = Blueprint(space.network, label_names, space.weights)
        return _run(blueprint, documents, runtime, 0.0, "", SILENT).logits / rise.SCALE * wanted[:, None]
    from rrl_cli.model.networks.label_space import LabelSpace

    cosines = np.zeros((len(wanted), len(label_names)), np.float32)
    if wanted.any():
        loaded = LabelSpace.load(space.embedder, label_names, space.weights, runtime)
        cosines[wanted] = loaded.cosines(list(compress((text for d in documents for text in d.texts), wanted.flat)))
    return cosines


def _run(
    blueprint: Blueprint,
    documents: Sequence[Annotated],
    runtime: Runtime,
    cosines_below: float,
    stage: str,
    reporter: Reporter,
) -> Evidence:
    engine = choice.open_engine(blueprint, runtime)
    total, done = sum(len(document.sentences) for document in documents), 0
    logits, cosines = np.zeros((2, total, len(blueprint.names)), np.float32)
    reporter.progress(stage, done, total)
    for group in fill(documents, lambda document: document.characters, choice.batch_characters(runtime)):
        batch = engine.batcher(group)
        own = slice(done, done := done + len(batch))
        with engine.session():
            logits[own] = engine.to_host(found := engine.logits(batch))
            if (near := engine.wanted_cosines(batch, found, cosines_below)) is not None:
                cosines[own] = engine.to_host(near)
        reporter.progress(stage, done, total)
    return Evidence(logits, cosines if engine.has_space else None)
