"""`rrl windows`: the context that each sentence would get."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from rrl_cli.settings import Context, Runtime, Window
from rrl_cli.text.windows import Embed, arrange, select
from rrl_cli.workflows.preparing import Segmented, Step
from rrl_cli.workflows.run_terms import Request, RunReporter, Summary
from rrl_cli.workflows.running import run


def windows(request: Request, window: Window, runtime: Runtime, reporter: RunReporter) -> Summary:
    return run(request, _Windowing(window, runtime), reporter)


class _Windowing:
    def __init__(self, window: Window, runtime: Runtime) -> None:
        self._window = window
        self._embed: Embed | None = None
        if window.context is Context.sbert:
            from rrl_cli.nn.embedder import Embedder

            self._embed = Embedder(window.embedder, runtime).encode

    @property
    def settings(self) -> dict[str, Any]:
        return {"command": "windows", **asdict(self._window)}

    def tag_of(self, kind: str) -> str:
        return ""

    def apply(self, steps: Iterable[Step]) -> Iterator[Step]:
        for step in steps:
            if isinstance(step, Segmented):
                chosen = select([sentence.text for sentence in step.sentences], self._window, self._embed)
                step.contexts = (self._arranged(target, row.tolist()) for target, row in enumerate(chosen))
            yield step

    def _arranged(self, target: int, context: list[int]) -> list[int]:
        return [index for index in arrange(target, context, self._window.order) if index != target]
