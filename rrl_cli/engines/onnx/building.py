"""From loaded torch networks to a folder of graphs."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from rrl_cli.engines.onnx import backbones
from rrl_cli.engines.onnx.graph import Graph, array
from rrl_cli.engines.onnx.int8 import Int8Graph
from rrl_cli.engines.onnx.runtime import ENCODER, HEAD, SPACE, write_batcher
from rrl_cli.engines.plain import TorchEngine
from rrl_cli.engines.probe import PROBE
from rrl_cli.model.networks.packed import Head, PackedTagger

if TYPE_CHECKING:
    from rrl_cli.model.networks.label_space import LabelSpace

GATES = [0, 3, 1, 2]  # torch has input, forget, cell, output; ONNX has input, output, forget, cell


def build(source: TorchEngine, folder: Path, int8: bool) -> None:
    network, batcher = source.network, source.batcher_without_text()
    assert isinstance(network, PackedTagger)

    def graph_for(name: str, transformer: Any, probe: np.ndarray) -> Graph:
        return Int8Graph(folder / name, transformer, probe) if int8 else Graph(folder / name)

    graph = graph_for(ENCODER, network.encoder.transformer, batcher([PROBE]).rows[0])
    graph.save(backbones.write(graph, network.encoder.transformer, batcher.packer.row_tokens))
    graph = Graph(folder / HEAD)
    graph.save(_head(graph, network.head))
    if batcher.space:
        graph = graph_for(SPACE, source.space.transformer, batcher.space([" ".join(PROBE[2::3])])[0][0])
        graph.save(_space(graph, source.space))
    write_batcher(batcher, folder)


def _head(graph: Graph, head: Head) -> str:
    vectors = graph.input("vectors", np.float32, "sentences", head.project.in_features)
    positions = graph.input("positions", np.float32, "sentences", head.position.in_features)
    x = graph.op(
        "Add", graph.linear(graph.norm(vectors, head.norm), head.project), graph.linear(positions, head.position)
    )
    weights = _gates(head.lstm, "weight_ih"), _gates(head.lstm, "weight_hh")
    biases = np.concatenate([_gates(head.lstm, "bias_ih"), _gates(head.lstm, "bias_hh")], axis=1)
    shape = {"direction": "bidirectional", "hidden_size": head.lstm.hidden_size}
    read = graph.op("LSTM", graph.reshape(x, 0, 1, -1), *weights, biases, **shape)
    return graph.linear(graph.op("Add", x, graph.reshape(read, 0, -1)), head.out)


def _gates(lstm: Any, name: str) -> np.ndarray:
    both = [np.split(array(getattr(lstm, f"{name}_l0{way}")), len(GATES)) for way in ("", "_reverse")]
    return np.stack([np.concatenate([gates[place] for place in GATES]) for gates in both])


def _space(graph: Graph, space: LabelSpace) -> str:
    """Writes the label space's graph, which takes one sentence and gives its cosines, of shape (1, labels)."""
    hidden = backbones.write(graph, space.transformer, space.embedder.most_tokens)
    mean = graph.op("ReduceMean", hidden, np.array([1], np.int64), keepdims=0)
    return graph.op("MatMul", graph.op("LpNormalization", mean), space.label_vectors.T)
