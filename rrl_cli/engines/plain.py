"""Plain torch, which runs every architecture on every device, in padded batches."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
import torch

from rrl_cli.core.settings import Runtime
from rrl_cli.engines.engine import Blueprint, Engine
from rrl_cli.model.batch import Batch, Batcher
from rrl_cli.model.networks import architectures, devices
from rrl_cli.model.networks.network import Tokenized
from rrl_cli.model.networks.packed import PackedTagger

if TYPE_CHECKING:
    from rrl_cli.model.networks.label_space import LabelSpace


class TorchEngine(Engine):
    """Runs a model in plain torch. The CUDA and ONNX engines are built from an instance of it."""

    def __init__(self, blueprint: Blueprint, runtime: Runtime, cpu_bf16: bool = False) -> None:
        self.blueprint, self._runtime, self.has_space = blueprint, runtime, blueprint.embedder is not None
        self.network = architectures.load(blueprint.network, len(blueprint.names), blueprint.weights, runtime)
        self.encoder: Any = self.network.encoder
        self.batcher = Batcher(self.encoder.packer, blueprint.network.features, keeps_text=True)
        if cpu_bf16:
            self.encoder.hidden = torch.autocast("cpu", torch.bfloat16)(self.encoder.hidden)

    @cached_property
    def space(self) -> LabelSpace:
        """The label space, which is loaded when a sentence first needs it."""
        from rrl_cli.model.networks.label_space import LabelSpace

        blueprint = self.blueprint
        assert blueprint.embedder is not None
        return LabelSpace.load(blueprint.embedder, blueprint.names, blueprint.space_weights, self._runtime)

    def logits(self, batch: Batch) -> np.ndarray:
        """The batch's logits. A CPU runs one document at a time, so that they do not depend on the others at all."""
        assert batch.texts is not None
        tokens = batch.sentences().lists()
        documents = [
            Tokenized(tokens[start:end], batch.features[start:end], self.network.windows(batch.texts[start:end]))
            for start, end in pairwise(batch.documents.tolist())
        ]
        groups = [[document] for document in documents] if self.network.device.type == "cpu" else [documents]
        return np.concatenate([self.network.logits(group) for group in groups])

    @torch.no_grad()
    @devices.needing_memory("for a batch")
    def vectors(self, batch: Batch) -> np.ndarray:
        tokens = batch.sentences().lists()
        documents = (tokens[start:end] for start, end in pairwise(batch.documents.tolist()))
        return np.concatenate([self.encoder.sentences([own]).cpu().numpy() for own in documents])

    def cosines(self, batch: Batch, wanted: np.ndarray) -> np.ndarray:
        assert batch.texts is not None
        whole = self.network.device.type != "cpu"
        groups = [wanted] if whole else np.split(wanted, np.searchsorted(wanted, batch.documents))
        return np.concatenate([self.space.cosines([batch.texts[n] for n in group]) for group in groups if len(group)])

    def obstacle(self) -> str | None:
        """The part of the model that the CUDA and ONNX engines cannot run, in words, or None if they can run it."""
        settings, embedder, encoder = self.blueprint.network, self.blueprint.embedder, self.encoder
        if not isinstance(self.network, PackedTagger):
            return f"the {settings.architecture} architecture"
        if settings.qlora:
            return "a QLoRA model"
        if settings.light and not embedder:
            return None
        from rrl_cli.model.networks.unpadded import is_supported

        if not (settings.light or (is_supported(encoder.transformer) and encoder.packer.tokeniser.portable)):
            return f"the backbone {settings.backbone.id}"
        if embedder and not (is_supported(self.space.transformer) and self.space.embedder.tokeniser):
            return f"the embedder {embedder.id}"
        return None

    def batcher_without_text(self) -> Batcher:
        """A batcher that keeps only tokens, for the CUDA and ONNX engines. `obstacle` must be None."""
        return replace(self.batcher, space=self.space.embedder.tokeniser if self.has_space else None, keeps_text=False)
