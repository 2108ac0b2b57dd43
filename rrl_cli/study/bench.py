"""The test corpus of a study, and a folder that keeps whatever was slow to compute."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from rrl_cli.core.atomic import atomic_file
from rrl_cli.core.errors import UsageError
from rrl_cli.core.figures import gain, percent
from rrl_cli.core.reporting import Reporter
from rrl_cli.core.settings import Runtime
from rrl_cli.corpus.named import Corpus, digest_of
from rrl_cli.model.contents import Model, Space, digest
from rrl_cli.training.gold import answers_for, examine
from rrl_cli.training.label_space import cosines_in
from rrl_cli.training.scores import f1
from rrl_cli.training.scores.answers import Answers
from rrl_cli.training.survey import Networks

Row = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Bench:
    test: Sequence[Corpus]
    folder: Path
    runtime: Runtime
    reporter: Reporter

    @property
    def name(self) -> str:
        return ", ".join(corpus.name for corpus in self.test)

    def answers(self, model: Model) -> Answers:
        return answers_for(self.test, model.description.codes, self.reporter)

    def logits(self, model: Model, corpora: Sequence[Corpus] = ()) -> np.ndarray:
        """A model's logits for the labelled sentences of `corpora`, or else of the test corpus."""
        corpora = corpora or self.test
        return self.kept(
            ("logits", model.classifier.digest, model.description.network, digest_of(corpora)),
            lambda: examine(Networks(model.classifier, None, self.runtime), corpora, self.reporter),
        )

    def cosines(self, model: Model, space: Space | None = None) -> np.ndarray:
        """The test corpus's cosines in `space`, or else in the model's own label space."""
        chosen, names = space or model.space, model.description.names
        if chosen is None:
            raise UsageError(f"{model.name} has no label space. Fit one with `rrl calibrate --train CORPUS`.")
        key = "cosines", chosen.embedder, digest(chosen.weights), names, digest_of(self.test)
        return self.kept(key, lambda: cosines_in(chosen, model.description, self.test, self.runtime))

    def kept(self, key: tuple[object, ...], compute: Callable[[], np.ndarray]) -> np.ndarray:
        """The array cached under `key`, computed if it is missing. `key` must name everything that it depends on."""
        path = self.folder / "cache" / f"{fingerprint(key)}.npy"
        if not path.exists():
            array = compute()
            with atomic_file(path) as stream:
                np.save(stream, array)
        return np.load(path)


def fingerprint(key: tuple[object, ...]) -> str:
    return hashlib.sha256(repr(key).encode()).hexdigest()[:12]


def compared(name: str, answers: Answers, runs: Sequence[np.ndarray], baseline: Sequence[np.ndarray]) -> Row:
    """The mean scores of some runs, and their lead over the baseline's."""
    ours, theirs = ([f1.scores(answers, predicted) for predicted in side] for side in (runs, baseline))
    means = {key: float(np.mean([scores[key] for scores in ours])) for key in f1.MEASURES}
    return {
        "name": name,
        **means,
        "runs": ours,
        "intervals": f1.intervals(answers, *runs),
        "gain": {key: means[key] - float(np.mean([scores[key] for scores in theirs])) for key in f1.MEASURES},
        "gain_intervals": f1.intervals(answers, *runs, against=tuple(baseline)),
    }


COMPARED_COLUMNS = ("Macro-F1", "Weighted-F1", "Gain in macro-F1", "Gain in weighted-F1")


def compared_cells(row: Row) -> tuple[str, ...]:
    keys = "macro_f1", "weighted_f1"
    gains = (
        gain(row["gain"][key], row["gain_intervals"][key]) if any(row["gain_intervals"][key]) else "–" for key in keys
    )
    return row["name"], *(percent(row[key]) for key in keys), *gains
