"""Running an LSTM over stretches of different lengths, in the way that each device does well."""

from __future__ import annotations

import threading

import numpy as np
import torch
from torch import Tensor, nn

from rrl_cli.model.tokens import ranges

CUDNN_STEPS = 65_535  # it refuses a longer sequence
_switching = threading.Lock()  # cuDNN is turned off for the whole process


def read_in_order(lstm: nn.Module, vectors: Tensor, counts: list[int]) -> Tensor:
    """Runs an LSTM over consecutive stretches of `vectors`, each on its own."""
    lengths = np.array(counts)
    if lengths.max() > CUDNN_STEPS:
        with _switching, torch.backends.cudnn.flags(enabled=False):
            return _by_length(lstm, vectors, lengths)
    return (_packed if vectors.device.type == "cuda" else _by_length)(lstm, vectors, lengths)


def _packed(lstm: nn.Module, vectors: Tensor, lengths: np.ndarray) -> Tensor:
    """Packed by hand, since `pack_sequence` first pads every stretch to the longest."""
    steps = ranges(0, lengths)
    order = torch.from_numpy(np.lexsort((np.repeat(-lengths, lengths), steps))).to(vectors.device)
    packed = nn.utils.rnn.PackedSequence(vectors[order], torch.from_numpy(np.bincount(steps)))
    return lstm(packed)[0].data[order.argsort()]


def _by_length(lstm: nn.Module, vectors: Tensor, lengths: np.ndarray) -> Tensor:
    """A call for the stretches of each length. Only CUDA has a kernel for packed sequences."""
    order = torch.from_numpy(np.repeat(lengths, lengths).argsort(kind="stable")).to(vectors.device)
    sizes, counts = np.unique(lengths, return_counts=True)
    groups = zip(vectors.index_select(0, order).split((sizes * counts).tolist()), counts.tolist(), strict=True)
    read = [lstm(group.unflatten(0, (count, -1)))[0].flatten(0, 1) for group, count in groups]
    return torch.cat(read).index_select(0, order.argsort())
