"""The numbers that a head reads of each sentence beside its words. A model names those that it was trained with."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from rrl_cli.annotate import Annotated, annotate_given
from rrl_cli.annotate.sides import ANSWERS, BRINGS, sides_named
from rrl_cli.core.labels import JUDGMENT

HEADING_CHARACTERS = 80
NO_DIGITS = str.maketrans("", "", "0123456789 ")
STOPS = tuple(".?!:;,\"”’')]")


class _Evidence:
    def __init__(self, document: Annotated) -> None:
        self._document, self.texts = document, document.texts

    @cached_property
    def judgment(self) -> Annotated:
        """A model that reads a judgment's features gets them, whatever the rows take the document for."""
        return self._document if self._document.judgment else annotate_given(self.texts, judgment=True)

    @cached_property
    def sides(self) -> np.ndarray:
        return np.array(sides_named(self.texts))

    def repeated(self) -> list[bool]:
        """Whether another sentence opens with the same words, numbers aside, as running heads and stamps do."""
        keys = [text[:HEADING_CHARACTERS].translate(NO_DIGITS) for text in self.texts]
        counts = Counter(keys)
        return [counts[key] > 1 for key in keys]


def _is_heading(text: str) -> bool:
    return len(text) <= HEADING_CHARACTERS and (text.isupper() or not text.endswith(STOPS))


FEATURES: dict[str, Callable[[_Evidence], Sequence[float] | np.ndarray]] = {
    "length": lambda e: np.log1p([len(text) for text in e.texts]) / 3 - 1.5,
    "heading": lambda e: [*map(_is_heading, e.texts)],
    "repeated": _Evidence.repeated,
    "quotation": lambda e: [sentence.voice == "quotation" for sentence in e.judgment.sentences],
    "dissent": lambda e: [sentence.opinion == "dissent" for sentence in e.judgment.sentences],
    "concurrence": lambda e: [sentence.opinion == "concurrence" for sentence in e.judgment.sentences],
    "cites": lambda e: [*map(bool, e.judgment.citations)],
    "names petitioner": lambda e: e.sides == BRINGS,
    "names respondent": lambda e: e.sides == ANSWERS,
}
OF_ANY_TEXT = "length", "heading"


def features_of(document: Annotated, names: Sequence[str]) -> np.ndarray:
    """(sentences, names)."""
    evidence, values = _Evidence(document), np.zeros((len(document.sentences), len(names)), np.float32)
    for column, name in enumerate(names):
        values[:, column] = FEATURES[name](evidence)
    return values


def features_for(codes: Sequence[str]) -> tuple[str, ...]:
    """The features that a new head for these labels reads. Most of them exist only in a judgment."""
    return tuple(FEATURES) if set(codes) <= {label.code for label in JUDGMENT} else OF_ANY_TEXT
