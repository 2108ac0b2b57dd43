"""Running a folder of graphs.

Each call is one unpadded row on one core, and the cores share out the calls. No time goes on padding or on threads
that wait for each other, and nothing in a result depends on the neighbours or on the number of cores.
"""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from rrl_cli.core.concurrency import cores
from rrl_cli.core.errors import ModelError, first_line
from rrl_cli.engines.engine import Engine
from rrl_cli.model.batch import Batch, Batcher
from rrl_cli.model.packing import Packer
from rrl_cli.model.tokens import Tokeniser
from rrl_cli.model.words import REACH, Words, light_inputs

ENCODER, HEAD, SPACE, BATCHER = "encoder.onnx", "head.onnx", "space.onnx", "batcher.json"


class OnnxEngine(Engine):
    """It pickles as the name of its folder."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._cores = folder, cores()
        try:
            self.batcher = _read_batcher(folder)
            self.has_space = self.batcher.space is not None
            self._encoder, self._head = open_session(folder / ENCODER), open_session(folder / HEAD)
            self._space = open_session(folder / SPACE) if self.has_space else None
        except Exception as error:  # neither library has a narrower base for its errors
            raise ModelError(f"ONNX Runtime cannot load {folder}: {first_line(error)}\nAdd --engine torch.") from error
        self._light = isinstance(self.batcher.packer.tokeniser.tokenizer, Words)
        self.copies = self._light and not self.has_space

    def __reduce__(self) -> tuple[type, tuple[Path]]:
        return OnnxEngine, (self._folder,)

    def logits(self, batch: Batch) -> np.ndarray:
        documents = [np.split(array, batch.documents[1:-1]) for array in (self.vectors(batch), batch.head_features())]
        return np.concatenate(self._map(self._read_in_order, *documents))

    def vectors(self, batch: Batch) -> np.ndarray:
        rows, firsts = batch.rows, np.searchsorted(batch.starts, batch.rows.edges)
        starts = batch.starts - np.repeat(rows.edges[:-1], np.diff(firsts))
        spans = np.split(np.stack([starts, starts + batch.lengths]), firsts[1:-1], axis=1)
        pooled = (
            partial(self._pooled_light, *light_inputs(rows.ids)) if self._light else partial(self._pooled, rows.ids)
        )
        order = np.argsort(-rows.lengths, kind="stable").tolist()  # longest first, so that the cores finish together
        done = self._map(lambda row: pooled(rows.edges[row], rows.edges[row + 1], spans[row]), order)
        return np.concatenate([done[place] for place in np.argsort(order)])

    def cosines(self, batch: Batch, wanted: np.ndarray) -> np.ndarray:
        tokens = batch.space_tokens
        assert tokens is not None
        return np.stack(self._map(lambda index: _run(self._space, tokens[index]), wanted))

    def _map(self, work: Callable[..., np.ndarray], *arguments: Iterable[Any]) -> list[np.ndarray]:
        if self._cores == 1:
            return list(map(work, *arguments))
        with ThreadPoolExecutor(self._cores) as pool:
            return list(pool.map(work, *arguments))

    def _pooled(self, ids: np.ndarray, begin: int, end: int, spans: np.ndarray) -> np.ndarray:
        hidden = _run(self._encoder, ids[begin:end])
        return np.stack([hidden[start:stop].mean(0) for start, stop in spans.T])

    def _pooled_light(self, words: np.ndarray, marks: np.ndarray, begin: int, end: int, spans: np.ndarray) -> Any:
        row, (starts, ends) = slice(begin, end + REACH), spans[..., None] - REACH
        return self._encoder.run(None, {"words": words[row], "marks": marks[row], "starts": starts, "ends": ends})[0]

    def _read_in_order(self, vectors: np.ndarray, features: np.ndarray) -> np.ndarray:
        return self._head.run(None, {"vectors": vectors, "features": features})[0]


def write_batcher(batcher: Batcher, folder: Path) -> None:
    def stored(tokeniser: Tokeniser) -> list[Any]:
        source = tokeniser.tokenizer
        words = source.words if isinstance(source, Words) else source.to_str()
        return [words, tokeniser.opening, tokeniser.closing, tokeniser.most, tokeniser.tail]

    packer, space = batcher.packer, batcher.space and stored(batcher.space)
    parts = stored(packer.tokeniser), packer.opening, packer.row_tokens, batcher.features, space
    (folder / BATCHER).write_text(json.dumps(parts))


def _read_batcher(folder: Path) -> Batcher:
    def tokeniser(words: list[str] | str, *settings: Any) -> Tokeniser:
        if isinstance(words, list):
            return Tokeniser(Words(words), *settings)
        from tokenizers import Tokenizer

        return Tokeniser(Tokenizer.from_str(words), *settings)

    own, opening, row_tokens, features, space = json.loads((folder / BATCHER).read_bytes())
    return Batcher(Packer(tokeniser(*own), opening, row_tokens), tuple(features), space and tokeniser(*space))


def open_session(path: Path) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it reports to its maker otherwise, and reads this on import
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every length of row
    options.log_severity_level = 4
    disabled = ["SkipLayerNormFusion"]  # the fused kernel is slower than its parts
    name = os.fsencode(path).decode(errors="surrogateescape")  # it takes UTF-8, whatever the locale
    return onnxruntime.InferenceSession(name, options, ["CPUExecutionProvider"], disabled_optimizers=disabled)


def _run(session: Any, ids: np.ndarray) -> np.ndarray:
    return session.run(None, {"ids": ids.astype(np.int64)[None]})[0][0]
