"""`rrl label`: sentences with their roles."""

from __future__ import annotations

from rrl_cli.errors import UsageError
from rrl_cli.workflows.labelling import Labeller, ModelChoice
from rrl_cli.workflows.run_terms import Request, RunReporter, Summary
from rrl_cli.workflows.running import run


def label(request: Request, choice: ModelChoice, reporter: RunReporter, ray: str | None = None) -> Summary:
    """`ray` is the address of a Ray cluster, or empty for RAY_ADDRESS or else a new one on this machine."""
    if choice.name is not None:
        choice.read_all()  # so that a wrong name stops the run before it has made anything
    if ray is None:
        return run(request, Labeller(choice, reporter), reporter)
    if not request.wants_folder:
        raise UsageError("--ray needs a run folder. Add -o DIR.")
    from rrl_cli.workflows.cluster import Cluster

    return run(request, Labeller(choice, reporter), reporter, Cluster(ray, request, choice, reporter))
