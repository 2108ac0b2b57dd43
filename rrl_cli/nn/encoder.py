"""A pretrained transformer, encoder or causal, that turns rows of sentences into vectors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer, BitsAndBytesConfig

from rrl_cli.batching import by_length
from rrl_cli.errors import ModelError, UsageError
from rrl_cli.nn import devices, hub, lora
from rrl_cli.settings import NetworkSettings, Runtime

# Tokens in one call of the transformer, and how many of them may be padding.
CPU_BATCH = 2048, 96
GPU_BATCH = 32_768, 8192

Span = tuple[int, int]


@dataclass(slots=True)
class Row:
    """One input of the transformer, and the stretches of it that are to be pooled."""

    ids: list[int]
    spans: list[Span]


class Encoder(nn.Module):
    def __init__(self, settings: NetworkSettings, runtime: Runtime) -> None:
        super().__init__()
        self.device = devices.choose(runtime.device)
        with hub.opening(settings.backbone) as folder:
            trust = runtime.trust_remote_code
            self.tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=trust)
            options = _four_bit(self.device) if settings.qlora else {}
            self.transformer = AutoModel.from_pretrained(
                folder, dtype=torch.float32, trust_remote_code=trust, **options
            )
            lora.adapt(self.transformer, settings.rank, settings.alpha, settings.lora_dropout)
        config = self.transformer.config
        if config.is_encoder_decoder:
            raise ModelError(f"{settings.backbone.id} is an encoder-decoder. Use an encoder or a causal model.")
        config.use_cache = False
        self.width: int = config.hidden_size
        self.causal = any(getattr(module, "is_causal", False) is True for module in self.transformer.modules())
        self._find_special_tokens(settings)
        positions = getattr(config, "max_position_embeddings", settings.row_tokens)
        self.row_tokens = min(settings.row_tokens, positions - _position_offset(self.transformer))
        self.sentence_tokens = min(settings.sentence_tokens, self.row_tokens - 2)

    def _find_special_tokens(self, settings: NetworkSettings) -> None:
        tokenizer = self.tokenizer
        self.opening: list[int] = _given(tokenizer.cls_token_id, tokenizer.bos_token_id)[:1]
        separators = _given(tokenizer.sep_token_id, tokenizer.eos_token_id)
        if not separators:
            raise ModelError(f"The tokenizer of {settings.backbone.id} has no token to put between sentences.")
        self.separator: int = separators[0]
        self.padding: int = _given(tokenizer.pad_token_id, self.separator)[0]

    def tokenize(self, sentences: Sequence[str]) -> tuple[list[list[int]], list[bool]]:
        """Each sentence's tokens, closed by a separator, and whether it was cut short."""
        if not sentences:
            return [], []
        limit = self.sentence_tokens
        options = {"add_special_tokens": False, "truncation": True, "max_length": limit + 1}
        tokens = self.tokenizer(tidy(sentences), return_attention_mask=False, **options)["input_ids"]
        return [[*ids[:limit], self.separator] for ids in tokens], [len(ids) > limit for ids in tokens]

    def row(self, sentences: Sequence[list[int]]) -> Row:
        """The sentences side by side, with a span for each."""
        row = Row(list(self.opening), [])
        for tokens in sentences:
            row.spans.append((len(row.ids), len(row.ids) + len(tokens)))
            row.ids += tokens
        return row

    def forward(self, rows: list[Row], pool: Callable[[Tensor, list[Row]], Tensor]) -> Tensor:
        """A vector for each span of each row, in order. `pool` makes them from a padded batch of token vectors."""
        pooled: dict[int, Tensor] = {}
        budget, slack = CPU_BATCH if self.device.type == "cpu" else GPU_BATCH
        for indices in by_length([len(row.ids) for row in rows], budget, slack):
            batch = [rows[index] for index in indices]
            vectors = pool(self._hidden(batch), batch)
            pooled.update(zip(indices, vectors.split([len(row.spans) for row in batch]), strict=True))
        return torch.cat([pooled[index] for index in range(len(rows))])

    def _hidden(self, rows: list[Row]) -> Tensor:
        # Padding goes on the right, where it moves no position and a causal model never sees it.
        lengths = torch.tensor([len(row.ids) for row in rows], device=self.device)
        width = max(len(row.ids) for row in rows)
        ids = torch.tensor([row.ids + [self.padding] * (width - len(row.ids)) for row in rows], device=self.device)
        mask = torch.arange(width, device=self.device) < lengths[:, None]
        with devices.autocast(self.device):
            return self.transformer(input_ids=ids, attention_mask=mask.long()).last_hidden_state.float()


def mean_pool(hidden: Tensor, rows: list[Row]) -> Tensor:
    """(rows, tokens, width) to (spans, width)."""
    most = max(len(row.spans) for row in rows)
    spans = torch.tensor([row.spans + [(0, 0)] * (most - len(row.spans)) for row in rows], device=hidden.device)
    places = torch.arange(hidden.shape[1], device=hidden.device)
    inside = ((places >= spans[..., :1]) & (places < spans[..., 1:])).to(hidden.dtype)
    sizes = inside.sum(-1)
    return (inside @ hidden)[sizes > 0] / sizes[sizes > 0][:, None]


def tidy(sentences: Sequence[str]) -> list[str]:
    """Whitespace collapsed, as in rows, and lone surrogates replaced, as tokenizers refuse them."""
    return [" ".join(sentence.split()).encode(errors="replace").decode() for sentence in sentences]


def _given(*ids: int | None) -> list[int]:
    return [token for token in ids if token is not None]


def _position_offset(transformer: nn.Module) -> int:
    """RoBERTa and its kin count positions from after the padding index."""
    table = getattr(getattr(transformer, "embeddings", None), "position_embeddings", None)
    padding = getattr(table, "padding_idx", None)
    return 0 if padding is None else padding + 1


def _four_bit(device: torch.device) -> dict[str, Any]:
    try:
        import bitsandbytes  # noqa: F401
    except ImportError as error:
        raise UsageError("QLoRA needs bitsandbytes. Install rrl-cli with its qlora extra.") from error
    quantization = BitsAndBytesConfig(
        load_in_4bit=True,
        bnb_4bit_quant_type="nf4",
        bnb_4bit_use_double_quant=True,
        bnb_4bit_compute_dtype=torch.bfloat16 if devices.uses_bf16(device) else torch.float32,
    )
    return {"quantization_config": quantization, "device_map": {"": device}}
