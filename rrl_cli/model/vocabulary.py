"""Whether a document is like those that a model was trained on, judged by its words.

A word's weight is the log of how much likelier it is in text that is half like the training corpora than in other text.
A document's score is the mean weight of its words, so text of another kind or language scores near or under zero.
"""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np

WORD = re.compile(r"[^\W\d_]{2,}")
WORDS = 10_000
UNSEEN = math.log(0.5)
SMOOTHING = 50  # added to each word's count in general English
LOCAL_WEIGHT = 3.0  # at most, for a word that most documents lack; or "van der" in some names would vouch for German
FEWEST_WORDS, MOST_SENTENCES = 20, 60
LEAST_TYPICAL = 0.3  # dev documents that score less show a corpus too small or too plain to tell others from
SHARE_OF_TYPICAL, FALSE_ALARMS = 0.1, 0.01

Sentences = Sequence[str]


@dataclass(frozen=True, slots=True)
class Vocabulary:
    unfamiliar_below: float
    weights: dict[str, float]

    def is_unfamiliar(self, sentences: Sentences) -> bool:
        """Whether the text is unlike the training text. One of only a few words never is."""
        score = _score(self.weights, sentences)
        return score is not None and score < self.unfamiliar_below

    def joined(self, other: Vocabulary) -> Vocabulary:
        """A vocabulary to which text is familiar if it is to either of the two."""
        words = sorted({*self.weights, *other.weights})
        weights = {word: max(part.weights.get(word, UNSEEN) for part in (self, other)) for word in words}
        return Vocabulary(min(self.unfamiliar_below, other.unfamiliar_below), weights)

    def extended(self, train: Sequence[Sentences], dev: Sequence[Sentences]) -> Vocabulary:
        """A vocabulary to which these documents are familiar too, and which still warns of what this one does.

        Its own weights stay, since they were set against contrasting text. It learns only from what it found strange.
        """
        strange = [document for document in train if self.is_unfamiliar(document)]
        if len(strange) <= FALSE_ALARMS * len(train) or not (own := fit(strange, strange, [])):
            return self
        weights = dict(sorted((own.weights | self.weights).items()))
        scores = [score for document in dev if (score := _score(weights, document)) is not None]
        lowest = round(float(np.quantile(scores, FALSE_ALARMS)), 4) if scores else self.unfamiliar_below
        return Vocabulary(min(self.unfamiliar_below, lowest), weights)


def fit(train: Sequence[Sentences], dev: Sequence[Sentences], unlike: Sequence[Sentences]) -> Vocabulary | None:
    """Other text is general English and `unlike` in equal parts. Without `unlike`, much formal prose passes."""
    from spellchecker import SpellChecker

    english, others = SpellChecker().word_frequency, Counter(word for document in unlike for word in _words(document))
    counts, spread = Counter[str](), Counter[str]()
    distinct = dict.fromkeys(map(tuple, train))
    for words in map(_words, distinct):
        counts.update(words)
        spread.update(set(words))
    own_total, other_total, weights = counts.total(), others.total(), {}
    for word in sorted(counts, key=lambda word: (-spread[word], -counts[word], word))[:WORDS]:
        elsewhere = (english[word] + SMOOTHING) / english.total_words
        if other_total:
            elsewhere = (elsewhere + others[word] / other_total) / 2
        weight = round(math.log((counts[word] / own_total / elsewhere + 1) / 2), 2)
        weights[word] = weight if 2 * spread[word] >= len(distinct) else min(weight, LOCAL_WEIGHT)
    scores = [score for document in dev if (score := _score(weights, document)) is not None]
    if not scores or (typical := float(np.median(scores))) < LEAST_TYPICAL:
        return None
    return Vocabulary(round(min(SHARE_OF_TYPICAL * typical, float(np.quantile(scores, FALSE_ALARMS))), 4), weights)


def _score(weights: dict[str, float], sentences: Sentences) -> float | None:
    words = _words(sentences[:: 1 + len(sentences) // MOST_SENTENCES])
    return sum(map(weights.get, words, repeat(UNSEEN))) / len(words) if len(words) >= FEWEST_WORDS else None


def _words(sentences: Sentences) -> list[str]:
    return WORD.findall(" ".join(sentences).lower())
