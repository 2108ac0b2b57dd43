"""`rrl label`: sentences with their roles."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING, Any

from rrl_cli.bundle.names import open_model
from rrl_cli.reporting import Reporter
from rrl_cli.settings import Runtime
from rrl_cli.workflows.preparing import Segmented, Step
from rrl_cli.workflows.run_terms import Request, RunReporter, Summary
from rrl_cli.workflows.running import run

if TYPE_CHECKING:
    from rrl_cli.predictor import Predictor

ABSTRACT_SIZE = 4000  # characters; about 600 words
GETS = {"abstract": "bibliographic records", "judgment": "documents that are not bibliographic records"}


@dataclass(frozen=True, slots=True)
class ModelChoice:
    """With no `name`, each document gets the shipped model that is named after its kind."""

    name: str | None = None
    runtime: Runtime = field(default_factory=Runtime)
    rerank: bool | None = None


def label(request: Request, choice: ModelChoice, reporter: RunReporter) -> Summary:
    labeller = Labeller(choice, reporter)
    if choice.name is not None:
        labeller.tag_of("judgment")  # so that a wrong name stops the run before it has made anything
    return run(request, labeller, reporter)


class Labeller:
    """Loads a model only when a document needs it, so a rerun with nothing to do is quick."""

    def __init__(self, choice: ModelChoice, reporter: Reporter) -> None:
        self._choice, self._reporter = choice, reporter
        self._tags: dict[str, str] = {}
        self._predictors: dict[str, Predictor] = {}
        self._current: str | None = None
        self._hinted = choice.name is not None

    @property
    def settings(self) -> dict[str, Any]:
        return {"command": "label", "rerank": self._choice.rerank}

    def tag_of(self, kind: str) -> str:
        name = self._name_for(kind)
        if name not in self._tags:
            self._tags[name] = open_model(name).tag
        return self._tags[name]

    def apply(self, steps: Iterable[Step]) -> Iterator[Step]:
        for name, stretch in groupby(steps, self._model_in_force):
            yield from self._labelled(stretch, name)

    def _name_for(self, kind: str) -> str:
        return kind if self._choice.name is None else self._choice.name

    def _model_in_force(self, step: Step) -> str | None:
        """Only a document changes it, so batches run on across files."""
        if isinstance(step, Segmented):
            self._current = self._name_for(step.document.kind)
        return self._current

    def _predictor(self, name: str) -> Predictor:
        from rrl_cli.predictor import Predictor

        if name not in self._predictors:
            if self._choice.name is None:
                self._reporter.note(f"Using the model `{name}` for {GETS[name]}; choose another with -m.")
            self._predictors[name] = Predictor.load(name, self._choice.runtime, self._choice.rerank)
        return self._predictors[name]

    def _labelled(self, steps: Iterator[Step], name: str | None) -> Iterator[Step]:
        """Other steps go through the predictor as empty documents, which keeps them in their places."""
        if name is None:
            yield from steps
            return
        predictor, waiting = self._predictor(name), deque[Step]()

        def texts() -> Iterator[list[str]]:
            for step in steps:
                waiting.append(step)
                yield [sentence.text for sentence in step.sentences] if isinstance(step, Segmented) else []

        for predictions in predictor.predict(texts()):
            step = waiting.popleft()
            if isinstance(step, Segmented):
                step.predictions, step.model = predictions, predictor.tag
                self._hint(step)
            yield step

    def _hint(self, step: Segmented) -> None:
        document = step.document
        if not self._hinted and document.kind == "judgment" and len(document.text) <= ABSTRACT_SIZE:
            self._hinted = True
            self._reporter.note(f"{document.doc_id} is the size of an abstract. If it is one, use -m abstract.")
