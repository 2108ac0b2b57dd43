"""Whole corpora through the spine's `predict`, for the commands that need logits and not rows."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from rrl_cli.core.batching import fill
from rrl_cli.core.reporting import Reporter
from rrl_cli.core.settings import Runtime
from rrl_cli.engines import choice
from rrl_cli.engines.engine import Blueprint, Evidence
from rrl_cli.model.contents import Classifier, Space
from rrl_cli.pipeline import spine


class Networks:
    """A classifier and its label space, loaded."""

    def __init__(self, classifier: Classifier, space: Space | None, runtime: Runtime) -> None:
        self._engine = choice.open_engine(Blueprint.of(classifier, space), runtime)
        self._characters, self._labels = choice.batch_characters(runtime), len(classifier.description.labels)

    def survey(
        self, documents: Sequence[Sequence[str]], stage: str, reporter: Reporter, hard_below: float = 0.0
    ) -> Evidence:
        """In NumPy arrays. Sentences whose logit variance is under `hard_below` get cosines."""
        engine, total, done = self._engine, sum(map(len, documents)), 0
        logits, cosines = np.zeros((2, total, self._labels), np.float32)
        reporter.progress(stage, done, total)
        for group in fill(filter(None, documents), lambda sentences: sum(map(len, sentences)), self._characters):
            batch = engine.batcher(group)
            own = slice(done, done := done + len(batch))
            with engine.session():
                found = spine.predict(batch, engine, hard_below)
                logits[own] = engine.to_host(found.logits)
                cosines[own] = 0 if found.cosines is None else engine.to_host(found.cosines)
            reporter.progress(stage, done, total)
        return Evidence(logits, cosines if engine.has_space else None)
