"""Which sentences each step of training learns from."""

from __future__ import annotations

import random
from dataclasses import dataclass

import numpy as np

from rrl_cli.batching import fill
from rrl_cli.nn.network import PASSAGE_TOKENS, Network, Passage, Tokenized
from rrl_cli.settings import TrainingSettings

LONGEST_EXCERPT = 60
SHORTEST_PIECE = 1024  # tokens
FEWEST_STEPS = 24  # in an epoch; a small corpus takes smaller steps, or it would learn nothing


@dataclass(slots=True)
class Lesson:
    """A training document. `allowed` is (sentences, labels), and `body` is its first sentence after any preamble."""

    document: Tokenized
    allowed: np.ndarray
    body: int


@dataclass(slots=True)
class Example:
    passage: Passage
    allowed: np.ndarray


def plan_epoch(network: Network, lessons: list[Lesson], settings: TrainingSettings, epoch: int) -> list[list[Example]]:
    """The steps of one epoch. They depend on the seed and the epoch alone, so a resumed run sees the same ones."""
    generator = random.Random(f"{settings.seed} {epoch}")
    share = sum(lesson.document.size() for lesson in lessons) // FEWEST_STEPS
    examples = []
    for lesson in lessons:
        if network.settings.architecture.reads_documents and generator.random() < settings.crop:
            lesson = _excerpt(lesson, generator)
        for passage in network.pieces(lesson.document, min(PASSAGE_TOKENS, max(share, SHORTEST_PIECE))):
            allowed = lesson.allowed[passage.targets.start : passage.targets.stop]
            if allowed.any():
                examples.append(Example(passage, allowed))
    generator.shuffle(examples)
    if settings.batch_size:
        return list(fill(examples, lambda example: len(example.allowed), settings.batch_size))
    budget = min(settings.step_tokens, sum(example.passage.size() for example in examples) // FEWEST_STEPS)
    return list(fill(examples, lambda example: example.passage.size(), budget))


def _excerpt(lesson: Lesson, generator: random.Random) -> Lesson:
    """What a user might paste: no heading, and half of the time only a part of the rest."""
    part = slice(lesson.body, None)
    if generator.random() < 0.5:
        start = generator.randrange(lesson.body, len(lesson.allowed))
        part = slice(start, start + generator.randint(1, LONGEST_EXCERPT))
    if not lesson.allowed[part].any():
        return lesson
    document = lesson.document
    return Lesson(Tokenized(document.tokens[part], document.truncated[part], []), lesson.allowed[part], 0)
