"""LoRA adapters."""

from __future__ import annotations

import logging
from importlib.util import find_spec

from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from torch import nn

from rrl_cli.core.importing import import_without


def import_bitsandbytes() -> bool:
    """Whether it is installed. Left to itself, on some CPUs it asks the hub for compiled code as it is imported."""
    if found := find_spec("bitsandbytes") is not None:
        logging.getLogger("bitsandbytes").setLevel(logging.ERROR)
        import_without("bitsandbytes", "kernels")
    return found


def adapt(model: nn.Module, rank: int, alpha: int, dropout: float = 0.0) -> None:
    """Freeze a transformer, and give each of its linear layers an adapter."""
    import_bitsandbytes()  # or peft would
    if getattr(model, "pooler", None) is not None:
        model.pooler = None  # type: ignore[assignment]
    for name, module in model.named_modules():
        if name.endswith("attention.self.dropout") and isinstance(module, nn.Dropout):
            module.p = 0.0  # attention dropout rules out the fused kernel on a CPU
    inject_adapter_in_model(
        LoraConfig(r=rank, lora_alpha=alpha, lora_dropout=dropout, target_modules="all-linear"), model
    )


def merge(model: nn.Module) -> None:
    """Fold the adapters into the layers that they adapt, which is faster but cannot be trained."""
    for module in model.modules():
        if isinstance(module, LoraLayer):
            module.merge()
