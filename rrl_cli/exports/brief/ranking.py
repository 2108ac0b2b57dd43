"""How much a sentence is worth to a reader who will see few others."""

from __future__ import annotations

import math
import re
from collections import Counter
from dataclasses import dataclass

from rrl_cli.exports.brief.outline import Section
from rrl_cli.exports.rows import Row

Vector = dict[str, float]

WORD = re.compile(r"[^\W\d_]{3,}")
KEY_LABELS = ("ISSUE", "RATIO", "RPC", "OBJECTIVE", "CONCLUSIONS")
KEY_WEIGHT = 4
FULL_SENTENCE = 12
LONG_SENTENCE = 60
DISPOSES = re.compile(
    r"\b(?:allow|dismiss|affirm|revers|remand|remit|quash|vacat|acquit|convict|grant|den[iy]|refus|reject|dispos)"
    r"(?:e|ed|s|es|ted)?\b|\b(?:set aside|upheld|uphold|fails?|succeeds?)\b",
    re.IGNORECASE,
)
LEANS_BACK = re.compile(r"(?:He|She|They|It|That|These|Those|Such|But|And|Nor|There(?:after|upon))\b|[a-z,;)]")


@dataclass(frozen=True, slots=True)
class Candidate:
    row: Row
    worth: float
    vector: Vector


def rank(rows: list[Row], sections: list[Section]) -> list[list[Candidate]]:
    """Each section's candidates, the best first."""
    vectors = _vectors(rows)
    theme = _theme(rows, vectors)
    ranked = []
    for section in sections:
        members = [(row, vector) for row, vector in zip(rows, vectors, strict=True) if row.label in section.labels]
        candidates = [
            Candidate(row, section.labels[row.label] * _worth(row, similarity(vector, theme), order), vector)
            for order, (row, vector) in enumerate(members)
        ]
        ranked.append(sorted(candidates, key=lambda candidate: -candidate.worth))
    return ranked


def similarity(short: Vector, long: Vector) -> float:
    return sum(weight * long.get(word, 0.0) for word, weight in short.items())


def _worth(row: Row, on_theme: float, order: int) -> float:
    """A sentence counts if its label is sure, it is on the document's theme, and it can be read by itself."""
    words = len(row.text.split())
    if row.label == "RPC":  # "Appeal dismissed." is short and off the theme, and is what a reader came for
        return row.confidence * (1 + on_theme) * (3 if DISPOSES.search(row.text) else 1)
    length = min(1, words / FULL_SENTENCE) ** 2 * min(1, LONG_SENTENCE / max(words, 1))
    opening = 1 + 1 / (1 + order) if row.label == "FAC" else 1
    return row.confidence * (0.1 + on_theme) * length * opening * (0.6 if LEANS_BACK.match(row.text) else 1)


def _vectors(rows: list[Row]) -> list[Vector]:
    """TF-IDF, with each sentence as a document."""
    bags = [Counter(WORD.findall(row.text.lower())) for row in rows]
    spread = Counter(word for bag in bags for word in bag)
    return [_unit({word: n * math.log(1 + len(bags) / spread[word]) for word, n in bag.items()}) for bag in bags]


def _theme(rows: list[Row], vectors: list[Vector]) -> Vector:
    total: Vector = {}
    for row, vector in zip(rows, vectors, strict=True):
        for word, weight in vector.items():
            total[word] = total.get(word, 0.0) + weight * (KEY_WEIGHT if row.label in KEY_LABELS else 1)
    return _unit(total)


def _unit(vector: Vector) -> Vector:
    length = math.hypot(*vector.values())
    return {word: weight / length for word, weight in vector.items()}
