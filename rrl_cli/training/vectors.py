"""Sentence vectors, kept on disk so that a document passes through an encoder only once."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from rrl_cli.annotate import Annotated
from rrl_cli.core.atomic import atomic_file, explained
from rrl_cli.core.batching import fill
from rrl_cli.core.errors import ModelError
from rrl_cli.core.reporting import Reporter
from rrl_cli.core.settings import EngineName, Runtime
from rrl_cli.engines import choice
from rrl_cli.engines.engine import Blueprint, Engine
from rrl_cli.engines.onnx.cache import stamps
from rrl_cli.model.contents import Classifier, digest
from rrl_cli.model.numbering import with_standard_number


class Vectors:
    """What the encoder of a packed classifier makes of documents. Models that differ only in the head share them."""

    def __init__(self, classifier: Classifier, runtime: Runtime, folder: Path) -> None:
        network = classifier.description.network
        own = {name: value for name, value in classifier.weights.items() if not name.startswith("head.")}
        rounding = "int8" if choice.uses_int8(network, runtime) else "bf16" if runtime.engine is EngineName.bf16 else ""
        encoder = replace(network, features=(), head_layers=1, int8=False)
        self._folder = folder / digest(own, repr(encoder), repr(stamps(network.backbone)), rounding)[:16]
        self._classifier, self._runtime = classifier, runtime

    def of(self, documents: Sequence[Annotated], reporter: Reporter) -> dict[tuple[str, ...], np.ndarray]:
        """(sentences, width) for each document, by its sentences. None of the documents is empty."""
        paths = [self.path(document.texts) for document in documents]
        missing = {path: document for path, document in zip(paths, documents, strict=True) if not path.exists()}
        total, done = sum(len(document.sentences) for document in missing.values()), 0
        for group in fill(missing, lambda path: missing[path].characters, choice.batch_characters(self._runtime)):
            reporter.progress("Sentence vectors", done, total)
            done += self._keep({path: missing[path] for path in group})
            reporter.progress("Sentence vectors", done, total)
        read = {path: _read(path) for path in set(paths)}
        return {tuple(document.texts): read[path] for path, document in zip(paths, documents, strict=True)}

    def path(self, sentences: Sequence[str]) -> Path:
        read = json.dumps([*map(with_standard_number, sentences)])
        return self._folder / f"{hashlib.sha256(read.encode()).hexdigest()[:32]}.safetensors"

    @cached_property
    def _engine(self) -> Engine:
        return choice.open_engine(Blueprint.of(self._classifier, None), self._runtime)

    def _keep(self, documents: dict[Path, Annotated]) -> int:
        engine = self._engine
        batch = engine.batcher(list(documents.values()))
        with engine.session():
            vectors = engine.to_host(engine.vectors(batch))
        with explained(self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
        for path, own in zip(documents, np.split(vectors, batch.documents[1:-1]), strict=True):
            with atomic_file(path) as stream:
                stream.write(save({"vectors": own}))
        return len(batch)


def _read(path: Path) -> np.ndarray:
    try:
        return load(path.read_bytes())["vectors"]
    except (OSError, SafetensorError, KeyError) as error:
        raise ModelError(f"The sentence vectors in {path} are damaged. Delete that file, and run again.") from error
