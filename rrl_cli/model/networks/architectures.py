"""The table of architectures, and networks built from it."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
import torch

from rrl_cli.core.settings import Architecture, NetworkSettings, Runtime
from rrl_cli.model.networks import lora
from rrl_cli.model.networks.hsln import CrfHsln, WindowHsln
from rrl_cli.model.networks.network import Network
from rrl_cli.model.networks.packed import PackedTagger
from rrl_cli.model.networks.windowed import WindowClassifier

ARCHITECTURES: dict[Architecture, Callable[[NetworkSettings, int, Runtime], Network]] = {
    Architecture.packed: PackedTagger,
    Architecture.encoder: WindowClassifier,
    Architecture.hsln: WindowHsln,
    Architecture.hsln_crf: CrfHsln,
}


def build(settings: NetworkSettings, labels: int, runtime: Runtime, seed: int = 0) -> Network:
    """An untrained network."""
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        network = ARCHITECTURES[settings.architecture](settings, labels, runtime)
    return network.to(network.device).eval()


def load(settings: NetworkSettings, labels: int, weights: lora.Weights, runtime: Runtime) -> Network:
    """A trained network, ready to predict."""
    network = build(settings, labels, runtime)
    lora.restore(network, weights)
    if not settings.qlora:  # merging would round the adapter to four bits
        lora.merge(network)
    return network


def inherit(network: torch.nn.Module, labels: Sequence[str], weights: lora.Weights, old_labels: Sequence[str]) -> None:
    """Start from another model's weights. A label that it had keeps what it learnt, and a new one starts fresh."""
    new = [index for index, label in enumerate(labels) if label in old_labels]
    old = [old_labels.index(labels[index]) for index in new]
    start = lora.export(network)
    for name, value in weights.items():
        if name == "crf.transitions":
            start[name][np.ix_(new, new)] = value[np.ix_(old, old)]
        elif name.startswith(("head.out.", "crf.")):
            start[name][new] = value[old]
        else:
            start[name] = value
    lora.restore(network, start)
