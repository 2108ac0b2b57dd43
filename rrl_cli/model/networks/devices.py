"""Where a network runs, and at what precision."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache

import numpy as np
import torch
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel

from rrl_cli.core.batching import by_length
from rrl_cli.core.errors import ModelError, UsageError, first_line, warn
from rrl_cli.core.gpus import has_amd_driver, has_nvidia_driver
from rrl_cli.core.settings import Device

# Tokens in one call of a transformer, and how many of them may be padding.
CPU_BATCH = 2048, 96
GPU_BATCH = 32_768, 8192
ATTENTION = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]
NO_MEMORY = "The GPU is out of memory {}. Free some, or use --device cpu."
ARCHITECTURE = re.compile(r"(sm|compute)_(\d+)(\d)[a-z]?")


def choose(wanted: Device) -> torch.device:
    if wanted is Device.auto:
        return _best()
    if wanted is Device.cuda and (fault := _cuda_fault()):
        raise UsageError(f"--device cuda: {fault}. Install a torch build for it, or use --device cpu.")
    if not (wanted is Device.cpu or torch.get_device_module(wanted.value).is_available()):
        raise UsageError(f"--device {wanted}: torch {torch.__version__} finds no such GPU here. Use --device cpu.")
    return torch.device(wanted.value)


@cache
def _best() -> torch.device:
    if fault := _cuda_fault():
        warn(f"Using the CPU, since {fault}. Install a torch build for it.")
        return torch.device("cpu")
    if has_amd_driver() and not (torch.version.hip or torch.cuda.is_available()):
        warn(f"Using the CPU, since torch {torch.__version__} is built without ROCm, which an AMD GPU needs.")
    return torch.device("cuda" if torch.cuda.is_available() else "mps" if torch.mps.is_available() else "cpu")


@cache
def _cuda_fault() -> str | None:
    """Why torch cannot drive the NVIDIA card that is there. `is_available` is true even for one that it has dropped."""
    with warnings.catch_warnings(record=True) as said:  # torch's own run to many lines
        warnings.simplefilter("always")
        if not torch.cuda.is_available():
            if has_nvidia_driver() and not torch.backends.cuda.is_built():
                return f"torch {torch.__version__} is built without CUDA, though there is an NVIDIA driver"
            reason = said and first_line(Warning(said[0].message)).partition(". ")[0]
            return f"torch {torch.__version__} cannot start the GPU ({reason})" if reason else None
        card, name = torch.cuda.get_device_capability(), torch.cuda.get_device_name()
    built = [found for found in map(ARCHITECTURE.fullmatch, torch.cuda.get_arch_list()) if found]  # none for AMD
    # Machine code (sm) runs on later cards of the same major version, and PTX (compute) on any later card.
    if built and not any((int(b[2]), int(b[3])) <= card and (b[1] == "compute" or int(b[2]) == card[0]) for b in built):
        return f"torch {torch.__version__} has no kernels for the {name} (compute capability {card[0]}.{card[1]})"
    return None


def has_flash(device: torch.device) -> bool:
    """Whether variable-length flash attention runs there: on Ampere or later, in a torch that was built with it."""
    if device.type != "cuda" or torch.version.hip:
        return False
    return torch.cuda.get_device_capability(device) >= (8, 0) and torch.backends.cuda.is_flash_attention_available()


def cpu_has_bf16() -> bool:
    """Whether the CPU has bf16 instructions. Others imitate bf16, more slowly than they run fp32."""
    abilities = torch.cpu.get_capabilities()
    return any(abilities.get(name) for name in ("avx512_bf16", "amx_bf16", "bf16"))


def training_bytes(device: torch.device) -> int:
    """How much memory a training step may use before it recomputes activations to save some."""
    return torch.cuda.get_device_properties(device).total_memory // 2 if device.type == "cuda" else 3 << 30


def uses_bf16(device: torch.device) -> bool:
    return device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)


@contextmanager
def fast_kernels(device: torch.device) -> Iterator[None]:
    """bf16 where the device has it, and not cuDNN's attention, which builds a plan for every new shape of batch."""
    with sdpa_kernel(ATTENTION), torch.autocast("cuda", torch.bfloat16) if uses_bf16(device) else nullcontext():
        yield


def upload(array: np.ndarray, device: torch.device) -> Tensor:
    """Copies an array to the device. For CUDA it goes through page-locked memory, so that this thread need not wait."""
    tensor = torch.from_numpy(array)
    return tensor.pin_memory().to(device, non_blocking=True) if device.type == "cuda" else tensor.to(device)


def is_out_of_memory(error: Exception) -> bool:
    return isinstance(error, torch.OutOfMemoryError) or "MPS backend out of memory" in str(error)


@contextmanager
def needing_memory(purpose: str) -> Iterator[None]:
    """Turns a lack of memory on the device into an error for the user."""
    try:
        yield
    except RuntimeError as error:
        if is_out_of_memory(error):
            raise ModelError(NO_MEMORY.format(purpose)) from error
        raise


class Batches:
    """Cuts work into batches of like lengths. When the device runs out of memory, it halves them for good."""

    def __init__(self, device: torch.device) -> None:
        self.tokens, self._slack = CPU_BATCH if device.type == "cpu" else GPU_BATCH

    def run(self, lengths: list[int], work: Callable[[list[int]], Tensor]) -> Iterator[tuple[list[int], Tensor]]:
        """Each batch's indices, and what `work` makes of them."""
        waiting = list(by_length(lengths, self.tokens, self._slack))[::-1]
        while waiting:
            batch = waiting.pop()
            try:
                yield batch, work(batch)
            except RuntimeError as error:
                if not is_out_of_memory(error):
                    raise
                if len(batch) == 1:
                    raise ModelError(NO_MEMORY.format("even for one row")) from error
                self.tokens = len(batch) * lengths[batch[0]] // 2
                left = [index for indices in (batch, *waiting) for index in indices]
                smaller = by_length([lengths[index] for index in left], self.tokens, self._slack)
                waiting = [[left[place] for place in places] for places in smaller][::-1]
