"""The one prediction path, which `label`, `evaluate`, `calibrate`, `study` and the Python API share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, compress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from rrl_cli.batching import fill
from rrl_cli.bundle.model import Classifier, Model, Space
from rrl_cli.bundle.names import open_model
from rrl_cli.decision.deciding import decide
from rrl_cli.decision.rise import is_hard
from rrl_cli.errors import UsageError
from rrl_cli.records import Prediction
from rrl_cli.settings import Runtime

if TYPE_CHECKING:
    from rrl_cli.nn.label_space import LabelSpace
    from rrl_cli.nn.reader import Reader

Sentences = Sequence[str]


@dataclass(frozen=True, slots=True)
class Evidence:
    """What the networks make of one document. Cosines are zero for sentences that the label space did not see."""

    logits: np.ndarray
    cosines: np.ndarray
    truncated: list[bool]


class Networks:
    """A classifier and its label space, loaded. The label space loads when a sentence first needs it."""

    def __init__(self, classifier: Classifier, space: Space | None, runtime: Runtime) -> None:
        from rrl_cli.nn import architectures
        from rrl_cli.nn.reader import Reader

        self._about, self._space, self._runtime = classifier.description, space, runtime
        network = architectures.load(self._about.network, len(self._about.labels), classifier.weights, runtime)
        self._reader: Reader = Reader(network)

    @cached_property
    def _label_space(self) -> LabelSpace:
        from rrl_cli.nn.label_space import LabelSpace

        assert self._space is not None
        return LabelSpace.load(self._space.embedder, self._about.names, self._space.weights, self._runtime)

    def evidence(self, documents: Iterable[Sentences], cosines_below: float = 0.0) -> Iterator[Evidence]:
        """Lazily and in order. Sentences whose logit variance is under `cosines_below` get cosines."""
        nothing = np.zeros((0, len(self._about.labels)), np.float32)
        for group in fill(documents, lambda sentences: sum(map(len, sentences)) + 1, self._reader.group_characters):
            filled = [sentences for sentences in group if sentences]
            found = iter(self._examine(filled, cosines_below) if filled else ())
            yield from (next(found) if sentences else Evidence(nothing, nothing, []) for sentences in group)

    def _examine(self, documents: list[Sentences], cosines_below: float) -> Iterator[Evidence]:
        read = self._reader.read(documents)
        logits = np.concatenate([part for part, _ in read])
        cosines, wanted = np.zeros_like(logits), is_hard(logits, cosines_below)
        if self._space and wanted.any():
            sentences = (sentence for document in documents for sentence in document)
            cosines[wanted] = self._label_space.cosines(list(compress(sentences, wanted)))
        parts = np.split(cosines, list(accumulate(map(len, documents)))[:-1])
        return (Evidence(own, part, truncated) for (own, truncated), part in zip(read, parts, strict=True))


class Predictor:
    """A `rerank` of None takes the model's own default."""

    def __init__(self, model: Model, runtime: Runtime, rerank: bool | None = None) -> None:
        self.model, self.tag, self.rerank = model, model.tag, reranks(model, rerank)
        self._networks = Networks(model.classifier, model.space, runtime)

    @classmethod
    def load(cls, name: str | Path, runtime: Runtime, rerank: bool | None = None) -> Predictor:
        return cls(open_model(name), runtime, rerank)

    def predict(self, documents: Iterable[Sentences]) -> Iterator[list[Prediction]]:
        calibration, codes = self.model.calibration, self.model.description.codes
        for evidence in self._networks.evidence(documents, calibration.hard_below if self.rerank else 0.0):
            made = decide(evidence.logits, evidence.cosines if self.rerank else None, calibration)
            columns = (made.label, made.confidence, made.runner_up, made.hard, made.reranked, made.review)
            rows = zip(*(column.tolist() for column in columns), evidence.truncated, strict=True)
            yield [Prediction(codes[label], sure, codes[second], *flags) for label, sure, second, *flags in rows]


def reranks(model: Model, wanted: bool | None) -> bool:
    if wanted and not model.space:
        raise UsageError(f"--rerank needs a label space, and {model.name} has none. `rrl calibrate --train` fits one.")
    return model.calibration.rerank if wanted is None else wanted
