"""The one prediction path, which `label`, `evaluate`, `calibrate`, `study` and the Python API share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import chain, compress, islice

import numpy as np

from rrl_cli.batching import fill
from rrl_cli.bundle.model import Classifier, Model, Space
from rrl_cli.concurrency import in_order
from rrl_cli.decision.deciding import decide
from rrl_cli.decision.rise import is_hard
from rrl_cli.errors import UsageError
from rrl_cli.nn import engines
from rrl_cli.nn.backend import Parts, Text
from rrl_cli.records import Prediction
from rrl_cli.reporting import Reporter
from rrl_cli.settings import Runtime


@dataclass(frozen=True, slots=True)
class Evidence:
    """What the networks make of some documents, which have `counts` sentences.

    Cosines are zero for sentences that the label space did not see.
    """

    counts: list[int]
    logits: np.ndarray
    cosines: np.ndarray
    truncated: list[bool]


class Networks:
    """A classifier and its label space, loaded."""

    def __init__(self, classifier: Classifier, space: Space | None, runtime: Runtime) -> None:
        about, spaced = classifier.description, (space.embedder, space.weights) if space else (None, {})
        self._parts = Parts(about.network, about.names, classifier.weights, *spaced)
        self.backend = engines.open_backend(self._parts, runtime)

    def evidence(self, texts: Iterable[Text], cosines_below: float = 0.0) -> Iterator[Evidence]:
        """Lazily and in order. Sentences whose logit variance is under `cosines_below` get cosines."""
        groups = fill(texts, Text.size, self.backend.group_characters)
        examine = partial(self._examine, cosines_below=cosines_below)
        if not self.backend.on_gpu:
            yield from map(examine, groups)
            return
        with ThreadPoolExecutor(1) as pool:  # the GPU reads one group while the last is written and the next gathered
            yield from in_order(pool, examine, groups, ahead=1)

    def survey(
        self, documents: Sequence[Sequence[str]], stage: str, reporter: Reporter, cosines_below: float = 0.0
    ) -> Evidence:
        """The evidence for at least one document, all at once."""
        found, total, done = [], sum(map(len, documents)), 0
        reporter.progress(stage, done, total)
        for evidence in self.evidence(map(Text, documents), cosines_below):
            found.append(evidence)
            done += len(evidence.logits)
            reporter.progress(stage, done, total)
        logits, cosines = np.concatenate([e.logits for e in found]), np.concatenate([e.cosines for e in found])
        return Evidence(list(map(len, documents)), logits, cosines, list(chain(*(e.truncated for e in found))))

    def _examine(self, texts: list[Text], cosines_below: float) -> Evidence:
        filled, nothing = [text for text in texts if text.sentences], np.zeros((0, len(self._parts.names)), np.float32)
        logits, truncated = self.backend.read(filled) if filled else (nothing, [])
        cosines, wanted = np.zeros_like(logits), is_hard(logits, cosines_below)
        if self._parts.embedder and wanted.any():
            sentences = (sentence for text in filled for sentence in text.sentences)
            cosines[wanted] = self.backend.cosines(list(compress(sentences, wanted)))
        return Evidence([len(text.sentences) for text in texts], logits, cosines, truncated)


class Predictor:
    """A `rerank` of None takes the model's own default."""

    def __init__(self, model: Model, runtime: Runtime, rerank: bool | None = None) -> None:
        self.model, self.tag, self.rerank = model, model.tag, reranks(model, rerank)
        self.networks = Networks(model.classifier, model.space if self.rerank else None, runtime)

    def predict(self, texts: Iterable[Text]) -> Iterator[list[Prediction]]:
        calibration, codes = self.model.calibration, np.array(self.model.description.codes, object)
        for evidence in self.networks.evidence(texts, calibration.hard_below):
            made = decide(evidence.logits, evidence.cosines if self.rerank else None, calibration)
            columns = codes[made.label], made.confidence, codes[made.runner_up], made.hard, made.reranked, made.review
            predictions = map(Prediction, *(column.tolist() for column in columns), evidence.truncated)
            yield from (list(islice(predictions, count)) for count in evidence.counts)


def reranks(model: Model, wanted: bool | None) -> bool:
    if wanted and not model.space:
        raise UsageError(f"--rerank needs a label space, and {model.name} has none. `rrl calibrate --train` fits one.")
    return model.calibration.rerank if wanted is None else wanted
