"""A network's trained weights as plain arrays."""

from __future__ import annotations

import numpy as np
import torch
from torch import nn

from rrl_cli.core.errors import ModelError
from rrl_cli.model import words
from rrl_cli.model.contents import Weights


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
    if misfits := wanted ^ {(name, value.shape) for name, value in weights.items() if name != words.WEIGHT}:
        raise ModelError(f"The weights do not fit the network that model.json describes, as at {min(misfits)[0]}.")
    with torch.no_grad():
        for name, parameter in parameters.items():
            parameter.copy_(torch.tensor(weights[name]))
