"""LoRA adapters, and trained weights as plain arrays."""

from __future__ import annotations

import logging
from importlib.util import find_spec

import numpy as np
import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from torch import nn

from rrl_cli.core.errors import ModelError
from rrl_cli.core.importing import import_without

Weights = dict[str, np.ndarray]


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


def trainable(model: nn.Module) -> dict[str, nn.Parameter]:
    """The parameters that a model folder holds, without peft's name for the adapter."""
    return {name.replace(".default.", "."): value for name, value in model.named_parameters() if value.requires_grad}


def export(model: nn.Module) -> Weights:
    return {name: value.detach().float().cpu().numpy().copy() for name, value in trainable(model).items()}


def halved(weights: Weights) -> Weights:
    """The weights in 16 bits, as a model folder stores them."""
    return {name: value.astype(np.float16) for name, value in weights.items()}


def restore(model: nn.Module, weights: Weights) -> None:
    parameters = trainable(model)
    wanted = {(name, tuple(value.shape)) for name, value in parameters.items()}
    if misfits := wanted ^ {(name, value.shape) for name, value in weights.items()}:
        raise ModelError(f"The weights do not fit the network that model.json describes, as at {min(misfits)[0]}.")
    with torch.no_grad():
        for name, parameter in parameters.items():
            parameter.copy_(torch.tensor(weights[name]))
