"""Document mode on an NVIDIA GPU from Ampere on: unpadded, with all results on the device until decided.

Each calling thread has a CUDA stream of its own. So while one thread copies a batch in, or waits to copy decisions
out, the kernels of the other keep the GPU busy.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from rrl_cli.core.errors import ModelError, first_line, warn
from rrl_cli.engines.engine import Engine
from rrl_cli.engines.plain import TorchEngine
from rrl_cli.model.batch import Batch
from rrl_cli.model.networks import devices
from rrl_cli.model.tokens import Sequences, edges_of, ranges

CALL_TOKENS, LIGHT_CALL_TOKENS, CALL_SENTENCES = 65_536, 524_288, 65_536
# Sentences times weights. It is half a million sentences for ModernBERT-base, and five million for MiniLM.
WORTH_COMPILING = 500_000 * 110_000_000
# The cosine between two ways of computing the same numbers. Rounding leaves 1.0000, and half the attention window .986.
LEAST_LIKENESS = 0.998

Pooling = Callable[[Sequences, np.ndarray, np.ndarray], Tensor]
"""From rows, and the starts and lengths of spans in them, to a vector for each span."""


class CudaEngine(Engine):
    arrays, overlaps = torch, True

    def __init__(self, source: TorchEngine) -> None:
        encoder = source.encoder
        self.batcher, self.has_space = source.batcher_without_text(), source.has_space
        self._device, self._head, self._streams = encoder.device, source.network.head, threading.local()
        self._head_calls = _Calls(CALL_SENTENCES, "even for one document")
        self._transformer = None if source.blueprint.network.light else _Transformer(encoder.transformer, self._device)
        if self._transformer:
            self._encode = _in_calls(self._transformer, CALL_TOKENS)
        else:
            self._encode = _in_calls(lambda rows, *spans: encoder.pooled(rows.ids, *spans), LIGHT_CALL_TOKENS)
        if self.has_space:
            self._space = _in_calls(_Transformer(source.space.transformer, self._device), CALL_TOKENS)
            self._labels = torch.tensor(source.space.label_vectors.T, device=self._device)
        torch.get_device_module(self._device).synchronize()  # other streams are about to read these weights

    @contextmanager
    def session(self) -> Iterator[None]:
        module = torch.get_device_module(self._device)
        if not hasattr(self._streams, "own"):
            self._streams.own = module.Stream()
        with module.stream(self._streams.own), torch.no_grad(), devices.needing_memory("for a batch"):
            yield

    def logits(self, batch: Batch) -> Tensor:
        vectors, features = self.vectors(batch), devices.upload(batch.head_features(), self._device)

        def read(edges: np.ndarray) -> Tensor:
            own = slice(edges[0], edges[-1])
            return self._head(vectors[own], features[own], np.diff(edges).tolist())

        return self._head_calls.run(batch.documents, read)

    def vectors(self, batch: Batch) -> Tensor:
        return self._encode(batch.rows, batch.starts, batch.lengths)

    def cosines(self, batch: Batch, wanted: np.ndarray) -> Tensor:
        assert batch.space_tokens is not None
        rows = batch.space_tokens.take(wanted)
        return functional.normalize(self._space(rows, rows.edges[:-1], rows.lengths)) @ self._labels

    def to_host(self, array: Tensor) -> np.ndarray:
        return array.cpu().numpy()

    def expect(self, sentences: int) -> None:
        if self._transformer:
            self._transformer.expect(sentences)


def check_alike(ours: Tensor, theirs: Tensor) -> None:
    likeness = float(functional.cosine_similarity(ours.float(), theirs.float()).mean())
    if not likeness >= LEAST_LIKENESS:
        raise ArithmeticError(f"its results differ, with a cosine of {likeness:.3f}")


class _Calls:
    """Does work in as few calls as fit. After running out of memory, all later calls are half the size."""

    def __init__(self, size: int, smallest: str) -> None:
        self._size, self._smallest = size, smallest

    def run(self, edges: np.ndarray, work: Callable[[np.ndarray], Tensor]) -> Tensor:
        """`edges` has the start of each piece that cannot be divided, and then the end. `work` gets stretches of it."""
        done, first = [], 0
        while first < len(edges) - 1:
            last = max(first + 1, int(np.searchsorted(edges, edges[first] + self._size, "right")) - 1)
            try:
                done.append(work(edges[first : last + 1]))
                first = last
            except torch.OutOfMemoryError as error:
                if last == first + 1:
                    raise ModelError(devices.NO_MEMORY.format(self._smallest)) from error
                self._size = int(edges[last] - edges[first]) // 2
        return torch.cat(done)


def _in_calls(pooling: Pooling, tokens: int) -> Pooling:
    calls = _Calls(tokens, "even for one row")

    def pool(ids: np.ndarray, starts: np.ndarray, lengths: np.ndarray, edges: np.ndarray) -> Tensor:
        begin, end = edges[0], edges[-1]
        spans = slice(*np.searchsorted(starts, [begin, end]))
        return pooling(Sequences(ids[begin:end], edges - begin), starts[spans] - begin, lengths[spans])

    return lambda rows, starts, lengths: calls.run(rows.edges, partial(pool, rows.ids, starts, lengths))


class _Transformer:
    """Runs a transformer over rows in bf16, and gives the mean vector of each span."""

    def __init__(self, transformer: Any, device: torch.device) -> None:
        from rrl_cli.model.networks import unpadded

        self._transformer, self._device, self._unpadded = transformer, device, unpadded
        self._encode = unpadded.encoder(transformer)
        self._weights = sum(value.numel() for name, value in transformer.named_parameters() if "embeddings" not in name)
        self._should_compile = self._tried_compiling = False
        self._launching = threading.Lock()  # held while kernels are queued, not while they run

    def expect(self, sentences: int) -> None:
        self._should_compile = sentences * self._weights >= WORTH_COMPILING

    def __call__(self, rows: Sequences, starts: np.ndarray, lengths: np.ndarray) -> Tensor:
        by_token = rows.ids, ranges(0, rows.lengths, np.int32), ranges(starts, lengths, np.int32)
        columns = (column.astype(np.int32, copy=False) for column in (*by_token, rows.edges, edges_of(lengths)[:-1]))
        ids, positions, places, edges, offsets = (devices.upload(column, self._device) for column in columns)
        stream = self._unpadded.Stream(ids, positions, edges, int(rows.lengths.max()))
        with self._launching:
            if self._should_compile and not self._tried_compiling:
                self._compile(stream)
            hidden = self._encode(stream)
        return functional.embedding_bag(places, hidden.float(), offsets, mode="mean")

    def _compile(self, stream: Any) -> None:
        try:
            compiled = self._unpadded.encoder(self._transformer, compiled=True)
            check_alike(compiled(stream), self._encode(stream))
        except Exception as error:  # it needs Triton and a C compiler
            if "out of memory" in str(error) or devices.is_out_of_memory(error):  # the compiler wraps torch's own error
                raise torch.OutOfMemoryError from error  # the next call is smaller, and tries again
            warn(f"torch.compile does not work here ({first_line(error)}), so the run goes on without it.")
        else:
            self._encode = compiled
        self._tried_compiling = True
