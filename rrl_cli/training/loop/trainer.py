"""The training loop: it keeps the best epoch, and resumes to the same result as an unbroken run."""

from __future__ import annotations

import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from pathlib import Path

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file, save
from torch.nn.functional import cross_entropy

from rrl_cli.core.atomic import atomic_file
from rrl_cli.core.batching import fill
from rrl_cli.core.errors import ModelError
from rrl_cli.core.reporting import Reporter
from rrl_cli.core.settings import TrainingSettings
from rrl_cli.model import rise
from rrl_cli.model.contents import Weights
from rrl_cli.model.networks import devices
from rrl_cli.model.networks.network import PASSAGE_TOKENS, Network, any_of_loss
from rrl_cli.model.networks.weights import export, halved, restore, trainable
from rrl_cli.training.loop.examples import Lesson
from rrl_cli.training.loop.schedule import Example, plan_epoch

CHECKPOINT_SECONDS = 30
SOFTNESS = 2  # the temperature at which a model is compared with its teacher
WORDS, WORD_PACE = "encoder.words.weight", 0.25  # word vectors learn slowly, or rare words would be learnt by heart
MOMENTS = ("step", "exp_avg", "exp_avg_sq")


@dataclass(slots=True)
class TrainingState:
    """How far training has come. `scores` holds each finished epoch's dev score, and `best` its best weights."""

    step: int = 0
    scores: list[float] = field(default_factory=list)
    best: Weights = field(default_factory=dict)

    @property
    def best_epoch(self) -> int:
        return len(self.scores) - self.scores[::-1].index(max(self.scores))

    def close_epoch(self, score: float, weights: Weights, epochs: int) -> str:
        """Keeps the weights if they are the best so far, and returns a line for the user."""
        if score >= max(self.scores, default=0):
            self.best = halved(weights)
        self.scores.append(score)
        return f"Epoch {len(self.scores)} of {epochs}: weighted-F1 {score:.1%} on dev."


def pace(step: int, warmup: int, steps: int) -> float:
    """The share of the learning rate at a step: it rises during the warm-up, and then falls to nothing."""
    return (step + 1) / warmup if step < warmup else (steps - step) / (steps - warmup)


@dataclass(frozen=True, slots=True)
class Aim:
    """What is learnt beside the labels.

    `imitation` is the share of the loss that goes to a lesson's `taught`. `negatives` weighs each wrong label for each
    gold one, for a label space. Training ends after `most_steps`.
    """

    imitation: float = 0.0
    negatives: np.ndarray | None = None
    most_steps: int | None = None


