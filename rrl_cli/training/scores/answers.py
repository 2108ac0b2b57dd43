"""A corpus's gold labels as arrays, to score predictions against."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from rrl_cli.corpus.documents import LabelledDocument


@dataclass(frozen=True, slots=True)
class Answers:
    """One row per labelled sentence.

    `names` holds the model's labels and then any that only the corpus has. `first` is each sentence's first right
    label, `document` its document's number, and `merged` the class that each label is scored as.
    """

    names: tuple[str, ...]
    allowed: np.ndarray
    first: np.ndarray
    document: np.ndarray
    merged: np.ndarray

    @classmethod
    def of(cls, documents: Sequence[LabelledDocument], labels: Sequence[str]) -> Answers:
        golds = [gold for document in documents for gold in document.labels if gold]
        names = (*labels, *sorted({label for gold in golds for label in gold} - set(labels)))
        first = np.array([names.index(gold[0]) for gold in golds], dtype=int)
        numbers = [number for number, document in enumerate(documents) for gold in document.labels if gold]
        return cls(names, allowed_labels(golds, names), first, np.array(numbers, dtype=int), _merged(golds, names))

    def __len__(self) -> int:
        return len(self.first)

    def __getitem__(self, rows: np.ndarray) -> Answers:
        return replace(self, allowed=self.allowed[rows], first=self.first[rows], document=self.document[rows])

    def with_name(self, name: str) -> Answers:
        """With one more label, last, that is never right."""
        allowed, merged = np.pad(self.allowed, ((0, 0), (0, 1))), np.append(self.merged, len(self.names))
        return replace(self, names=(*self.names, name), allowed=allowed, merged=merged)

    @property
    def any_of(self) -> bool:
        return bool((self.allowed.sum(1) > 1).any())

    def right(self, predicted: np.ndarray) -> np.ndarray:
        return self.allowed[np.arange(len(self)), predicted]

    def classes(self, predicted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Gold and predicted classes. Among several right labels, the gold is the predicted one, or else the first."""
        return self.merged[np.where(self.right(predicted), predicted, self.first)], self.merged[predicted]

    def class_name(self, index: int) -> str:
        return "|".join(name for name, merged in zip(self.names, self.merged, strict=True) if merged == index)


def allowed_labels(golds: Sequence[Sequence[str]], names: Sequence[str]) -> np.ndarray:
    """(sentences, labels): which labels are right."""
    return np.array([[name in gold for name in names] for gold in golds], dtype=bool).reshape(-1, len(names))


def labelled(documents: Sequence[LabelledDocument]) -> np.ndarray:
    """Which of all the sentences have a label. The rest are only context."""
    return np.array([bool(gold) for document in documents for gold in document.labels], dtype=bool)


def _merged(golds: Sequence[tuple[str, ...]], names: Sequence[str]) -> np.ndarray:
    """Any-of lists that never overlap are a coarser scheme, and each becomes one class."""
    lists = {frozenset(gold): gold[0] for gold in golds}
    head = {label: first for gold, first in lists.items() for label in gold}
    coarser = len(head) == sum(map(len, lists))
    return np.array([names.index(head.get(name, name) if coarser else name) for name in names])
