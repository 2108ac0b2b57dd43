"""The models of a run, in the process that drives the device."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import get_args

from rrl_cli.core.errors import UsageError
from rrl_cli.core.gpus import has_gpu_driver
from rrl_cli.core.labels import parts_of
from rrl_cli.core.records import Kind
from rrl_cli.core.reporting import SILENT, Reporter
from rrl_cli.core.settings import Architecture, Device, EngineName, Runtime
from rrl_cli.engines import choice
from rrl_cli.engines.engine import Blueprint, Engine
from rrl_cli.engines.predictor import Predictor
from rrl_cli.model.contents import Model
from rrl_cli.model.names import open_model
from rrl_cli.pipeline.parts import ReadyModel

GETS = {"abstract": "bibliographic records", "judgment": "documents that are not bibliographic records"}
LIGHT_CHARACTERS = 150_000
GPU_UNUSED = "Not using the GPU, which takes longer to start than a light model needs. To use it, add --device."


@dataclass(frozen=True, slots=True)
class ModelChoice:
    """Which model a run uses, and how. With no `name`, each document gets the shipped model for its kind.

    Models that have been read are pickled with this object, so Ray's nodes need no copy of their folders.
    """

    name: str | Path | None = None
    asked: Runtime = field(default_factory=Runtime)
    rerank: bool | None = None
    fast: bool = False
    probabilities: bool = False
    _read: dict[str | Path, Model] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.fast and self.name is not None:
            raise UsageError("--fast chooses among the shipped models, so it does not go with -m.")

    @property
    def light(self) -> bool:
        """Whether its models are light ones in document mode."""
        if self.name is None:
            return self.fast
        network = self.model_for("judgment").description.network
        return network.light and network.architecture is Architecture.packed

    @property
    def runtime(self) -> Runtime:
        """A light model keeps to the CPU unless it is sent elsewhere, since starting a GPU takes seconds."""
        by_default = (self.asked.device, self.asked.engine) == (Device.auto, EngineName.auto)
        return replace(self.asked, device=Device.cpu) if by_default and self.light else self.asked

    def name_for(self, kind: str) -> str | Path:
        if self.name is None:
            return f"{kind}-fast" if self.fast else kind
        return self.name

    def model_for(self, kind: str) -> Model:
        if (name := self.name_for(kind)) not in self._read:
            self._read[name] = open_model(name)
        return self._read[name]

    def codes_with_probabilities(self) -> list[str]:
        """The labels of the models that have been read so far, if the rows give each one's probability."""
        codes = (code for model in self._read.values() for code in model.description.codes)
        return list(dict.fromkeys(codes)) if self.probabilities else []

    def read_all(self) -> None:
        for kind in get_args(Kind):
            self.model_for(kind)


class LoadedModels:
    """Loads a model's networks only when a document needs them, so a rerun with nothing to do is quick."""

    def __init__(self, wanted: ModelChoice, reporter: Reporter = SILENT) -> None:
        self.choice, self.reporter = wanted, reporter
        self._engines: dict[str | Path, Engine] = {}

    def __call__(self, kind: Kind) -> ReadyModel:
        model, engine = self.choice.model_for(kind), self.engine(kind)
        about = model.description
        predict = Predictor(engine, model.calibration, parts_of(about.codes), self.choice.probabilities)
        return ReadyModel(model.name, model.tag, about.codes, about.kind, model.vocabulary, engine.batcher, predict)

    def engine(self, kind: Kind) -> Engine:
        wanted = self.choice
        if (name := wanted.name_for(kind)) not in self._engines:
            if wanted.name is None:
                self.reporter.note(f"Using the model `{name}` for {GETS[kind]}; choose another with -m.")
            if not self._engines and wanted.runtime != wanted.asked and has_gpu_driver():
                self.reporter.note(GPU_UNUSED)
            model = wanted.model_for(kind)
            blueprint = Blueprint.of(model.classifier, model.space if reranks(model, wanted.rerank) else None)
            self._engines[name] = choice.open_engine(blueprint, wanted.runtime)
        return self._engines[name]

    def uses_gpu(self) -> bool:
        return choice.uses_gpu(self.choice.runtime)

    def batch_characters(self) -> int:
        return (
            LIGHT_CHARACTERS
            if self.choice.light and not self.uses_gpu()
            else choice.batch_characters(self.choice.runtime)
        )

    def expect(self, sentences: int) -> None:
        for engine in self._engines.values():
            engine.expect(sentences)


def reranks(model: Model, wanted: bool | None) -> bool:
    """Whether to rerank: as `wanted` says, or by the model's own default if that is None.

    A light model's logits are cosines in a label space of its own, so without a second one it has nothing to add.
    """
    if model.description.network.light and not model.space:
        return False
    if wanted and not model.space:
        raise UsageError(f"--rerank needs a label space, and {model.name} has none. `rrl calibrate --train` fits one.")
    return model.calibration.rerank if wanted is None else wanted
