"""Which sentences each step of training learns from."""

from __future__ import annotations

import random
from dataclasses import dataclass

import numpy as np

from rrl_cli.core.batching import fill
from rrl_cli.core.settings import TrainingSettings
from rrl_cli.model.networks.network import PASSAGE_TOKENS, Network, Passage, Tokenized
from rrl_cli.training.loop.examples import Lesson, excerpt, recut, splice

SHORTEST_PIECE = 1024  # tokens
FEWEST_STEPS = 24  # in an epoch; a small corpus takes smaller steps, or it would learn nothing


@dataclass(slots=True)
class Example:
    """A passage, with its rows of a lesson's `allowed` and `taught`."""

    passage: Passage
    allowed: np.ndarray
    taught: np.ndarray | None


def plan_epoch(network: Network, lessons: list[Lesson], settings: TrainingSettings, epoch: int) -> list[list[Example]]:
    """The steps of one epoch. They depend on the seed and the epoch alone, so a resumed run sees the same ones."""
    generator = random.Random(f"{settings.seed} {epoch}")
    share = sum(lesson.document.size() for lesson in lessons) // FEWEST_STEPS
    whole, examples = network.settings.architecture.reads_documents, []
    fronts = [lesson for lesson in lessons if lesson.body.start]
    backs = [lesson for lesson in lessons if lesson.body.stop < len(lesson.allowed)]
    for lesson in lessons:
        if whole and generator.random() < settings.crop:
            lesson = excerpt(lesson, generator)
        elif whole and settings.splice and generator.random() < settings.splice:
            lesson = splice(lesson, fronts, backs, generator)
        if whole and settings.recut and generator.random() < settings.recut:
            lesson = recut(lesson, network.encoder.packer.tokeniser.most, generator)
        for passage in _passages(network, lesson.document, max(share, SHORTEST_PIECE), settings.stretch, generator):
            rows = passage.rows
            if lesson.taught is not None:
                examples.append(Example(passage, lesson.allowed[rows], lesson.taught[rows]))
            elif lesson.allowed[rows].any():
                examples.append(Example(passage, lesson.allowed[rows], None))
    generator.shuffle(examples)
    if settings.batch_size:
        small = sum(len(example.allowed) for example in examples) // FEWEST_STEPS if settings.head_only else np.inf
        return list(fill(examples, lambda example: len(example.allowed), int(min(settings.batch_size, small))))
    budget = min(settings.step_tokens, sum(example.passage.size() for example in examples) // FEWEST_STEPS)
    return list(fill(examples, lambda example: example.passage.size(), budget))


def _passages(
    network: Network, document: Tokenized, most_tokens: int, stretch: int | None, generator: random.Random
) -> list[Passage]:
    """The units that training shuffles. Stretches are of one length, so that they share calls, and their edges move."""
    count = len(document.tokens)
    size = network.targets(-(-count // -(-document.size() // min(most_tokens, PASSAGE_TOKENS))))
    first = 0
    if stretch and size > stretch:
        size, first = stretch, -generator.randrange(stretch)
    return [Passage(document, range(max(start, 0), min(start + size, count))) for start in range(first, count, size)]
