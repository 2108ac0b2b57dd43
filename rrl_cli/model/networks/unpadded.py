"""ModernBERT and BERT on one stream of tokens with no padding, in bf16, by variable-length flash attention.

They take the weights of a transformers model whose adapters are merged.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.attention.varlen import varlen_attn

from rrl_cli.model.networks.transformer import position_offset

BERTS = "BertModel", "RobertaModel", "XLMRobertaModel"
WHOLE_ROW = -1, -1

Weights = tuple[Tensor, ...]


class Stream(NamedTuple):
    """Rows end to end. `positions` count from 0 in each. `edges` is int32: where each starts, and then the total."""

    ids: Tensor
    positions: Tensor
    edges: Tensor
    longest: int

    def attend(self, query: Tensor, key: Tensor, value: Tensor, window: tuple[int, int] = WHOLE_ROW) -> Any:
        """Attention over unpadded rows.

        Inputs are (tokens, heads, head width); `window` is the reach left and right.
        """
        return varlen_attn(query, key, value, self.edges, self.edges, self.longest, self.longest, window_size=window)


Encode = Callable[[Stream], Tensor]
"""To (tokens, width)."""


def is_supported(transformer: Any) -> bool:
    """Whether it is one of the backbones that are written out here, and as ONNX graphs."""
    kind, config = type(transformer), transformer.config
    if not kind.__module__.startswith("transformers.models."):
        return False
    if kind.__name__ == "ModernBertModel":
        return config.hidden_activation == "gelu"
    return kind.__name__ in BERTS and config.hidden_act == "gelu" and not config.is_decoder


def encoder(transformer: Any, compiled: bool = False) -> Encode:
    """`compiled` fuses what lies between the matrix products, which costs some seconds on the first call."""
    return (_bert if type(transformer).__name__ in BERTS else _modernbert)(transformer, compiled)


def _modernbert(model: Any, compiled: bool) -> Encode:
    config = model.config
    heads, eps = config.num_attention_heads, config.norm_eps

    def split(normed: Tensor, cos: Tensor, sin: Tensor, qkv: Weights) -> tuple[Tensor, Tensor, Tensor]:
        query, key, value = functional.linear(normed, *qkv).unflatten(1, (3, heads, -1)).unbind(1)
        return _turn(query, cos, sin), _turn(key, cos, sin), value.contiguous()

    def finish(x: Tensor, seen: Tensor, weights: tuple[Any, ...]) -> tuple[Tensor, Tensor]:
        out, norm, up, down, next_norm = weights
        x = x + functional.linear(seen.flatten(1), *out)  # the residual stays in fp32
        inner, gate = functional.linear(_normed(x, eps, *norm).bfloat16(), *up).chunk(2, -1)
        x = x + functional.linear(functional.gelu(inner) * gate, *down)
        return x, _normed(x, eps, *next_norm).bfloat16()

    before, after = (_fused(split, 3), _fused(finish, 2)) if compiled else (split, finish)
    next_norms, layers = [*(layer.attn_norm for layer in model.layers[1:]), model.final_norm], []
    for layer, next_norm in zip(model.layers, next_norms, strict=True):
        feed = _full(layer.mlp_norm), _half(layer.mlp.Wi), _half(layer.mlp.Wo), _full(next_norm)
        layers.append((layer.attention_type, _half(layer.attn.Wqkv), (_half(layer.attn.Wo), *feed)))
    windows = {"full_attention": WHOLE_ROW, "sliding_attention": (config.sliding_window, config.sliding_window)}
    turns = {kind: _turns(model, kind) for kind in set(config.layer_types)}

    def encode(stream: Stream) -> Tensor:
        angles = {kind: [table[stream.positions] for table in tables] for kind, tables in turns.items()}
        x = model.embeddings.norm(model.embeddings.tok_embeddings(stream.ids))
        normed = x.bfloat16()
        for kind, qkv, weights in layers:
            cos, sin = angles[kind]
            query, key, value = before(normed, cos, sin, qkv)
            x, normed = after(x, stream.attend(query, key, value, windows[kind]), weights)
        return normed

    return encode


def _bert(model: Any, compiled: bool) -> Encode:
    heads, eps = model.config.num_attention_heads, model.config.layer_norm_eps

    def finish(x: Tensor, seen: Tensor, weights: tuple[Any, ...]) -> Tensor:
        out, norm, up, down, last_norm = weights
        x = _normed(x + functional.linear(seen.flatten(1), *out), eps, *norm)
        inner = functional.gelu(functional.linear(x, *up))
        return _normed(x + functional.linear(inner, *down), eps, *last_norm)

    after, layers = _fused(finish, 2) if compiled else finish, []
    for layer in model.encoder.layer:
        own, rest = layer.attention.self, layer.attention.output
        qkv = [torch.cat(parts) for parts in zip(*map(_half, (own.query, own.key, own.value)), strict=True)]
        modules = rest.dense, rest.LayerNorm, layer.intermediate.dense, layer.output.dense, layer.output.LayerNorm
        layers.append((qkv, tuple(map(_half, modules))))
    tables = model.embeddings
    places = (
        tables.position_embeddings.weight[position_offset(model) :] + tables.token_type_embeddings.weight[0]
    ).detach()

    def encode(stream: Stream) -> Tensor:
        x = tables.LayerNorm(tables.word_embeddings(stream.ids) + places[stream.positions]).bfloat16()
        for qkv, weights in layers:
            query, key, value = functional.linear(x, *qkv).unflatten(1, (3, heads, -1)).unbind(1)
            x = after(x, stream.attend(query, key, value), weights)
        return x

    return encode


def _full(module: nn.Module) -> Weights:
    """Its weight, and its bias if it has one."""
    return tuple(value.detach() for value in getattr(module, "base_layer", module).parameters(recurse=False))


def _half(module: nn.Module) -> Weights:
    return tuple(value.bfloat16() for value in _full(module))


def _normed(x: Tensor, eps: float, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    return functional.layer_norm(x, weight.shape, weight, bias, eps)


def _turns(model: Any, kind: str) -> list[Tensor]:
    """The rotary cosines and sines, each (positions, 1, half the width of a head)."""
    positions = torch.arange(model.config.max_position_embeddings, device=model.device)
    tables = model.rotary_emb(torch.zeros(1, device=model.device), positions[None], kind)
    return [table[0, :, None].chunk(2, -1)[0].bfloat16() for table in tables]


def _turn(x: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
    first, second = x.chunk(2, -1)
    return torch.cat([first * cos - second * sin, second * cos + first * sin], -1)


def _fused(function: Callable[..., Any], per_token: int) -> Callable[..., Any]:
    """Compiled once for any number of tokens, which is the first axis of its first `per_token` arguments."""
    compiled = torch.compile(function)

    def call(*arguments: Any) -> Any:
        for tensor in arguments[:per_token]:
            torch._dynamo.maybe_mark_dynamic(tensor, 0)
        return compiled(*arguments)

    return call
