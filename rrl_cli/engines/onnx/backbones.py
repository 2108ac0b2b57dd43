"""ONNX graphs for the supported backbones. Each takes `ids`, one unpadded row, and gives (1, tokens, width)."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch

from rrl_cli.engines.onnx.graph import FUSED, Graph, array
from rrl_cli.model.networks.transformer import position_offset
from rrl_cli.model.networks.unpadded import BERTS

MASKED = np.array(-1e30, np.float32)


def write(graph: Graph, transformer: Any, row_tokens: int) -> str:
    return (_bert if type(transformer).__name__ in BERTS else _modernbert)(graph, transformer, row_tokens)


def _bert(graph: Graph, model: Any, row_tokens: int) -> str:
    ids, places = _inputs(graph)
    tables, heads = model.embeddings, model.config.num_attention_heads
    positions = tables.position_embeddings.weight[position_offset(model) :] + tables.token_type_embeddings.weight[0]
    words = graph.op("Gather", array(tables.word_embeddings.weight), ids)
    x = graph.norm(words, tables.LayerNorm, graph.op("Gather", array(positions[:row_tokens]), places))
    for layer in model.encoder.layer:
        own, after = layer.attention.self, layer.attention.output
        read = _attend(graph, [graph.linear(x, part) for part in (own.query, own.key, own.value)], heads)
        x = graph.norm(graph.linear(read, after.dense), after.LayerNorm, x)
        inner = graph.op("Gelu", graph.linear(x, layer.intermediate.dense), domain=FUSED)
        x = graph.norm(graph.linear(inner, layer.output.dense), layer.output.LayerNorm, x)
    return x


def _modernbert(graph: Graph, model: Any, row_tokens: int) -> str:
    ids, places = _inputs(graph)
    config = model.config
    heads, nearby = config.num_attention_heads, _Nearby(graph, ids, config.sliding_window)
    turns = {kind: _turns(graph, model, kind, row_tokens) for kind in sorted(set(config.layer_types))}
    x = graph.norm(graph.op("Gather", array(model.embeddings.tok_embeddings.weight), ids), model.embeddings.norm)
    for layer in model.layers:
        normed, kind = graph.norm(x, layer.attn_norm), layer.attention_type
        query, key, value = (graph.linear(normed, layer.attn.Wqkv, part) for part in _parts(config.hidden_size, 3))
        turned = [
            graph.op("RotaryEmbedding", y, places, *turns[kind], num_heads=heads, domain=FUSED) for y in (query, key)
        ]
        parts = [*turned, value]
        read = nearby.attend(parts, heads) if kind == "sliding_attention" else _attend(graph, parts, heads)
        x = graph.op("Add", x, graph.linear(read, layer.attn.Wo))
        normed = graph.norm(x, layer.mlp_norm)
        inner, gate = (graph.linear(normed, layer.mlp.Wi, part) for part in _parts(config.intermediate_size, 2))
        gated = graph.op("Mul", graph.op("Gelu", inner, domain=FUSED), gate)
        x = graph.op("Add", x, graph.linear(gated, layer.mlp.Wo))
    return graph.norm(x, model.final_norm)


class _Nearby:
    """Sliding-window attention over the tokens within `reach`. Each block of queries reads three blocks of keys."""

    def __init__(self, graph: Graph, ids: str, reach: int) -> None:
        self._graph, op = graph, graph.op
        self._count = op("Shape", ids, start=1)
        count, last = op("Squeeze", self._count), op("Squeeze", op("Sub", self._count, _whole(1)))
        firsts = graph.reshape(op("Range", _whole(0), count, _whole(reach)), -1, 1)
        queries, keys = np.arange(reach, dtype=np.int64), np.arange(-reach, 2 * reach, dtype=np.int64)
        wanted = op("Add", firsts, keys)
        self._queries, self._keys = (op("Clip", x, _whole(0), last) for x in (op("Add", firsts, queries), wanted))
        in_row = graph.reshape(op("Equal", wanted, self._keys), 0, 1, 1, -1)
        in_reach = np.where(np.abs(queries[:, None] - keys) <= reach, np.float32(0), MASKED)
        self._bias = op("Where", in_row, in_reach, MASKED)

    def attend(self, parts: list[str], heads: int) -> str:
        graph, first = self._graph, np.zeros(1, np.int64)
        places = self._queries, self._keys, self._keys
        blocks = [graph.op("Gather", graph.op("Squeeze", x, first), at) for x, at in zip(parts, places, strict=True)]
        read = graph.op("Flatten", _attend(graph, [*blocks, "", "", self._bias], heads), axis=2)
        return graph.op("Unsqueeze", graph.op("Slice", read, first, self._count), first)


def _inputs(graph: Graph) -> tuple[str, str]:
    """Adds the graph's input. Returns the token ids and their positions, each of shape (1, tokens)."""
    ids = graph.input("ids", np.int64, 1, "tokens")
    count = graph.op("Squeeze", graph.op("Shape", ids, start=1))
    return ids, graph.reshape(graph.op("Range", _whole(0), count, _whole(1)), 1, -1)


def _attend(graph: Graph, inputs: list[str], heads: int) -> str:
    return graph.op("MultiHeadAttention", *inputs, num_heads=heads, domain=FUSED)


def _turns(graph: Graph, model: Any, kind: str, row_tokens: int) -> list[str]:
    """The rotary cosines and sines. transformers repeats each half, which the fused operator does itself."""
    tables = model.rotary_emb(torch.zeros(1), torch.arange(row_tokens)[None], kind)
    return [graph.constant(array(table[0].chunk(2, -1)[0])) for table in tables]


def _parts(size: int, count: int) -> list[slice]:
    return [slice(number * size, (number + 1) * size) for number in range(count)]


def _whole(number: int) -> np.ndarray:
    return np.array(number, np.int64)
