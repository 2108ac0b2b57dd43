"""How much an excerpt is worth to a reader who will see few others."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from rrl_cli.exports.brief.excerpts import Excerpt

Phrase = tuple[str, str]

WORD = re.compile(r"[^\W_]+")
LEANS_BACK = re.compile(r"(?:He|She|They|That|These|Those|Such|But|And|Nor|There(?:after|upon))\b")
SHORT_WORD = 3
FADING = 0.5


@dataclass(frozen=True, slots=True)
class Candidate:
    excerpt: Excerpt
    phrases: frozenset[Phrase]
    appeal: float


class Themes:
    """The pairs of words that a document keeps coming back to. Each counts for less once the brief has used it."""

    def __init__(self, excerpts: Sequence[Excerpt]) -> None:
        self.candidates = [Candidate(excerpt, _phrases(excerpt.text), _appeal(excerpt)) for excerpt in excerpts]
        spread = Counter(phrase for candidate in self.candidates for phrase in candidate.phrases)
        self._weights = {phrase: math.sqrt(times) for phrase, times in spread.items()}

    def worth(self, candidate: Candidate) -> float:
        """`fsum` gives the same total in whatever order a set is read."""
        return candidate.appeal * math.fsum(self._weights[phrase] for phrase in candidate.phrases)

    def use(self, candidate: Candidate) -> None:
        for phrase in candidate.phrases:
            self._weights[phrase] *= FADING


def _phrases(text: str) -> frozenset[Phrase]:
    pairs = pairwise(WORD.findall(text.lower()))
    return frozenset(pair for pair in pairs if len(pair[0]) > SHORT_WORD or len(pair[1]) > SHORT_WORD)


def _appeal(excerpt: Excerpt) -> float:
    return (0.7 if LEANS_BACK.match(excerpt.text) else 1) / (len(excerpt.text.split()) + 5)
