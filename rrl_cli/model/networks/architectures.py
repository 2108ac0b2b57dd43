"""The table of architectures, and networks built from it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch

from rrl_cli.core.settings import Architecture, Context, NetworkSettings, Runtime
from rrl_cli.model.contents import Weights
from rrl_cli.model.networks import devices
from rrl_cli.model.networks.encoder import Encoder, RowEncoder
from rrl_cli.model.networks.hsln import CrfHsln, WindowHsln
from rrl_cli.model.networks.light import LightEncoder
from rrl_cli.model.networks.network import Network
from rrl_cli.model.networks.packed import PackedTagger
from rrl_cli.model.networks.weights import export, restore
from rrl_cli.model.networks.windowed import WindowClassifier
from rrl_cli.model.words import Words

ARCHITECTURES: dict[Architecture, Callable[[NetworkSettings, int, Any], Network]] = {
    Architecture.packed: PackedTagger,
    Architecture.encoder: WindowClassifier,
    Architecture.hsln: WindowHsln,
    Architecture.hsln_crf: CrfHsln,
}


def build(
    settings: NetworkSettings, labels: int, runtime: Runtime, seed: int = 0, given: Words | Encoder | None = None
) -> Network:
    """An untrained network. A light one is `given` its vocabulary. An encoder that is given replaces its own."""
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        encoder = given if isinstance(given, Encoder) else _encoder(settings, given, runtime)
        network = ARCHITECTURES[settings.architecture](settings, labels, encoder)
    if settings.window.context is Context.sbert:
        from rrl_cli.model.networks.embedder import Embedder

        network.embed = Embedder(settings.window.embedder, runtime).encode
    with devices.needing_memory("for the model"):
        return network.to(network.device).eval()


def load(settings: NetworkSettings, labels: int, weights: Weights, runtime: Runtime) -> Network:
    """A trained network, ready to predict."""
    network = build(settings, labels, runtime, given=Words.among(weights) if settings.light else None)
    restore(network, weights)
    if not (settings.light or settings.qlora):  # merging would round a QLoRA adapter to four bits
        from rrl_cli.model.networks import lora

        lora.merge(network)
    return network


def inherit(network: torch.nn.Module, labels: Sequence[str], weights: Weights, old_labels: Sequence[str]) -> None:
    """Starts from another model's weights, where the network has a place for them.

    A label that the other had keeps what it learnt, and a new one starts fresh.
    """
    new = [index for index, label in enumerate(labels) if label in old_labels]
    old = [old_labels.index(labels[index]) for index in new]
    start = export(network)
    for name in start.keys() & weights.keys():
        if name == "crf.transitions":
            start[name][np.ix_(new, new)] = weights[name][np.ix_(old, old)]
        elif name.startswith(("head.out.", "crf.")):
            start[name][new] = weights[name][old]
        else:
            start[name] = weights[name]
    restore(network, start)


def _encoder(settings: NetworkSettings, words: Words | None, runtime: Runtime) -> RowEncoder:
    if words:
        return LightEncoder(settings, words, runtime)
    from rrl_cli.model.networks.transformer import TransformerEncoder  # which takes seconds to import

    return TransformerEncoder(settings, runtime)
