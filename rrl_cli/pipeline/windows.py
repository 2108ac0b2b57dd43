"""`rrl windows`: the context that each sentence would get."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, replace

from rrl_cli.core.settings import Context, Runtime, Window
from rrl_cli.pipeline.machine import Machine
from rrl_cli.pipeline.request import Request, RunReporter, Summary
from rrl_cli.pipeline.run import run, task_of
from rrl_cli.text.windows import Embed, arrange, select


def windows(request: Request, window: Window, runtime: Runtime, reporter: RunReporter) -> Summary:
    embed: Embed | None = None
    if window.context is Context.sbert:
        from rrl_cli.model.networks.embedder import Embedder

        embed = Embedder(window.embedder, runtime).encode

    def contexts(sentences: list[str]) -> Iterator[list[int]]:
        for target, chosen in enumerate(select(sentences, window, embed)):
            yield [index for index in arrange(target, chosen.tolist(), window.order) if index != target]

    machine = Machine(replace(task_of(request), contexts=contexts), workers=0)
    return run(request, machine, {"command": "windows", **asdict(window)}, reporter)
