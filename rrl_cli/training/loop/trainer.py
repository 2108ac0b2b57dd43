"""The training loop: it keeps the best epoch, and resumes to the same result as an unbroken run."""

from __future__ import annotations

import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file, save

from rrl_cli.core.atomic import atomic_file
from rrl_cli.core.batching import fill
from rrl_cli.core.errors import ModelError
from rrl_cli.core.reporting import Reporter
from rrl_cli.core.settings import TrainingSettings
from rrl_cli.model.networks import lora
from rrl_cli.model.networks.network import PASSAGE_TOKENS, Network, any_of_loss
from rrl_cli.training.loop.examples import Lesson
from rrl_cli.training.loop.schedule import Example, plan_epoch

CHECKPOINT_SECONDS = 30
TEACHER_SHARE, SOFTNESS = 0.7, 2  # of the loss, and the temperature at which the two models are compared
MOMENTS = ("step", "exp_avg", "exp_avg_sq")


@dataclass(slots=True)
class Outcome:
    """How far training has come. `scores` holds each finished epoch's dev score, and `best` its best weights."""

    step: int = 0
    scores: list[float] = field(default_factory=list)
    best: lora.Weights = field(default_factory=dict)

    @property
    def best_epoch(self) -> int:
        return len(self.scores) - self.scores[::-1].index(max(self.scores))

    def close_epoch(self, score: float, weights: lora.Weights, epochs: int) -> str:
        """Keeps the weights if they are the best so far, and returns a line for the user."""
        if score >= max(self.scores, default=0):
            self.best = lora.halved(weights)
        self.scores.append(score)
        return f"Epoch {len(self.scores)} of {epochs}: weighted-F1 {score:.1%} on dev."


def pace(step: int, warmup: int, steps: int) -> float:
    """The share of the learning rate at a step: it rises during the warm-up, and then falls to nothing."""
    return (step + 1) / warmup if step < warmup else (steps - step) / (steps - warmup)


def take_step(optimizer: torch.optim.Optimizer, number: int) -> None:
    parameters = [parameter for group in optimizer.param_groups for parameter in group["params"]]
    if not torch.nn.utils.clip_grad_norm_(parameters, 1.0).isfinite():
        raise ModelError(f"Training diverged at step {number}. Try a lower --learning-rate.")
    optimizer.step()
    optimizer.zero_grad()


class Trainer:
    def __init__(self, network: Network, settings: TrainingSettings, checkpoint: Path, reporter: Reporter) -> None:
        self.network, self.settings, self.checkpoint, self.reporter = network, settings, checkpoint, reporter
        self.parameters = lora.trainable(network)
        adapter = [value for name, value in self.parameters.items() if name.startswith("encoder.")]
        head = [value for name, value in self.parameters.items() if not name.startswith("encoder.")]
        self.optimizer = torch.optim.AdamW([{"params": adapter}, {"params": head}], weight_decay=settings.weight_decay)
        self.outcome = Outcome()

    def run(self, lessons: list[Lesson], score_dev: Callable[[], float]) -> Outcome:
        epochs = [plan_epoch(self.network, lessons, self.settings, epoch) for epoch in range(self.settings.epochs)]
        steps = [step for epoch in epochs for step in epoch]
        ends = set(accumulate(map(len, epochs)))
        warmup = len(epochs[0]) if self.settings.warmup_epoch else len(steps) // 10
        if self.checkpoint.exists():
            self._resume()
            self.reporter.note(f"Resuming from step {self.outcome.step} of {len(steps)}.")
        saved = time.monotonic()
        for step in range(self.outcome.step, len(steps)):
            self.reporter.progress("Training", step, len(steps))
            torch.manual_seed(self.settings.seed * 1_000_003 + step)
            self._learn(steps[step], pace(step, warmup, len(steps)))
            self.outcome.step = step + 1
            if self.outcome.step in ends:
                self._close_epoch(score_dev())
            if self.outcome.step in ends or time.monotonic() - saved > CHECKPOINT_SECONDS:
                self._save()
                saved = time.monotonic()
        self.reporter.progress("Training", len(steps), len(steps))
        return self.outcome

    def _learn(self, examples: list[Example], share: float) -> None:
        rates = self.settings.learning_rate, self.settings.head_learning_rate
        for group, rate in zip(self.optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * share
        self.network.train()
        count = sum(int(e.allowed.any(1).sum()) if e.taught is None else len(e.taught) for e in examples)
        for part in fill(examples, lambda example: self.network.cost(example.passage), PASSAGE_TOKENS // 3):
            (self._loss(part) / count).backward()
        take_step(self.optimizer, self.outcome.step + 1)
        self.network.eval()

    def _loss(self, examples: list[Example]) -> torch.Tensor:
        passages, device = [example.passage for example in examples], self.network.device
        allowed = torch.tensor(np.concatenate([example.allowed for example in examples]), device=device)
        allowed |= ~allowed.any(1, keepdim=True)
        if not (taught := [example.taught for example in examples if example.taught is not None]):
            return self.network.loss(passages, allowed)
        logits, wanted = self.network(passages), torch.tensor(np.concatenate(taught) / SOFTNESS, device=device)
        imitation = torch.nn.functional.cross_entropy(logits / SOFTNESS, wanted.softmax(-1), reduction="sum")
        return TEACHER_SHARE * SOFTNESS**2 * imitation + (1 - TEACHER_SHARE) * any_of_loss(logits, allowed).sum()

    def _close_epoch(self, score: float) -> None:
        self.reporter.note(self.outcome.close_epoch(score, lora.export(self.network), self.settings.epochs))

    def _save(self) -> None:
        arrays = {f"now/{name}": value for name, value in lora.export(self.network).items()}
        arrays |= {f"best/{name}": value for name, value in self.outcome.best.items()}
        for name, parameter in self.parameters.items():
            arrays |= {f"{key}/{name}": value.cpu().numpy() for key, value in self.optimizer.state[parameter].items()}
        with atomic_file(self.checkpoint) as stream:
            stream.write(save(arrays, {"progress": json.dumps([self.outcome.step, self.outcome.scores])}))

    def _resume(self) -> None:
        try:
            arrays = load_file(self.checkpoint)
            with safe_open(self.checkpoint, "numpy") as file:
                step, scores = json.loads(file.metadata()["progress"])
        except (OSError, SafetensorError) as error:
            raise ModelError(f"The checkpoint {self.checkpoint} is damaged. Delete it to start again.") from error

        def part(prefix: str) -> lora.Weights:
            return {key.removeprefix(prefix): value for key, value in arrays.items() if key.startswith(prefix)}

        self.outcome = Outcome(step, scores, part("best/"))
        lora.restore(self.network, part("now/"))
        for name in part("step/"):
            parameter = self.parameters[name]
            self.optimizer.state[parameter] = {
                key: torch.tensor(arrays[f"{key}/{name}"], device="cpu" if key == "step" else parameter.device)
                for key in MOMENTS
            }
