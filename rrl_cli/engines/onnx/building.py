"""From a model to a folder of graphs. Only a transformer's need torch."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from rrl_cli.engines.engine import Blueprint
from rrl_cli.engines.onnx import own
from rrl_cli.engines.onnx.graph import Graph
from rrl_cli.engines.onnx.runtime import ENCODER, HEAD, SPACE, write_batcher
from rrl_cli.engines.probe import PROBE, probe
from rrl_cli.model.batch import Batcher
from rrl_cli.model.packing import light_packer
from rrl_cli.model.words import Words

if TYPE_CHECKING:
    from rrl_cli.engines.plain import TorchEngine


def build(blueprint: Blueprint, source: TorchEngine | None, folder: Path, int8: bool) -> None:
    """`source` has loaded the blueprint's transformers, and is None if it has none."""
    settings = blueprint.network
    if source:
        batcher = source.batcher_without_text()
        _write_transformers(source, batcher, folder, int8)
    else:
        batcher = Batcher(light_packer(Words.among(blueprint.weights), settings), settings.features)
    if settings.light:
        graph = Graph(folder / ENCODER)
        graph.save(own.light_encoder(graph, blueprint.weights, int8))
    graph = Graph(folder / HEAD)
    graph.save(own.head(graph, blueprint.weights, settings))
    write_batcher(batcher, folder)


def _write_transformers(source: TorchEngine, batcher: Batcher, folder: Path, int8: bool) -> None:
    from rrl_cli.engines.onnx import backbones
    from rrl_cli.engines.onnx.int8 import Int8Graph

    def graph_for(name: str, transformer: Any, row: np.ndarray) -> Graph:
        return Int8Graph(folder / name, transformer, row) if int8 else Graph(folder / name)

    if not source.blueprint.network.light:
        transformer = source.encoder.transformer
        graph = graph_for(ENCODER, transformer, batcher(probe()[:1]).rows[0])
        graph.save(backbones.write(graph, transformer, batcher.packer.row_tokens))
    if batcher.space:  # its graph takes one sentence and gives its cosines, of shape (1, labels)
        space = source.space
        graph = graph_for(SPACE, space.transformer, batcher.space([" ".join(PROBE[2::3])])[0][0])
        hidden = backbones.write(graph, space.transformer, space.embedder.most_tokens)
        mean = graph.op("ReduceMean", hidden, np.array([1], np.int64), keepdims=0)
        graph.save(graph.op("MatMul", graph.op("LpNormalization", mean), space.label_vectors.T))
