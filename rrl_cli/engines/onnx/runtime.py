"""Running a folder of graphs.

Each call is one unpadded row on one core, and the cores share out the calls. No time goes on padding or on threads
that wait for each other, and nothing in a result depends on the neighbours or on the number of cores.
"""

from __future__ import annotations

import json
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from rrl_cli.core.concurrency import cores
from rrl_cli.core.errors import ModelError, first_line
from rrl_cli.engines.engine import Engine
from rrl_cli.model.batch import Batch, Batcher
from rrl_cli.model.packing import Packer
from rrl_cli.model.tokens import Tokeniser

ENCODER, HEAD, SPACE = "encoder.onnx", "head.onnx", "space.onnx"
TOKENIZER, SPACE_TOKENIZER, BATCHER = "tokenizer.json", "space-tokenizer.json", "batcher.json"


class OnnxEngine(Engine):
    def __init__(self, folder: Path) -> None:
        self._cores = cores()
        try:
            self.batcher = _read_batcher(folder)
            self.has_space = self.batcher.space is not None
            self._encoder, self._head = open_session(folder / ENCODER), open_session(folder / HEAD)
            self._space = open_session(folder / SPACE) if self.has_space else None
        except Exception as error:  # neither library has a narrower base for its errors
            raise ModelError(f"ONNX Runtime cannot load {folder}: {first_line(error)}\nAdd --engine torch.") from error

    def logits(self, batch: Batch) -> np.ndarray:
        documents = [np.split(array, batch.documents[1:-1]) for array in (self.vectors(batch), batch.positions())]
        with ThreadPoolExecutor(self._cores) as pool:
            return np.concatenate(list(pool.map(self._read_in_order, *documents)))

    def vectors(self, batch: Batch) -> np.ndarray:
        longest_first = np.argsort(-batch.rows.lengths, kind="stable")  # so that the cores finish together
        with ThreadPoolExecutor(self._cores) as pool:
            pooled = dict(zip(longest_first, pool.map(partial(self._pooled, batch), longest_first), strict=True))
        return np.concatenate([pooled[row] for row in range(len(batch.rows))])

    def cosines(self, batch: Batch, wanted: np.ndarray) -> np.ndarray:
        tokens = batch.space_tokens
        assert tokens is not None
        with ThreadPoolExecutor(self._cores) as pool:
            return np.stack(list(pool.map(lambda index: _run(self._space, tokens[index]), wanted)))

    def _pooled(self, batch: Batch, row: int) -> np.ndarray:
        hidden, begin = _run(self._encoder, batch.rows[row]), batch.rows.edges[row]
        own = slice(*np.searchsorted(batch.starts, batch.rows.edges[row : row + 2]))
        spans = zip(batch.starts[own] - begin, batch.lengths[own], strict=True)
        return np.stack([hidden[start : start + length].mean(0) for start, length in spans])

    def _read_in_order(self, vectors: np.ndarray, positions: np.ndarray) -> np.ndarray:
        return self._head.run(None, {"vectors": vectors, "positions": positions})[0]


def write_batcher(batcher: Batcher, folder: Path) -> None:
    stored: dict[str, Any] = {"opening": batcher.packer.opening, "row_tokens": batcher.packer.row_tokens}
    for name, tokeniser in ((TOKENIZER, batcher.packer.tokeniser), (SPACE_TOKENIZER, batcher.space)):
        if tokeniser:
            (folder / name).write_bytes(tokeniser.tokenizer.to_str().encode())
            stored[name] = tokeniser.opening, tokeniser.closing, tokeniser.most
    (folder / BATCHER).write_text(json.dumps(stored))


def _read_batcher(folder: Path) -> Batcher:
    stored = json.loads((folder / BATCHER).read_bytes())

    def tokeniser(name: str) -> Tokeniser:
        return Tokeniser(Tokenizer.from_buffer((folder / name).read_bytes()), *stored[name])

    packer = Packer(tokeniser(TOKENIZER), stored["opening"], stored["row_tokens"])
    return Batcher(packer, tokeniser(SPACE_TOKENIZER) if SPACE_TOKENIZER in stored else None)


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
