"""Training the head alone, on sentence vectors. It takes seconds, so it keeps no checkpoint."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from scipy.special import softmax

from rrl_cli.core.batching import fill
from rrl_cli.core.reporting import Reporter
from rrl_cli.core.settings import TrainingSettings
from rrl_cli.model.networks import lora
from rrl_cli.model.networks.lone_head import LoneHead
from rrl_cli.training.loop.examples import excerpt_of
from rrl_cli.training.loop.schedule import FEWEST_STEPS
from rrl_cli.training.loop.trainer import Outcome, pace, take_step

STEP_SENTENCES = 256
SPLICE = 0.1  # the share of documents that get another's front or back matter


@dataclass(frozen=True, slots=True)
class Reading:
    """A document's sentence vectors, and the probabilities that it should learn for each sentence.

    `body` is what lies between its front matter and its back matter.
    """

    vectors: np.ndarray
    targets: np.ndarray
    body: range

    def __len__(self) -> int:
        return len(self.vectors)


def targets(allowed: np.ndarray, guide: np.ndarray) -> np.ndarray:
    """The guide's probabilities among the allowed labels, or among all of them for a sentence with no label.

    If any share of a list were as good as another, a corpus with long lists could teach one label for everything.
    """
    return softmax(np.where(allowed | ~allowed.any(1, keepdims=True), guide, -np.inf), axis=1)


def train_head(
    head: LoneHead,
    readings: list[Reading],
    settings: TrainingSettings,
    score_dev: Callable[[], float],
    reporter: Reporter,
) -> Outcome:
    epochs = [_plan_epoch(readings, settings, epoch) for epoch in range(settings.epochs)]
    total, outcome = sum(map(len, epochs)), Outcome()
    optimizer = torch.optim.AdamW(head.parameters(), weight_decay=settings.weight_decay)
    torch.manual_seed(settings.seed)
    for epoch in epochs:
        head.train()
        for step in epoch:
            reporter.progress("Training", outcome.step, total)
            optimizer.param_groups[0]["lr"] = settings.head_learning_rate * pace(outcome.step, total // 10, total)
            wanted = torch.from_numpy(np.concatenate([reading.targets for reading in step]))
            torch.nn.functional.cross_entropy(head([reading.vectors for reading in step]), wanted).backward()
            outcome.step += 1
            take_step(optimizer, outcome.step)
        head.eval()
        reporter.note(outcome.close_epoch(score_dev(), lora.export(head), settings.epochs))
    reporter.progress("Training", total, total)
    return outcome


def _plan_epoch(readings: list[Reading], settings: TrainingSettings, epoch: int) -> list[list[Reading]]:
    generator, varied = random.Random(f"{settings.seed} {epoch}"), []
    fronts = [reading for reading in readings if reading.body.start]
    backs = [reading for reading in readings if reading.body.stop < len(reading)]
    for reading in readings:
        if generator.random() < settings.crop:
            reading = _joined([(reading, range(len(reading))[excerpt_of(reading.body.start, len(reading), generator)])])
        elif generator.random() < SPLICE:
            reading = _spliced(reading, fronts, backs, generator)
        varied.append(reading)
    generator.shuffle(varied)
    return list(fill(varied, len, settings.batch_size or min(STEP_SENTENCES, sum(map(len, varied)) // FEWEST_STEPS)))


def _spliced(reading: Reading, fronts: list[Reading], backs: list[Reading], generator: random.Random) -> Reading:
    """Its body between other documents' front and back matter, so that the head learns not to count on their length."""
    parts: list[tuple[Reading, Sequence[int]]] = [(reading, reading.body)]
    if fronts:
        other = generator.choice(fronts)
        parts.insert(0, (other, [*range(generator.randint(1, other.body.start))] * generator.choice((1, 1, 2))))
    if backs:
        other = generator.choice(backs)
        parts.append((other, range(other.body.stop, len(other))))
    return _joined(parts)


def _joined(parts: list[tuple[Reading, Sequence[int]]]) -> Reading:
    vectors = np.concatenate([reading.vectors[rows] for reading, rows in parts])
    return Reading(vectors, np.concatenate([reading.targets[rows] for reading, rows in parts]), range(len(vectors)))
