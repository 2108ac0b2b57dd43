"""A training document, and the variations of it that prepare a model for what users bring."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rrl_cli.model.networks.network import Tokenized

LONGEST_EXCERPT = 60
JOIN, CUT = 0.05, 0.1  # the chances at each sentence
HEADING_CUT, HEADING_LINE = 0.75, 30  # corpora lump a heading's lines together, where a splitter parts them
SHORTEST_PART = 3  # tokens


@dataclass(slots=True)
class Lesson:
    """A training document. `allowed` is (sentences, labels), as are the logits in `taught`, which guide it.

    `body` is what lies between its front matter and its back matter.
    """

    document: Tokenized
    allowed: np.ndarray
    body: range
    taught: np.ndarray | None = None


def excerpt(lesson: Lesson, generator: random.Random) -> Lesson:
    """What a user might paste: no heading, and half of the time only a part of the rest."""
    rows = range(lesson.body.start, len(lesson.allowed))
    if generator.random() < 0.5:
        rows = rows[generator.randrange(len(rows)) :][: generator.randint(1, LONGEST_EXCERPT)]
    return _joined([(lesson, rows)]) if lesson.allowed[rows].any() else lesson


def splice(lesson: Lesson, fronts: list[Lesson], backs: list[Lesson], generator: random.Random) -> Lesson:
    """Its body between other documents' front and back matter, so that a model learns not to count on their length."""
    parts: list[tuple[Lesson, Sequence[int]]] = [(lesson, lesson.body)]
    if fronts:
        other = generator.choice(fronts)
        parts.insert(0, (other, [*range(generator.randint(1, other.body.start))] * generator.choice((1, 1, 2))))
    if backs:
        other = generator.choice(backs)
        parts.append((other, range(other.body.stop, len(other.allowed))))
    return _joined(parts)


def recut(lesson: Lesson, most_tokens: int, generator: random.Random) -> Lesson:
    """Moves a lesson's sentence ends as a splitter might: splits some, and joins some neighbours with one label."""
    sentences: list[list[int]] = []
    origins: list[int] = []
    for index, (*words, separator) in enumerate(lesson.document.tokens):
        if origins and generator.random() < JOIN:
            same = (lesson.allowed[index] == lesson.allowed[origins[-1]]).all()
            if same and len(sentences[-1]) + len(words) <= most_tokens:
                sentences[-1][-1:-1] = words
                continue
        chance, longest = (HEADING_CUT, HEADING_LINE) if index < lesson.body.start else (CUT, most_tokens)
        while len(words) > 2 * SHORTEST_PART and generator.random() < chance:
            cut = generator.randint(SHORTEST_PART, min(len(words) - SHORTEST_PART, longest))
            sentences.append([*words[:cut], separator])
            words = words[cut:]
        sentences.append([*words, separator])
        origins += [index] * (len(sentences) - len(origins))
    varied = _joined([(lesson, origins)])
    varied.document.tokens = sentences
    return varied


def _joined(parts: list[tuple[Lesson, Sequence[int]]]) -> Lesson:
    """One lesson from some sentences of each of several."""
    tokens = [lesson.document.tokens[row] for lesson, rows in parts for row in rows]
    features = np.concatenate([lesson.document.features[rows] for lesson, rows in parts])
    allowed = np.concatenate([lesson.allowed[rows] for lesson, rows in parts])
    guides = [lesson.taught[rows] for lesson, rows in parts if lesson.taught is not None]
    front = sum(row < parts[0][0].body.start for row in parts[0][1])
    taught = np.concatenate(guides) if guides else None
    return Lesson(Tokenized(tokens, features, []), allowed, range(front, len(tokens)), taught)
