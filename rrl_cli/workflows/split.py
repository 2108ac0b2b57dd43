"""`rrl split`: sentences, with no model."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from rrl_cli.workflows.preparing import Step
from rrl_cli.workflows.run_terms import Request, RunReporter, Summary
from rrl_cli.workflows.running import run


def split(request: Request, reporter: RunReporter) -> Summary:
    return run(request, _Unlabelled(), reporter)


class _Unlabelled:
    @property
    def settings(self) -> dict[str, Any]:
        return {"command": "split"}

    def tag_of(self, kind: str) -> str:
        return ""

    def apply(self, steps: Iterable[Step]) -> Iterator[Step]:
        return iter(steps)
