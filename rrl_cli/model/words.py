"""The light encoder's vocabulary, and its inputs. It imports no torch.

A token is a word, a number or a mark. Its id holds its place in the vocabulary, and its shape: its case, and whether
it touches the token before. So "COURT" shares what "court" has learnt, and is still seen to be in capitals.
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

WEIGHT = "words"  # the vocabulary's name among a model's weights, where it is UTF-8 with a word on each line
RESERVED = "<padding>", "<separator>", "<unknown>"
PADDING, SEPARATOR, UNKNOWN = range(len(RESERVED))
MOST_WORDS, MOST_ENDINGS = 16_000, 400
FEWEST_DOCUMENTS = 2  # a word of one document is mostly a name, which a model would only learn by heart
SHAPES, PLACES = 8, 32
REACH = 3  # the tokens on each side that the convolutions read
FOCUS, TINY = 3.0, 1e-6  # the bound on a score of attention, and what keeps a 4-norm from zero
LONGEST_NUMBER = 5
TOKEN = re.compile(r"[^\W\d_]+|\d+|\S")
ALIKE = str.maketrans("“”„«»‘’`‐‑–—−", '"""""\'\'\'-----', "\u00ad\u200b\ufeff")


class Words:
    """A word that it lacks is read by its ending, such as "~ed", and by its shape."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = list(words)
        self._places = {word: place for place, word in enumerate(words)}

    @classmethod
    def learn(cls, documents: Iterable[Sequence[str]]) -> Words:
        """The words that the most documents use, and the commonest endings of the others."""
        spread = Counter[str]()
        for sentences in dict.fromkeys(map(tuple, documents)):
            spread.update({*map(_key, TOKEN.findall(_plain(" ".join(set(" ".join(sentences).split())))))})
        ranked = sorted(spread, key=lambda word: (-spread[word], word))
        kept = [word for word in ranked[:MOST_WORDS] if spread[word] >= FEWEST_DOCUMENTS] or ranked[:MOST_WORDS]
        endings = Counter(ending for word in ranked[len(kept) :] for ending in _endings(word))
        return cls([*RESERVED, *kept, *(ending for ending, count in endings.most_common(MOST_ENDINGS) if count > 1)])

    @classmethod
    def among(cls, weights: Mapping[str, np.ndarray]) -> Words:
        return cls(weights[WEIGHT].tobytes().decode().split("\n"))

    def as_weights(self) -> dict[str, np.ndarray]:
        return {WEIGHT: np.frombuffer("\n".join(self.words).encode(), np.uint8)}

    def ids(self, word: str) -> Iterator[int]:
        """The ids of a stretch of text that has no space in it."""
        places, touching = self._places, 0
        for token in TOKEN.findall(_plain(word)):
            if (place := places.get(key := _key(token))) is None:
                place = next((places[ending] for ending in _endings(key) if ending in places), UNKNOWN)
            case = 0 if token == token.lower() else 1 if token.istitle() else 2 if token.isupper() else 3
            yield place * SHAPES + touching + case
            touching = SHAPES // 2


def light_inputs(ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For rows of ids laid end to end: each token's word, and its mark, which is its shape and place in its sentence.

    Every row opens with `REACH` tokens of padding, and as many are added after the last. So no row reads another.
    """
    words, shapes = np.divmod(np.append(ids, [PADDING] * REACH), SHAPES)
    index = np.arange(len(words))
    places = index - np.maximum.accumulate(np.where(words <= SEPARATOR, index, 0))
    return words, shapes * PLACES + np.minimum(places, PLACES - 1)


def _plain(text: str) -> str:
    if text.isascii() and "`" not in text:
        return text
    return unicodedata.normalize("NFKC", text.encode(errors="replace").decode()).translate(ALIKE)


def _key(token: str) -> str:
    return "0" * min(len(token), LONGEST_NUMBER) if token.isdecimal() else token.lower()


def _endings(word: str) -> list[str]:
    return [f"~{word[-3:]}", f"~{word[-2:]}"] if len(word) > 3 else []
