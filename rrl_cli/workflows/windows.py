"""`rrl windows`: the context that each sentence would get."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import asdict

from rrl_cli.settings import Context, Runtime, Window
from rrl_cli.text.windows import Embed, arrange, select
from rrl_cli.workflows.preparing import Segmented, Step
from rrl_cli.workflows.producing import Stage
from rrl_cli.workflows.run_terms import Request, RunReporter, Summary
from rrl_cli.workflows.running import run


def windows(request: Request, window: Window, runtime: Runtime, reporter: RunReporter) -> Summary:
    return run(request, _Windowing(window, runtime), reporter)


class _Windowing(Stage):
    def __init__(self, window: Window, runtime: Runtime) -> None:
        super().__init__({"command": "windows", **asdict(window)})
        self._window = window
        self._embed: Embed | None = None
        if window.context is Context.sbert:
            from rrl_cli.nn.embedder import Embedder

            self._embed = Embedder(window.embedder, runtime).encode

    def apply(self, steps: Iterable[Step]) -> Iterator[Step]:
        for step in steps:
            if isinstance(step, Segmented):
                chosen = select(step.texts, self._window, self._embed)
                step.contexts = (self._arranged(target, row.tolist()) for target, row in enumerate(chosen))
            yield step

    def _arranged(self, target: int, context: list[int]) -> list[int]:
        return [index for index in arrange(target, context, self._window.order) if index != target]
