"""ONNX graphs for rrl's own networks, the light encoder and the head. They need only the weights, and no torch."""

from __future__ import annotations

import numpy as np

from rrl_cli.core.settings import NetworkSettings
from rrl_cli.engines.onnx.graph import FUSED, Graph, whole_weights
from rrl_cli.model.contents import Weights
from rrl_cli.model.rise import SCALE
from rrl_cli.model.words import FOCUS, TINY

GATES = [0, 3, 1, 2]  # torch has input, forget, cell, output; ONNX has input, output, forget, cell
END = np.iinfo(np.int64).max


def light_encoder(graph: Graph, weights: Weights, int8: bool) -> str:
    """From one row, as `light_inputs` gives it, and the edges of its sentences, to their vectors."""
    own, op = _under("encoder.", weights), graph.op
    words, marks = (graph.input(name, np.int64, "tokens") for name in ("words", "marks"))
    starts, ends = (graph.input(name, np.int64, "sentences", 1) for name in ("starts", "ends"))

    def tokens(x: str, first: int, last: int) -> str:
        return op("Slice", x, *(np.array([value], np.int64) for value in (first, last or END, 0)))

    def convolve(x: str, name: str, gap: int) -> str:
        beside = op("Concat", tokens(x, 0, -2 * gap), tokens(x, gap, -gap), tokens(x, 2 * gap, 0), axis=1)
        if not int8:
            return op("Relu", _dense(graph, beside, own, name))
        whole, unit = whole_weights(own[f"{name}.weight"])
        return op("Relu", op("DynamicQuantizeMatMul", beside, whole.T, unit, "", own[f"{name}.bias"], domain=FUSED))

    table = (own["shapes"] + own["places"]).reshape(-1, own["places"].shape[1])
    x = convolve(op("Add", op("Gather", own["words.weight"], words), op("Gather", table, marks)), "near", 1)
    x = op("Add", tokens(x, 2, -2), convolve(x, "far", 2))
    count = op("Squeeze", op("Shape", x, end=1))
    places = op("Range", np.array(0, np.int64), count, np.array(1, np.int64))
    inside = graph.floats(op("And", op("GreaterOrEqual", places, starts), op("Less", places, ends)))
    scores = op("Exp", op("Mul", op("Tanh", _dense(graph, x, own, "attend")), np.array(FOCUS, np.float32)))
    attention = op("LpNormalization", op("Mul", inside, graph.reshape(scores, -1)), p=1)
    squares = op("Mul", x, x)
    fourths = op("Add", op("MatMul", inside, op("Mul", squares, squares)), np.array(TINY, np.float32))
    return op("Concat", op("MatMul", attention, x), op("Sqrt", op("Sqrt", fourths)), axis=1)


def head(graph: Graph, weights: Weights, settings: NetworkSettings) -> str:
    """From one document's sentence vectors and features to its logits."""
    own, op = _under("head.", weights), graph.op
    vectors = graph.input("vectors", np.float32, "sentences", own["project.weight"].shape[1])
    features = graph.input("features", np.float32, "sentences", own["position.weight"].shape[1])
    normed = op("LayerNormalization", vectors, own["norm.weight"], own["norm.bias"])
    x = op("Add", _dense(graph, normed, own, "project"), _dense(graph, features, own, "position"))
    for name in ("lstm", *(f"deeper.{number}" for number in range(settings.head_layers - 1))):
        inputs, states, *biases = (
            _gates(own, f"{name}.{part}") for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        shape = {"direction": "bidirectional", "hidden_size": states.shape[2]}
        read = op("LSTM", graph.reshape(x, 0, 1, -1), inputs, states, np.concatenate(biases, axis=1), **shape)
        x = op("Add", x, graph.reshape(read, 0, -1))
    if not settings.light:
        return _dense(graph, x, own, "out")
    labels = own["out.weight"] / np.linalg.norm(own["out.weight"], axis=1, keepdims=True)
    return op("MatMul", op("LpNormalization", x), SCALE * labels.T)


def _under(prefix: str, weights: Weights) -> Weights:
    own = ((name, value) for name, value in weights.items() if name.startswith(prefix))
    return {name.removeprefix(prefix): value.astype(np.float32) for name, value in own}


def _dense(graph: Graph, x: str, weights: Weights, name: str) -> str:
    return graph.op("Gemm", x, weights[f"{name}.weight"].T, weights[f"{name}.bias"])


def _gates(weights: Weights, name: str) -> np.ndarray:
    both = [np.split(weights[f"{name}_l0{way}"], len(GATES)) for way in ("", "_reverse")]
    return np.stack([np.concatenate([gates[place] for place in GATES]) for gates in both])
