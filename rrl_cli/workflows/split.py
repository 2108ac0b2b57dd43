"""`rrl split`: sentences, with no model."""

from __future__ import annotations

from rrl_cli.workflows.producing import Stage
from rrl_cli.workflows.run_terms import Request, RunReporter, Summary
from rrl_cli.workflows.running import run


def split(request: Request, reporter: RunReporter) -> Summary:
    return run(request, Stage({"command": "split"}), reporter)
