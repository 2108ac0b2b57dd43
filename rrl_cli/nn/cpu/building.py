"""From loaded torch networks to a folder of graphs."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from tokenizers import Tokenizer

from rrl_cli.nn.cpu import backbones
from rrl_cli.nn.cpu.backend import ENCODER, HEAD, PACKER, SPACE, SPACE_TOKENIZER, TOKENIZER
from rrl_cli.nn.cpu.graph import Graph, array
from rrl_cli.nn.packed import Head, PackedTagger
from rrl_cli.nn.tokens import bare
from rrl_cli.nn.torch_backend import TorchBackend

if TYPE_CHECKING:
    from rrl_cli.nn.label_space import LabelSpace

PROBE = "The Court, in Rao v. État (1998), held otherwise. " * 40
GATES = [0, 3, 1, 2]  # torch has input, forget, cell, output; ONNX has input, output, forget, cell


def obstacle(source: TorchBackend) -> str | None:
    """The part of the model that has no graph, if there is one."""
    settings, embedder = source.parts.network, source.parts.embedder
    if not isinstance(source.network, PackedTagger):
        return f"the {settings.architecture} architecture"
    if settings.qlora:
        return "a QLoRA model"
    if not (backbones.has_graph(source.network.encoder.transformer) and source.packer.portable):
        return f"the backbone {settings.backbone.id}"
    if embedder and not _is_plain(source.space):
        return f"the embedder {embedder.id}"
    return None


def build(source: TorchBackend, folder: Path, int8: bool) -> None:
    network, packer = source.network, source.packer
    assert isinstance(network, PackedTagger)
    graph = Graph(folder / ENCODER, int8)
    graph.save(backbones.write(graph, network.encoder.transformer, packer.row_tokens))
    graph = Graph(folder / HEAD)
    graph.save(_head(graph, network.head))
    if spaced := source.parts.embedder is not None:
        graph = Graph(folder / SPACE, int8)
        graph.save(_space(graph, source.space))
        (folder / SPACE_TOKENIZER).write_text(_space_tokenizer(source.space).to_str(), encoding="utf-8")
    (folder / TOKENIZER).write_text(packer.tokenizer.to_str(), encoding="utf-8")
    stored = {name: getattr(packer, name) for name in ("opening", "separator", "row_tokens", "sentence_tokens")}
    (folder / PACKER).write_text(json.dumps(stored | {"space": spaced}))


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
    """One sentence to its cosines, (1, labels)."""
    hidden = backbones.write(graph, space.transformer, space.embedder.most_tokens)
    mean = graph.op("ReduceMean", hidden, np.array([1], np.int64), keepdims=0)
    return graph.op("MatMul", graph.op("LpNormalization", mean), space.label_vectors.T)


def _is_plain(space: LabelSpace) -> bool:
    """Whether the embedder is the mean of a known backbone's token vectors, and leaves the text to its tokenizer."""
    model = space.embedder.model
    return (
        [type(module).__name__ for module in model][1:] in (["Pooling"], ["Pooling", "Normalize"])
        and model[1].pooling_mode == "mean"
        and backbones.has_graph(space.transformer)
        and isinstance(bare(model.tokenizer), Tokenizer)
        and _space_tokenizer(space).encode(PROBE.strip()).ids
        == model.preprocess([PROBE.strip()])["input_ids"][0].tolist()
    )


def _space_tokenizer(space: LabelSpace) -> Tokenizer:
    tokenizer = bare(space.embedder.model.tokenizer)
    tokenizer.enable_truncation(space.embedder.most_tokens)
    return tokenizer
