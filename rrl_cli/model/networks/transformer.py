"""A pretrained transformer, encoder or causal, that turns rows of sentences into vectors."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint
from transformers import AutoModel, BitsAndBytesConfig

from rrl_cli.core.errors import ModelError, UsageError
from rrl_cli.core.records import Span
from rrl_cli.core.settings import NetworkSettings, Runtime
from rrl_cli.model.networks import checkpoints, devices, hub, lora
from rrl_cli.model.networks.encoder import Pool, RowEncoder
from rrl_cli.model.packing import Packer, Row, padded
from rrl_cli.model.tokens import Tokeniser, bare

STATE_BYTES = 80  # what training holds for the backward pass, for each token, layer and unit of width


class TransformerEncoder(RowEncoder):
    def __init__(self, settings: NetworkSettings, runtime: Runtime) -> None:
        super().__init__()
        self.device = devices.choose(runtime.device)
        with hub.opening(settings.backbone) as folder:
            options = {"dtype": torch.float32, **(_four_bit(self.device) if settings.qlora else {})}
            self.transformer, tokenizer = checkpoints.load(AutoModel, folder, runtime.trust_remote_code, **options)
            if settings.layers:
                _keep_layers(self.transformer, settings.layers)
            lora.adapt(self.transformer, settings.rank, settings.alpha, settings.lora_dropout)
        config = self.transformer.config
        if config.is_encoder_decoder:
            raise ModelError(f"{settings.backbone.id} is an encoder-decoder. Use an encoder or a causal model.")
        config.use_cache = False
        self.width = self.token_width = config.hidden_size
        self.causal = any(getattr(module, "is_causal", False) is True for module in self.transformer.modules())
        self.packer = _packer(tokenizer, settings, most_positions(self.transformer, settings.row_tokens))
        self.padding: int = _given(tokenizer.pad_token_id, *self.packer.tokeniser.closing)[0]
        self.batches = devices.Batches(self.device)
        self._held_tokens = devices.training_bytes(self.device) // (STATE_BYTES * self.width * config.num_hidden_layers)

    def summary(self, row: Row) -> Span:
        token = len(row.ids) - 1 if self.causal else 0
        return token, token + 1

    def forward(self, rows: list[Row], pool: Pool | None = None) -> Tensor:
        """Where training could not hold all the batches in memory, the backward pass computes each again."""
        saving = self.training and sum(len(row.ids) for row in rows) > self._held_tokens

        def vectors_of(batch: list[Row], seed: int | None = None) -> Tensor:
            if seed is not None:  # so that dropout repeats; `checkpoint` itself would not restore MPS's random state
                torch.manual_seed(seed)
            return (pool or mean_pool)(self.hidden(batch), batch)

        def encode(indices: list[int]) -> Tensor:
            batch = [rows[index] for index in indices]
            if not saving:
                return vectors_of(batch)
            seed = int(torch.randint(2**31, ()))
            return checkpoint(vectors_of, batch, seed, use_reentrant=False, preserve_rng_state=False)

        pooled: dict[int, Tensor] = {}
        for indices, vectors in self.batches.run([len(row.ids) for row in rows], encode):
            pooled.update(zip(indices, vectors.split([len(rows[index].spans) for index in indices]), strict=True))
        return torch.cat([pooled[index] for index in range(len(rows))])

    def hidden(self, rows: list[Row]) -> Tensor:
        lengths = torch.tensor([len(row.ids) for row in rows], device=self.device)
        ids = torch.from_numpy(padded(rows, self.padding)).to(self.device)
        mask = torch.arange(ids.shape[1], device=self.device) < lengths[:, None]
        with devices.fast_kernels(self.device):
            return self.transformer(input_ids=ids, attention_mask=mask.long()).last_hidden_state.float()


def mean_pool(hidden: Tensor, rows: list[Row]) -> Tensor:
    """The mean vector of each span: from (rows, tokens, width) to (spans, width)."""
    most = max(len(row.spans) for row in rows)
    spans = torch.tensor([row.spans + [(0, 0)] * (most - len(row.spans)) for row in rows], device=hidden.device)
    places = torch.arange(hidden.shape[1], device=hidden.device)
    inside = ((places >= spans[..., :1]) & (places < spans[..., 1:])).to(hidden.dtype)
    sizes = inside.sum(-1)
    return (inside @ hidden)[sizes > 0] / sizes[sizes > 0][:, None]


def _keep_layers(transformer: Any, count: int) -> None:
    config, lists = transformer.config, (part for part in transformer.modules() if isinstance(part, nn.ModuleList))
    layers = next((found for found in lists if len(found) == config.num_hidden_layers), nn.ModuleList())
    if count > len(layers):
        raise UsageError(f"--layers {count}: the backbone has only {len(layers)} separate layers.")
    del layers[count:]
    config.num_hidden_layers = count


def _packer(tokenizer: Any, settings: NetworkSettings, row_tokens: int) -> Packer:
    opening = _given(tokenizer.cls_token_id, tokenizer.bos_token_id)[:1]
    separators = _given(tokenizer.sep_token_id, tokenizer.eos_token_id)
    if not separators:
        raise ModelError(f"The tokenizer of {settings.backbone.id} has no token to put between sentences.")
    tokeniser = Tokeniser(bare(tokenizer), [], separators[:1], min(settings.sentence_tokens, row_tokens - 2))
    return Packer(tokeniser, opening, row_tokens)


def _given(*ids: int | None) -> list[int]:
    return [token for token in ids if token is not None]


def most_positions(transformer: Any, wanted: int) -> int:
    return min(wanted, getattr(transformer.config, "max_position_embeddings", wanted) - position_offset(transformer))


def position_offset(transformer: nn.Module) -> int:
    """The index of the first position embedding. RoBERTa and similar models start after the padding index."""
    table = getattr(getattr(transformer, "embeddings", None), "position_embeddings", None)
    padding = getattr(table, "padding_idx", None)
    return 0 if padding is None else padding + 1


def _four_bit(device: torch.device) -> dict[str, Any]:
    if not lora.import_bitsandbytes():
        raise UsageError("QLoRA needs bitsandbytes. Install rrl-cli with its qlora extra.")
    quantization = BitsAndBytesConfig(
        load_in_4bit=True,
        bnb_4bit_quant_type="nf4",
        bnb_4bit_use_double_quant=True,
        bnb_4bit_compute_dtype=torch.bfloat16 if devices.uses_bf16(device) else torch.float32,
    )
    return {"quantization_config": quantization, "device_map": {"": device}}
