"""Document mode on an NVIDIA GPU from Ampere on: unpadded, in bf16, with all results on the device until decided.

Each calling thread has a CUDA stream of its own. So while one thread copies a batch in, or waits to copy decisions
out, the kernels of the other keep the GPU busy.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from rrl_cli.core.errors import ModelError, first_line, warn
from rrl_cli.engines.engine import Engine
from rrl_cli.engines.plain import TorchEngine
from rrl_cli.engines.probe import PROBE
from rrl_cli.model.batch import Batch
from rrl_cli.model.networks import devices, unpadded
from rrl_cli.model.tokens import Sequences, edges_of, ranges

CALL_TOKENS = 65_536
# Sentences times weights. It is half a million sentences for ModernBERT-base, and five million for MiniLM.
WORTH_COMPILING = 500_000 * 110_000_000
LEAST_LIKENESS = 0.99  # the cosine between two ways of computing the same numbers, which differ only by rounding


class CudaEngine(Engine):
    arrays, overlaps = torch, True

    def __init__(self, source: TorchEngine) -> None:
        network = source.network
        self.batcher, self.has_space = source.batcher_without_text(), source.has_space
        self._device, self._head, self._streams = network.device, network.head, threading.local()
        self._encoder = _Pooler(network.encoder.transformer, self._device)
        if self.has_space:
            self._space = _Pooler(source.space.transformer, self._device)
            self._labels = torch.tensor(source.space.label_vectors.T, device=self._device)
        torch.get_device_module(self._device).synchronize()  # other streams are about to read these weights

    @contextmanager
    def session(self) -> Iterator[None]:
        module = torch.get_device_module(self._device)
        if not hasattr(self._streams, "own"):
            self._streams.own = module.Stream()
        with module.stream(self._streams.own), torch.no_grad():
            yield

    def logits(self, batch: Batch) -> Tensor:
        positions = _upload(batch.positions(), self._device)
        return self._head(self.vectors(batch), positions, batch.counts.tolist())

    def vectors(self, batch: Batch) -> Tensor:
        return self._encoder(batch.rows, batch.starts, batch.lengths)

    def cosines(self, batch: Batch, wanted: np.ndarray) -> Tensor:
        assert batch.space_tokens is not None
        rows = batch.space_tokens.take(wanted)
        return functional.normalize(self._space(rows, rows.edges[:-1], rows.lengths)) @ self._labels

    def to_host(self, array: Tensor) -> np.ndarray:
        return array.cpu().numpy()

    def expect(self, sentences: int) -> None:
        self._encoder.expect(sentences)


def verified(source: TorchEngine) -> Engine:
    """The CUDA engine if it gives the padded path's results on this card, and otherwise `source`, with a warning."""
    try:
        engine, documents = CudaEngine(source), [PROBE, PROBE[:3]]
        for ours, theirs in zip(_results(engine, documents), _results(source, documents), strict=True):
            _check_alike(torch.from_numpy(ours), torch.from_numpy(theirs))
    except Exception as error:  # a kernel that is missing or refuses the card raises whatever its library likes
        warn(f"Unpadded attention does not work here ({first_line(error)}), so the GPU runs the slower padded path.")
        return source
    return engine


class _Pooler:
    """Runs one transformer over rows of tokens, and returns the mean vector of each given span."""

    def __init__(self, transformer: Any, device: torch.device) -> None:
        self._transformer, self._device = transformer, device
        self._encode = unpadded.encoder(transformer)
        self._weights = sum(value.numel() for name, value in transformer.named_parameters() if "embeddings" not in name)
        self._call_tokens, self._should_compile, self._tried_compiling = CALL_TOKENS, False, False
        self._launching = threading.Lock()  # held while kernels are queued, not while they run

    def expect(self, sentences: int) -> None:
        self._should_compile = sentences * self._weights >= WORTH_COMPILING

    def __call__(self, rows: Sequences, starts: np.ndarray, lengths: np.ndarray) -> Tensor:
        """Encodes the rows in as few calls as fit. After running out of memory, all later calls are half the size."""
        pooled, first = [], 0
        while first < len(rows):
            last = max(first + 1, int(np.searchsorted(rows.edges, rows.edges[first] + self._call_tokens, "right")) - 1)
            begin, end = rows.edges[first], rows.edges[last]
            spans = slice(np.searchsorted(starts, begin), None if last == len(rows) else np.searchsorted(starts, end))
            try:
                part = Sequences(rows.ids[begin:end], rows.edges[first : last + 1] - begin)
                pooled.append(self._pool(part, starts[spans] - begin, lengths[spans]))
                first = last
            except torch.OutOfMemoryError as error:
                if last == first + 1:
                    raise ModelError(devices.NO_MEMORY) from error
                self._call_tokens = int(end - begin) // 2
        return torch.cat(pooled)

    def _pool(self, rows: Sequences, starts: np.ndarray, lengths: np.ndarray) -> Tensor:
        by_token = rows.ids, ranges(0, rows.lengths, np.int32), ranges(starts, lengths, np.int32)
        columns = (column.astype(np.int32, copy=False) for column in (*by_token, rows.edges, edges_of(lengths)[:-1]))
        ids, positions, places, edges, offsets = (_upload(column, self._device) for column in columns)
        stream = unpadded.Stream(ids, positions, edges, int(rows.lengths.max()))
        with self._launching:
            if self._should_compile and not self._tried_compiling:
                self._compile(stream)
            hidden = self._encode(stream)
        return functional.embedding_bag(places, hidden.float(), offsets, mode="mean")

    def _compile(self, stream: unpadded.Stream) -> None:
        self._tried_compiling = True
        try:
            compiled = unpadded.encoder(self._transformer, compiled=True)
            _check_alike(compiled(stream), self._encode(stream))
        except Exception as error:  # it needs Triton and a C compiler
            warn(f"torch.compile does not work here ({first_line(error)}), so the run goes on without it.")
        else:
            self._encode = compiled


def _upload(array: np.ndarray, device: torch.device) -> Tensor:
    """Copies an array to the device through page-locked memory, so that this thread need not wait for it."""
    tensor = torch.from_numpy(array)
    return (tensor.pin_memory() if device.type == "cuda" else tensor).to(device, non_blocking=True)


def _results(engine: Engine, documents: list[list[str]]) -> list[np.ndarray]:
    batch = engine.batcher(documents)
    with engine.session():
        cosines = [engine.cosines(batch, np.arange(len(batch)))] if engine.has_space else []
        return [engine.to_host(array) for array in (engine.logits(batch), *cosines)]


def _check_alike(ours: Tensor, theirs: Tensor) -> None:
    likeness = float(functional.cosine_similarity(ours.float(), theirs.float()).mean())
    if not likeness >= LEAST_LIKENESS:
        raise ArithmeticError(f"its results differ, with a cosine of {likeness:.3f}")