class Trainer:
    """With no `checkpoint`, it cannot resume."""

    def __init__(
        self, network: Network, settings: TrainingSettings, aim: Aim, checkpoint: Path | None, reporter: Reporter
    ) -> None:
        self.network, self.settings, self.aim = network, settings, aim
        self.checkpoint, self.reporter, self.state = checkpoint, reporter, TrainingState()
        self.parameters = trainable(network)
        paces = {name: _pace_of(name, settings) for name in self.parameters}
        groups = [
            {
                "params": [self.parameters[n] for n in paces if paces[n] == own],
                "full_rate": own[0],
                "weight_decay": own[1],
            }
            for own in dict.fromkeys(paces.values())
        ]
        self.optimizer = torch.optim.AdamW(groups, fused=network.device.type in ("cpu", "cuda"))

    def run(self, lessons: list[Lesson], score_dev: Callable[[], float] | None) -> TrainingState:
        """With no `score_dev`, the last weights are the best."""
        start = export(self.network) if self.settings.hold else {}
        epochs = [plan_epoch(self.network, lessons, self.settings, epoch) for epoch in range(self.settings.epochs)]
        steps = [step for epoch in epochs for step in epoch][: self.aim.most_steps]
        ends = {min(end, len(steps)) for end in accumulate(map(len, epochs))}
        warmup = len(epochs[0]) if self.settings.warmup_epoch else len(steps) // 10
        if self.checkpoint and self.checkpoint.exists():
            self._resume(self.checkpoint)
            self.reporter.note(f"Resuming from step {self.state.step} of {len(steps)}.")
        saved = time.monotonic()
        for step in range(self.state.step, len(steps)):
            self.reporter.progress("Training", step, len(steps))
            torch.manual_seed(self.settings.seed * 1_000_003 + step)
            self._learn(steps[step], pace(step, warmup, len(steps)))
            self.state.step = step + 1
            if score_dev and self.state.step in ends:
                self.reporter.note(self.state.close_epoch(score_dev(), export(self.network), len(ends)))
            if self.checkpoint and (self.state.step in ends or time.monotonic() - saved > CHECKPOINT_SECONDS):
                self._save(self.checkpoint)
                saved = time.monotonic()
        self.reporter.progress("Training", len(steps), len(steps))
        self.state.best = self.state.best if score_dev else halved(export(self.network))
        if hold := self.settings.hold:
            self.state.best = halved({n: hold * start[n] + (1 - hold) * self.state.best[n] for n in start})
        return self.state

    def _learn(self, examples: list[Example], share: float) -> None:
        for group in self.optimizer.param_groups:
            group["lr"] = group["full_rate"] * share
        self.network.train()
        count = sum(int(e.allowed.any(1).sum()) if e.taught is None else len(e.taught) for e in examples)
        room = PASSAGE_TOKENS if self.network.settings.light else PASSAGE_TOKENS // 3
        with devices.needing_memory("for a step of training"):
            for part in fill(examples, lambda example: self.network.cost(example.passage), room):
                (self._loss(part) / count).backward()
        if not torch.nn.utils.clip_grad_norm_(self.parameters.values(), 1.0).isfinite():
            raise ModelError(f"Training diverged at step {self.state.step + 1}. Try a lower --learning-rate.")
        self.optimizer.step()
        self.optimizer.zero_grad()
        self.network.eval()

    def _loss(self, examples: list[Example]) -> torch.Tensor:
        passages, upload = (
            [example.passage for example in examples],
            partial(devices.upload, device=self.network.device),
        )
        allowed = np.concatenate([example.allowed for example in examples])
        allowed |= ~allowed.any(1, keepdims=True)
        if self.aim.negatives is not None:
            logits = self.network(passages) + upload(rise.log_negatives(allowed, self.aim.negatives))
            return any_of_loss(logits, upload(allowed)).sum()
        if not (guides := [example.taught for example in examples if example.taught is not None]):
            return self.network.loss(passages, upload(allowed))
        logits, taught = self.network(passages), upload(np.concatenate(guides))
        # If any share of a list of labels were as good as another, long lists could teach one label for everything.
        given = cross_entropy(logits, taught.masked_fill(upload(~allowed), -torch.inf).softmax(1), reduction="sum")
        imitation = SOFTNESS**2 * cross_entropy(logits / SOFTNESS, (taught / SOFTNESS).softmax(1), reduction="sum")
        return self.aim.imitation * imitation + (1 - self.aim.imitation) * given

    def _save(self, checkpoint: Path) -> None:
        arrays = {f"now/{name}": value for name, value in export(self.network).items()}
        arrays |= {f"best/{name}": value for name, value in self.state.best.items()}
        for name, parameter in self.parameters.items():
            arrays |= {f"{key}/{name}": value.cpu().numpy() for key, value in self.optimizer.state[parameter].items()}
        with atomic_file(checkpoint) as stream:
            stream.write(save(arrays, {"progress": json.dumps([self.state.step, self.state.scores])}))

    def _resume(self, checkpoint: Path) -> None:
        try:
            arrays = load_file(checkpoint)
            with safe_open(checkpoint, "numpy") as file:
                step, scores = json.loads(file.metadata()["progress"])
        except (OSError, SafetensorError) as error:
            raise ModelError(f"The checkpoint {checkpoint} is damaged. Delete it to start again.") from error

        def part(prefix: str) -> Weights:
            return {key.removeprefix(prefix): value for key, value in arrays.items() if key.startswith(prefix)}

        self.state = TrainingState(step, scores, part("best/"))
        restore(self.network, part("now/"))
        for name in part("step/"):
            parameter = self.parameters[name]
            counter = parameter.device if self.optimizer.defaults["fused"] else "cpu"
            self.optimizer.state[parameter] = {
                key: torch.tensor(arrays[f"{key}/{name}"], device=counter if key == "step" else parameter.device)
                for key in MOMENTS
            }


def _pace_of(name: str, settings: TrainingSettings) -> tuple[float, float]:
    """A parameter's learning rate and weight decay."""
    if name == WORDS:
        return WORD_PACE * settings.learning_rate, 0.0
    return settings.learning_rate if name.startswith("encoder.") else settings.head_learning_rate, settings.weight_decay
