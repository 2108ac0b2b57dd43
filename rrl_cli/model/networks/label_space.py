"""RiSE's label space as published: an embedder, adapted so that a sentence lies near the name of its label."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import cast

import numpy as np
import torch
from transformers import get_linear_schedule_with_warmup

from rrl_cli.core.reporting import Reporter
from rrl_cli.core.settings import Pretrained, Runtime
from rrl_cli.model.contents import Weights
from rrl_cli.model.networks import lora
from rrl_cli.model.networks.embedder import Embedder
from rrl_cli.model.networks.network import any_of_loss
from rrl_cli.model.networks.weights import export, halved, restore, trainable
from rrl_cli.model.rise import SCALE, log_negatives

RANK, ALPHA = 8, 16
BATCH = 32
LEARNING_RATE = 1e-3
MOST_EPOCHS = 2
FEWEST_STEPS = 20


class LabelSpace:
    """An embedder that places a sentence near its label's name. Untrained, it is the embedder as published."""

    def __init__(self, embedder: Pretrained, names: Sequence[str], runtime: Runtime, seed: int = 0) -> None:
        self.names = [f"LABEL: {name}" for name in names]
        self.embedder = Embedder(embedder, runtime)
        self.embedder.model.requires_grad_(False)
        self.transformer = cast(torch.nn.Module, self.embedder.model[0].auto_model)
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            lora.adapt(self.transformer, RANK, ALPHA)

    @classmethod
    def load(cls, embedder: Pretrained, names: Sequence[str], weights: Weights, runtime: Runtime) -> LabelSpace:
        space = cls(embedder, names, runtime)
        if weights:
            space.restore(weights)
        lora.merge(space.transformer)
        return space

    def restore(self, weights: Weights) -> None:
        restore(self.transformer, weights)

    def export(self) -> Weights:
        return halved(export(self.transformer))

    @cached_property
    def label_vectors(self) -> np.ndarray:
        return self.embedder.encode(self.names)

    def cosines(self, sentences: Sequence[str]) -> np.ndarray:
        """The cosine of each sentence with each label, of shape (sentences, labels)."""
        return self.embedder.encode(sentences) @ self.label_vectors.T

    def fit(
        self,
        sentences: Sequence[str],
        allowed: np.ndarray,
        weights: np.ndarray,
        steps: int,
        seed: int,
        reporter: Reporter,
    ) -> None:
        """InfoNCE over the labels, in which `weights[gold, wrong]` scales each negative."""
        size = min(BATCH, len(sentences))
        steps = min(steps, max(FEWEST_STEPS, MOST_EPOCHS * len(sentences) // size))
        generator = np.random.default_rng(seed)
        passes = [generator.permutation(len(sentences)) for _ in range(-(-steps * size // len(sentences)))]
        log_weights = torch.tensor(log_negatives(allowed, weights))
        optimizer = torch.optim.AdamW(trainable(self.transformer).values(), LEARNING_RATE)
        schedule = get_linear_schedule_with_warmup(optimizer, steps // 10, steps)
        device = self.embedder.device
        torch.manual_seed(seed)
        self.embedder.model.train()
        for step, batch in enumerate(np.concatenate(passes)[: steps * size].reshape(steps, size)):
            vectors = self.embedder.vectors([*self.names, *(sentences[index] for index in batch)])
            cosines = vectors[len(self.names) :] @ vectors[: len(self.names)].T
            logits = SCALE * cosines + log_weights[batch].to(device)
            any_of_loss(logits, torch.tensor(allowed[batch], device=device)).mean().backward()
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            reporter.progress("Label space", step + 1, steps)
        self.embedder.model.eval()
        self.__dict__.pop("label_vectors", None)
