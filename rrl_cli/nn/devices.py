"""Where a network runs, and at what precision."""

from __future__ import annotations

import torch

from rrl_cli.errors import UsageError
from rrl_cli.settings import Device


def choose(wanted: Device) -> torch.device:
    present = {Device.cuda: torch.cuda.is_available(), Device.mps: torch.backends.mps.is_available(), Device.cpu: True}
    if wanted is Device.auto:
        return torch.device(next(device.value for device, found in present.items() if found))
    if not present[wanted]:
        raise UsageError(f"--device {wanted}: torch {torch.__version__} finds no such GPU here. Use --device cpu.")
    return torch.device(wanted.value)


def uses_bf16(device: torch.device) -> bool:
    return device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)


def autocast(device: torch.device) -> torch.autocast:
    return torch.autocast("cuda", torch.bfloat16) if uses_bf16(device) else torch.autocast("cpu", enabled=False)
