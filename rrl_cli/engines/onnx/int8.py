"""Matrix products in eight bits, with as little error as rounding allows.

A few channels of a transformer are far larger than the rest, and would take up the whole range of a byte. So each
product's input is first rescaled channel by channel, and then mixed in blocks by a Hadamard matrix. The weights undo
both. A layer whose input has spikes too high for that stays in fp32.
"""

from __future__ import annotations

import math
from pathlib import Path
from typing import Any

import numpy as np
import torch
from scipy.linalg import hadamard
from torch import Tensor, nn

from rrl_cli.engines.onnx.graph import FUSED, TINY, TOP, Graph, array, whole_weights

BLOCK = 32
SPIKE = 500  # times the size of a usual input; ModernBERT-base has four layers beyond it
ONE, MIDDLE = np.array(1, np.float32), np.array(128, np.uint8)


class Int8Graph(Graph):
    """A graph with 8-bit matrix products. `probe` is a row of tokens, used to measure each layer's inputs."""

    def __init__(self, path: Path, transformer: nn.Module, probe: np.ndarray) -> None:
        super().__init__(path)
        self._sizes = _input_sizes(transformer, probe)
        self._rounded: dict[str, tuple[str, str, np.ndarray]] = {}

    def product(self, x: str, layer: Any, outputs: slice) -> str:
        if layer not in self._sizes:
            return super().product(x, layer, outputs)
        if x not in self._rounded:  # the query, key and value share it
            scales = np.sqrt(self._sizes[layer] / _root_mean_square(array(layer.weight), 0))
            scales *= np.where(np.random.RandomState(0).rand(len(scales)) < 0.5, -1, 1)
            self._rounded[x] = *self._round(x, scales), scales
        rounded, step, scales = self._rounded[x]
        weight, mixer = array(layer.weight)[outputs] * scales, _mixer(len(scales))
        whole, unit = whole_weights((weight.reshape(-1, len(mixer)) @ mixer).reshape(weight.shape))
        return self.op("Mul", self.op("MatMulIntegerToFloat", rounded, whole.T, ONE, unit, MIDDLE, domain=FUSED), step)

    def _round(self, x: str, scales: np.ndarray) -> tuple[str, str]:
        """Rescales, mixes and quantises `x`. Returns the bytes, and each token's quantisation step."""
        mixer = _mixer(len(scales))
        blocks = self.reshape(self.op("Mul", x, 1 / scales), -1, len(mixer))
        mixed = self.reshape(self.op("MatMul", blocks, mixer), 1, -1, len(scales))
        peak = self.op("ReduceMax", self.op("Abs", mixed), np.array([-1], np.int64))
        step = self.op("Div", self.op("Max", peak, np.array(TINY, np.float32)), np.array(TOP, np.float32))
        return self.op("QuantizeLinear", self.op("Div", mixed, step), ONE, MIDDLE), step


def _mixer(width: int) -> np.ndarray:
    size = math.gcd(width, BLOCK)
    return (hadamard(size) / math.sqrt(size)).astype(np.float32)


def _input_sizes(transformer: nn.Module, probe: np.ndarray) -> dict[nn.Module, np.ndarray]:
    """For each linear layer without spikes, the usual size of each channel of its input, relative to the others."""
    sizes: dict[nn.Module, np.ndarray] = {}

    def note(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        x = array(inputs[0].flatten(0, -2))
        tokens = _root_mean_square(x, 1)
        if np.abs(x).max() < SPIKE * np.median(tokens):
            sizes[layer] = _root_mean_square(x / tokens[:, None], 0)

    layers = (module for module in transformer.modules() if hasattr(module, "base_layer"))
    hooks = [layer.register_forward_pre_hook(note) for layer in layers]
    with torch.no_grad():
        transformer(torch.tensor(probe[None], dtype=torch.int64))
    for hook in hooks:
        hook.remove()
    return sizes


def _root_mean_square(values: np.ndarray, axis: int) -> np.ndarray:
    """The RMS along `axis`, but at least a thousandth of the median.

    A channel that is idle on the probe may not be on other text.
    """
    sizes = np.sqrt(np.square(values).mean(axis))
    return sizes.clip(max(np.median(sizes) / 1000, TINY))
