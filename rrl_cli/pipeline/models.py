"""The models of a run, in the process that drives the device."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

from rrl_cli.core.errors import UsageError
from rrl_cli.core.records import Kind
from rrl_cli.core.reporting import SILENT, Reporter
from rrl_cli.core.settings import Runtime
from rrl_cli.engines import choice
from rrl_cli.engines.engine import Blueprint, Engine
from rrl_cli.model.batch import Batch
from rrl_cli.model.contents import Model
from rrl_cli.model.decision import Decisions
from rrl_cli.model.names import open_model
from rrl_cli.pipeline import spine
from rrl_cli.pipeline.parts import ModelInfo

GETS = {"abstract": "bibliographic records", "judgment": "documents that are not bibliographic records"}


@dataclass(frozen=True, slots=True)
class ModelChoice:
    """Which model a run uses, and how. With no `name`, each document gets the shipped model for its kind.

    Models that have been read are pickled with this object, so Ray's nodes need no copy of their folders.
    """

    name: str | Path | None = None
    runtime: Runtime = field(default_factory=Runtime)
    rerank: bool | None = None
    _read: dict[str | Path, Model] = field(default_factory=dict)

    def name_for(self, kind: str) -> str | Path:
        return kind if self.name is None else self.name

    def model_for(self, kind: str) -> Model:
        if (name := self.name_for(kind)) not in self._read:
            self._read[name] = open_model(name)
        return self._read[name]

    def read_all(self) -> None:
        for kind in get_args(Kind):
            self.model_for(kind)


class LoadedModels:
    """Loads a model's networks only when a document needs them, so a rerun with nothing to do is quick."""

    def __init__(self, wanted: ModelChoice, reporter: Reporter = SILENT) -> None:
        self.choice, self._reporter = wanted, reporter
        self._engines: dict[str | Path, Engine] = {}

    def engine(self, kind: Kind) -> Engine:
        if (name := self.choice.name_for(kind)) not in self._engines:
            if self.choice.name is None:
                self._reporter.note(f"Using the model `{name}` for {GETS[kind]}; choose another with -m.")
            model = self.choice.model_for(kind)
            blueprint = Blueprint.of(model.classifier, model.space if reranks(model, self.choice.rerank) else None)
            self._engines[name] = choice.open_engine(blueprint, self.choice.runtime)
        return self._engines[name]

    def info(self, kind: Kind) -> ModelInfo:
        model = self.choice.model_for(kind)
        return ModelInfo(model.name, model.tag, model.description.codes, model.vocabulary, self.engine(kind).batcher)

    def classify(self, kind: Kind, batch: Batch) -> Decisions:
        engine, calibration = self.engine(kind), self.choice.model_for(kind).calibration
        with engine.session():
            return spine.decide(spine.predict(batch, engine, calibration.hard_below), engine, calibration)

    def expect(self, sentences: int) -> None:
        for engine in self._engines.values():
            engine.expect(sentences)


def reranks(model: Model, wanted: bool | None) -> bool:
    """Whether to rerank: as `wanted` says, or by the model's own default if that is None."""
    if wanted and not model.space:
        raise UsageError(f"--rerank needs a label space, and {model.name} has none. `rrl calibrate --train` fits one.")
    return model.calibration.rerank if wanted is None else wanted
