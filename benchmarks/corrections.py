"""What a few corrected judgments gain on the other judgments of their court, and cost on a court that was known.

python benchmarks/corrections.py CORPUS... [--known CORPUS] [-m MODEL] [--documents 5]

The corrector is simulated: it gives whole documents their gold labels. A corpus is native JSONL, and is one court
unless its lines name a `court`. A court's first documents are corrected, and its others scored. Where that would leave
one or none, each is scored in turn by a model that learnt from the others. Training is `rrl train` with no options.
"""

from __future__ import annotations

import argparse
import gzip
import json
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rrl_cli.core.markdown import table
from rrl_cli.core.reporting import SILENT
from rrl_cli.core.settings import CalibrationSettings, Device, Runtime
from rrl_cli.corpus import LabelledDocument
from rrl_cli.corpus.named import Corpus
from rrl_cli.model.contents import Model
from rrl_cli.model.names import open_model
from rrl_cli.training.defaults import NetworkChoices, TrainingChoices
from rrl_cli.training.evaluate import Evaluation, measure
from rrl_cli.training.plan import Training, plan
from rrl_cli.training.train import train

Documents = list[LabelledDocument]
CPU = Runtime(Device.cpu)
FEWEST = 3  # documents; a court with fewer is left out
COLUMNS = "Court", "Corrected", "Sentences scored", "Wrong before", "After", "Change", "Known court, points", "Seconds"


@dataclass(frozen=True)
class Tally:
    """Each has an item for each scored document."""

    sentences: np.ndarray
    wrong: np.ndarray
    unflagged: np.ndarray
    wrong_unflagged: np.ndarray

    @classmethod
    def of(cls, model: Model, documents: Documents) -> Tally:
        found = measure(model, Evaluation([Corpus("", documents)], CPU), SILENT)
        wrong, kept = ~found.right, ~found.decisions.review
        return cls(*(np.bincount(found.answers.document, rows) for rows in (None, wrong, kept, wrong & kept)))

    @classmethod
    def joined(cls, parts: list[Tally]) -> Tally:
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    @property
    def share_wrong(self) -> float:
        return self.wrong.sum() / self.sentences.sum()

    def flags(self) -> str:
        right = 1 - self.wrong_unflagged.sum() / max(self.unflagged.sum(), 1)
        return f"{1 - self.unflagged.sum() / self.sentences.sum():.1%} flagged and {right:.1%} of the rest right"


def courts_of(path: Path) -> dict[str, Documents]:
    corpus, courts = Corpus.read(path), defaultdict(list)
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as lines:
        for line, document in zip(lines, corpus.documents, strict=True):
            courts[json.loads(line).get("court", corpus.name)].append(document)
    return {name: documents for name, documents in sorted(courts.items()) if len(documents) >= FEWEST}


def trials(documents: Documents, corrected: int) -> Iterator[tuple[Documents, Documents]]:
    if len(documents) > corrected + 1:
        yield documents[:corrected], documents[corrected:]
    else:
        yield from (([other for other in documents if other is not own], [own]) for own in documents)


def corrected_model(start: Model, documents: Documents) -> Model:
    job = Training([Corpus("", documents)], [], NetworkChoices(), TrainingChoices(), CalibrationSettings(), CPU, start)
    with tempfile.TemporaryDirectory() as folder:
        return train(plan(job), Path(folder, "model"), False, SILENT).model


def cells(before: Tally, after: Tally) -> tuple[str, ...]:
    change = after.wrong.sum() / max(before.wrong.sum(), 1) - 1
    return f"{before.sentences.sum():,}", f"{before.share_wrong:.1%}", f"{after.share_wrong:.1%}", f"{change:+.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--known", type=Path, help="unseen documents of a court that the model learnt from")
    parser.add_argument("-m", "--model", default="judgment-fast")
    parser.add_argument("--documents", type=int, default=5)
    options = parser.parse_args()
    start, known = open_model(options.model), Corpus.read(options.known).documents if options.known else []
    known_before = Tally.of(start, known).share_wrong if known else 0
    rows, befores, afters = [], [], []
    for court, documents in (item for path in options.corpora for item in courts_of(path).items()):
        own, seconds = [], 0.0
        for learnt, scored in trials(documents, options.documents):
            began = time.process_time()
            model = corrected_model(start, learnt)
            seconds = max(seconds, time.process_time() - began)
            own.append((Tally.of(start, scored), Tally.of(model, scored)))
        before, after = (Tally.joined(list(side)) for side in zip(*own, strict=True))
        moved = f"{100 * (known_before - Tally.of(model, known).share_wrong):+.1f}" if known else ""
        rows.append((court, str(len(learnt)), *cells(before, after), moved, f"{seconds:.0f}"))
        befores.append(before)
        afters.append(after)
    before, after = Tally.joined(befores), Tally.joined(afters)
    print(table(COLUMNS, [*rows, ("All", "", *cells(before, after), "", "")]))
    draws = np.random.default_rng(0).integers(len(before.wrong), size=(2000, len(before.wrong)))
    low, high = np.quantile(after.wrong[draws].sum(1) / before.wrong[draws].sum(1).clip(1) - 1, [0.025, 0.975])
    print(f"\nThe change in errors has a 95% interval over documents of {low:+.0%} to {high:+.0%}.")
    print(f"Before, {before.flags()}. After, {after.flags()}.")


if __name__ == "__main__":
    main()
