"""A training document, and the variations of it that prepare a model for what users bring."""

from __future__ import annotations

import random
from dataclasses import dataclass

import numpy as np

from rrl_cli.model.networks.network import Tokenized

LONGEST_EXCERPT = 60
JOIN, CUT = 0.05, 0.1  # the chances at each sentence
HEADING_CUT, HEADING_LINE = 0.75, 30  # corpora lump a heading's lines together, where a splitter parts them
SHORTEST_PART = 3  # tokens


@dataclass(slots=True)
class Lesson:
    """A training document. `allowed` is (sentences, labels), as are a teacher's logits in `taught`.

    `body` is the first sentence after any preamble.
    """

    document: Tokenized
    allowed: np.ndarray
    body: int
    taught: np.ndarray | None = None


def excerpt(lesson: Lesson, generator: random.Random) -> Lesson:
    part = excerpt_of(lesson.body, len(lesson.allowed), generator)
    if not lesson.allowed[part].any():
        return lesson
    return _varied(lesson, lesson.document.tokens[part], list(range(len(lesson.allowed))[part]))


def excerpt_of(body: int, sentences: int, generator: random.Random) -> slice:
    """What a user might paste: no heading, and half of the time only a part of the rest."""
    if generator.random() >= 0.5:
        return slice(body, None)
    start = generator.randrange(body, sentences)
    return slice(start, start + generator.randint(1, LONGEST_EXCERPT))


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
        chance, longest = (HEADING_CUT, HEADING_LINE) if index < lesson.body else (CUT, most_tokens)
        while len(words) > 2 * SHORTEST_PART and generator.random() < chance:
            cut = generator.randint(SHORTEST_PART, min(len(words) - SHORTEST_PART, longest))
            sentences.append([*words[:cut], separator])
            words = words[cut:]
        sentences.append([*words, separator])
        origins += [index] * (len(sentences) - len(origins))
    return _varied(lesson, sentences, origins)


def _varied(lesson: Lesson, sentences: list[list[int]], origins: list[int]) -> Lesson:
    """Each of `sentences` takes the labels of the lesson's sentence that `origins` names."""
    document = Tokenized(sentences, [lesson.document.truncated[index] for index in origins], [])
    taught = None if lesson.taught is None else lesson.taught[origins]
    return Lesson(document, lesson.allowed[origins], sum(index < lesson.body for index in origins), taught)
