"""The stage of a run that gives split documents their roles."""

from __future__ import annotations

import pickle
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import get_args

from rrl_cli.bundle.model import Model
from rrl_cli.bundle.names import open_model
from rrl_cli.nn.backend import Text
from rrl_cli.nn.engines import uses_gpu
from rrl_cli.predictor import Predictor
from rrl_cli.records import Kind
from rrl_cli.reporting import Reporter
from rrl_cli.settings import Runtime
from rrl_cli.workflows.parallel import Packers
from rrl_cli.workflows.preparing import Segmented, Step
from rrl_cli.workflows.producing import Stage

ABSTRACT_CHARACTERS, ABSTRACT_PARAGRAPHS = 4000, 8
UNFAMILIAR = (
    "is unlike the text that the model `{}` was trained on, so trust neither its labels nor their confidence; "
    "check its language, and -m"
)
GETS = {"abstract": "bibliographic records", "judgment": "documents that are not bibliographic records"}


@dataclass(frozen=True, slots=True)
class ModelChoice:
    """With no `name`, each document gets the shipped model that is named after its kind.

    A model that has been read goes wherever the choice is sent, so other machines need no copy of its folder.
    """

    name: str | None = None
    runtime: Runtime = field(default_factory=Runtime)
    rerank: bool | None = None
    _read: dict[str, Model] = field(default_factory=dict)

    def name_for(self, kind: str) -> str:
        return kind if self.name is None else self.name

    def model(self, name: str) -> Model:
        if name not in self._read:
            self._read[name] = open_model(name)
        return self._read[name]

    def read_all(self) -> list[Model]:
        return [self.model(self.name_for(kind)) for kind in get_args(Kind)]


class Labeller(Stage):
    """Loads a model's networks only when a document needs them, so a rerun with nothing to do is quick."""

    def __init__(self, choice: ModelChoice, reporter: Reporter) -> None:
        super().__init__({"command": "label", "rerank": choice.rerank, "engine": choice.runtime.engine.value})
        self._choice, self._reporter = choice, reporter
        self._predictors: dict[str, Predictor] = {}
        self._packers: Packers = {}
        self._current: str | None = None
        self._hinted = choice.name is not None

    def tag_of(self, kind: str) -> str:
        return self._choice.model(self._choice.name_for(kind)).tag

    def outruns_splitting(self) -> bool:
        return uses_gpu(self._choice.runtime)

    def packers(self) -> Packers:
        return self._packers

    def apply(self, steps: Iterable[Step]) -> Iterator[Step]:
        for name, stretch in groupby(steps, self._model_in_force):
            yield from self._labelled(stretch, name)

    def _model_in_force(self, step: Step) -> str | None:
        """Only a document changes it, so batches run on across files."""
        if isinstance(step, Segmented):
            self._current = self._choice.name_for(step.document.kind)
        return self._current

    def _predictor(self, name: str) -> Predictor:
        choice = self._choice
        if name not in self._predictors:
            if choice.name is None:
                self._reporter.note(f"Using the model `{name}` for {GETS[name]}; choose another with -m.")
            predictor = self._predictors[name] = Predictor(choice.model(name), choice.runtime, choice.rerank)
            if (packer := predictor.networks.backend.packer).portable:
                kinds = [kind for kind in get_args(Kind) if choice.name_for(kind) == name]
                self._packers = self._packers | dict.fromkeys(kinds, pickle.dumps(packer))
        return self._predictors[name]

    def _labelled(self, steps: Iterator[Step], name: str | None) -> Iterator[Step]:
        """Other steps go through the predictor as empty documents, which keeps them in their places."""
        if name is None:
            yield from steps
            return
        predictor, waiting = self._predictor(name), deque[Step]()

        def texts() -> Iterator[Text]:
            for step in steps:
                waiting.append(step)
                yield Text(step.texts, step.tokens) if isinstance(step, Segmented) else Text([])

        for predictions in predictor.predict(texts()):
            step = waiting.popleft()
            if isinstance(step, Segmented):
                step.predictions, step.model = predictions, predictor.tag
                if predictor.model.finds_unfamiliar(step.texts):
                    step.document.warnings.append(UNFAMILIAR.format(predictor.model.name))
                self._hint(step)
            yield step

    def _hint(self, step: Segmented) -> None:
        document = step.document
        short = len(document.text) <= ABSTRACT_CHARACTERS and step.sentences[-1].paragraph <= ABSTRACT_PARAGRAPHS
        if short and document.kind == "judgment" and not self._hinted:
            self._hinted = True
            self._reporter.note(f"{document.doc_id} is the size of an abstract. If it is one, use -m abstract.")
