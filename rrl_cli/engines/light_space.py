"""A classifier together with a light network as its label space."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from rrl_cli.engines.engine import Engine
from rrl_cli.model.batch import Batch
from rrl_cli.model.rise import SCALE, Array


class WithLightSpace(Engine):
    """The label space reads whole documents, as it needs a hard sentence's context too."""

    has_space = True

    def __init__(self, classifier: Engine, space: Engine) -> None:
        self._classifier, self._space = classifier, space
        self.batcher = replace(classifier.batcher, for_space=space.batcher)
        self.arrays, self.overlaps = classifier.arrays, classifier.overlaps and space.overlaps
        self.copies = classifier.copies and space.copies

    def logits(self, batch: Batch) -> Array:
        return self._classifier.logits(batch)

    def vectors(self, batch: Batch) -> Array:
        return self._classifier.vectors(batch)

    def cosines(self, batch: Batch, wanted: np.ndarray) -> np.ndarray:
        assert batch.for_space
        with self._space.session():
            return self._space.to_host(self._space.logits(batch.for_space))[wanted] / SCALE

    @contextmanager
    def session(self) -> Iterator[None]:
        with self._classifier.session():
            yield

    def to_host(self, array: Array) -> np.ndarray:
        return self._classifier.to_host(array)

    def expect(self, sentences: int) -> None:
        self._classifier.expect(sentences)
