"""Running a folder of graphs.

Each call is one unpadded row on one core, and the cores share out the calls. No time goes on padding or on threads
that wait for each other, and nothing in a result depends on the neighbours or on the number of cores.
"""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from rrl_cli.concurrency import cores
from rrl_cli.errors import ModelError
from rrl_cli.nn.backend import Text
from rrl_cli.nn.tokens import Packer, Row, position_features, tidy

ENCODER, HEAD, SPACE = "encoder.onnx", "head.onnx", "space.onnx"
TOKENIZER, SPACE_TOKENIZER, PACKER = "tokenizer.json", "space-tokenizer.json", "packer.json"
CHARACTERS_PER_CORE = 40_000


class DamagedGraphs(ModelError):
    """They are missing, or cannot be loaded."""


class OnnxBackend:
    on_gpu = False

    def __init__(self, folder: Path) -> None:
        self._cores = cores()
        self.group_characters = CHARACTERS_PER_CORE * self._cores
        try:
            stored = json.loads((folder / PACKER).read_bytes())
            if stored.pop("space"):
                self._space_tokenizer = Tokenizer.from_file(str(folder / SPACE_TOKENIZER))
                self._space = _session(folder / SPACE)
            self.packer = Packer(Tokenizer.from_file(str(folder / TOKENIZER)), **stored)
            self._encoder, self._head = _session(folder / ENCODER), _session(folder / HEAD)
        except Exception as error:  # neither library has a narrower base for its errors
            raise DamagedGraphs(f"ONNX Runtime cannot load {folder}: {error}\nAdd --engine torch.") from error

    def read(self, texts: Sequence[Text]) -> tuple[np.ndarray, list[bool]]:
        tokenized = [text.tokens or self.packer.tokenize(text.sentences) for text in texts]
        rows = [row for tokens, _ in tokenized for row in self.packer.pack(tokens)]
        with ThreadPoolExecutor(self._cores) as pool:
            vectors = np.concatenate(list(pool.map(self._pooled, rows)))
            documents = np.split(vectors, list(accumulate(len(text.sentences) for text in texts))[:-1])
            logits = np.concatenate(list(pool.map(self._logits, documents)))
        return logits, [cut for _, truncated in tokenized for cut in truncated]

    def cosines(self, sentences: Sequence[str]) -> np.ndarray:
        rows = [found.ids for found in self._space_tokenizer.encode_batch_fast(tidy(sentences))]
        with ThreadPoolExecutor(self._cores) as pool:
            return np.stack(list(pool.map(lambda ids: _run(self._space, ids), rows)))

    def _pooled(self, row: Row) -> np.ndarray:
        hidden = _run(self._encoder, row.ids)
        return np.stack([hidden[start:end].mean(0) for start, end in row.spans])

    def _logits(self, vectors: np.ndarray) -> np.ndarray:
        positions = position_features(np.arange(len(vectors)), len(vectors))
        return self._head.run(None, {"vectors": vectors, "positions": positions})[0]


def _run(session: Any, ids: list[int]) -> np.ndarray:
    return session.run(None, {"ids": np.array([ids], np.int64)})[0][0]


def _session(path: Path) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it reports to its maker otherwise, and reads this on import
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every length of row
    options.add_session_config_entry("session.x64quantprecision", "1")  # or int8 sums overflow on CPUs without VNNI
    options.log_severity_level = 4
    disabled = ["SkipLayerNormFusion"]  # the fused kernel is slower than its parts
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"], disabled_optimizers=disabled)
