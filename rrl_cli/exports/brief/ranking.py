"""Scoring excerpts, to choose those that say most about the document in a few words."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from rrl_cli.exports.brief.excerpts import Excerpt

Phrase = tuple[str, str]

WORD = re.compile(r"([^\W_]{1,6})[^\W\d_]*")  # its first letters stand for its stem
LEANS_BACK = re.compile(r"(?:He|She|They|You|That|These|Those|Such|But|And|Nor|There(?:after|upon))\b")
KEY_LABELS = ("ISSUE", "RATIO", "OBJECTIVE", "CONCLUSIONS")
KEY_WEIGHT = 1.3
RECURRENCE = 0.8  # the power of the number of excerpts that hold a phrase
FADING = 0.76
FIGURES = 0.2  # the weight of a phrase with a number in it, which is mostly a citation's
NEW_ENOUGH = 0.15  # the share of its phrases
LEANING = 0.5
DOUBTFUL = 0.5
LINE_COST = 8  # words
LONG_SENTENCE = 80


@dataclass(frozen=True, slots=True)
class Candidate:
    excerpt: Excerpt
    phrases: frozenset[Phrase]
    appeal: float


class Themes:
    """Weights for a document's word pairs: high for those that recur, and lower each time the brief uses one."""

    def __init__(self, excerpts: Sequence[Excerpt]) -> None:
        self.candidates = [Candidate(excerpt, _phrases(excerpt.text), _appeal(excerpt)) for excerpt in excerpts]
        spread = Counter(phrase for candidate in self.candidates for phrase in candidate.phrases)
        key = {phrase for c in self.candidates if c.excerpt.label in KEY_LABELS for phrase in c.phrases}
        self._weights = {phrase: n**RECURRENCE * (KEY_WEIGHT if phrase in key else 1) for phrase, n in spread.items()}
        self._weights |= {phrase: FIGURES * w for phrase, w in self._weights.items() if _has_figure(phrase)}
        self._used: set[Phrase] = set()

    def worth(self, candidate: Candidate) -> float:
        """The candidate's score, given what the brief already has. `fsum` makes it independent of a set's order."""
        return candidate.appeal * math.fsum(self._weights[phrase] for phrase in candidate.phrases)

    def repeats(self, candidate: Candidate) -> bool:
        """Whether the candidate adds almost nothing to the brief. One with a new number in it always adds something."""
        new = candidate.phrases - self._used
        figures = any(map(_has_figure, new))
        return len(new) < NEW_ENOUGH * len(candidate.phrases) and not figures

    def use(self, candidate: Candidate) -> None:
        self._used |= candidate.phrases
        for phrase in candidate.phrases:
            self._weights[phrase] *= FADING


def _phrases(text: str) -> frozenset[Phrase]:
    return frozenset(pairwise(WORD.findall(text.lower())))


def _has_figure(phrase: Phrase) -> bool:
    return phrase[0][0].isdigit() or phrase[1][0].isdigit()


def _appeal(excerpt: Excerpt) -> float:
    """A factor on an excerpt's score: higher if it is short, can be read alone, and has a confident label."""
    words = len(excerpt.text.split())
    readable = (LEANING if LEANS_BACK.match(excerpt.text) else 1) * LONG_SENTENCE / max(words, LONG_SENTENCE)
    return readable * (DOUBTFUL if excerpt.doubtful else 1) * excerpt.confidence**0.3 / (words + LINE_COST)
