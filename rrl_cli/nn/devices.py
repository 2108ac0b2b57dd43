"""Where a network runs, and at what precision."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

import torch
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel

from rrl_cli.batching import by_length
from rrl_cli.errors import ModelError, UsageError
from rrl_cli.settings import Device

# Tokens in one call of a transformer, and how many of them may be padding.
CPU_BATCH = 2048, 96
GPU_BATCH = 32_768, 8192
ATTENTION = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


def choose(wanted: Device) -> torch.device:
    present = {Device.cuda: torch.cuda.is_available(), Device.mps: torch.backends.mps.is_available(), Device.cpu: True}
    if wanted is Device.auto:
        return torch.device(next(device.value for device, found in present.items() if found))
    if not present[wanted]:
        raise UsageError(f"--device {wanted}: torch {torch.__version__} finds no such GPU here. Use --device cpu.")
    return torch.device(wanted.value)


def training_bytes(device: torch.device) -> int:
    """How much memory a training step may fill before it trades time for it."""
    return torch.cuda.get_device_properties(device).total_memory // 2 if device.type == "cuda" else 3 << 30


def uses_bf16(device: torch.device) -> bool:
    return device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)


@contextmanager
def fast_kernels(device: torch.device) -> Iterator[None]:
    """bf16 where the device has it, and not cuDNN's attention, which builds a plan for every new shape of batch."""
    with sdpa_kernel(ATTENTION), torch.autocast("cuda", torch.bfloat16) if uses_bf16(device) else nullcontext():
        yield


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
            except torch.OutOfMemoryError as error:
                if len(batch) == 1:
                    raise ModelError("The GPU is out of memory even for one row. Use --device cpu.") from error
                self.tokens = len(batch) * lengths[batch[0]] // 2
                left = [index for indices in (batch, *waiting) for index in indices]
                smaller = by_length([lengths[index] for index in left], self.tokens, self._slack)
                waiting = [[left[place] for place in places] for places in smaller][::-1]
