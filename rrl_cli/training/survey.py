"""Whole corpora through the spine's `predict`, for the commands that need logits and not rows."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from pathlib import Path

import numpy as np

from rrl_cli.core.batching import fill
from rrl_cli.core.reporting import Reporter
from rrl_cli.core.settings import Architecture, Runtime
from rrl_cli.engines import choice
from rrl_cli.engines.engine import Blueprint, Evidence
from rrl_cli.model import rise
from rrl_cli.model.contents import Classifier, Space
from rrl_cli.pipeline import spine
from rrl_cli.training.vectors import Vectors

PACKED = Architecture.packed


class Networks:
    """A classifier and its label space."""

    def __init__(self, classifier: Classifier, space: Space | None, runtime: Runtime) -> None:
        self._classifier, self._space, self._runtime = classifier, space, runtime

    def survey(
        self, documents: Sequence[Sequence[str]], stage: str, reporter: Reporter, hard_below: float = 0.0
    ) -> Evidence:
        """Runs the networks over documents, and returns NumPy arrays. Only hard sentences get cosines."""
        documents = list(filter(None, documents))
        if (folder := self._runtime.vectors) and self._classifier.description.network.architecture is PACKED:
            return self._on_vectors(documents, folder, reporter, hard_below)
        engine = choice.open_engine(Blueprint.of(self._classifier, self._space), self._runtime)
        total, done = sum(map(len, documents)), 0
        logits, cosines = np.zeros((2, total, len(self._classifier.description.labels)), np.float32)
        reporter.progress(stage, done, total)
        for group in fill(
            documents, lambda sentences: sum(map(len, sentences)), choice.batch_characters(self._runtime)
        ):
            batch = engine.batcher(group)
            own = slice(done, done := done + len(batch))
            with engine.session():
                found = spine.predict(batch, engine, hard_below)
                logits[own] = engine.to_host(found.logits)
                cosines[own] = 0 if found.cosines is None else engine.to_host(found.cosines)
            reporter.progress(stage, done, total)
        return Evidence(logits, cosines if engine.has_space else None)

    def _on_vectors(
        self, documents: Sequence[Sequence[str]], folder: Path, reporter: Reporter, hard_below: float
    ) -> Evidence:
        from rrl_cli.model.networks.lone_head import LoneHead

        classifier, space = self._classifier, self._space
        logits = LoneHead.of(classifier.weights).logits(
            Vectors(classifier, self._runtime, folder).of(documents, reporter)
        )
        if space is None:
            return Evidence(logits, None)
        sentences, hard = [sentence for own in documents for sentence in own], rise.is_hard(logits, hard_below)
        return Evidence(logits, cosines_of(sentences, hard, space, classifier.description.names, self._runtime))


def cosines_of(
    sentences: Sequence[str], wanted: np.ndarray, space: Space, label_names: Sequence[str], runtime: Runtime
) -> np.ndarray:
    """(sentences, labels), and zero for the sentences that are not `wanted`."""
    from rrl_cli.model.networks.label_space import LabelSpace

    cosines = np.zeros((len(sentences), len(label_names)), np.float32)
    if wanted.any():
        loaded = LabelSpace.load(space.embedder, label_names, space.weights, runtime)
        cosines[wanted] = loaded.cosines(list(compress(sentences, wanted.flat)))
    return cosines
