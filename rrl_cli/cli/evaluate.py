"""`rrl evaluate`."""

from __future__ import annotations

from typing import Annotated

import typer

from rrl_cli.cli import options
from rrl_cli.cli.console import emit
from rrl_cli.cli.scores import evaluation_tables
from rrl_cli.cli.stages import stages
from rrl_cli.core.escaping import to_json
from rrl_cli.core.settings import Device, EngineName, Runtime


def evaluate(
    corpora: options.Corpora,
    model: options.OptionalModel = None,
    as_json: options.JsonOption = False,
    rerank: options.RerankOption = None,
    raw: Annotated[
        bool, typer.Option("--raw", help="Let rrl split the text, as `rrl label` does, and score those sentences.")
    ] = False,
    confirmed_only: options.ConfirmedOnly = False,
    record: Annotated[bool, typer.Option("--record", help="Also put the scores in your model's card.")] = False,
    device: options.DeviceOption = Device.auto,
    engine: options.EngineOption = EngineName.auto,
    trust_remote_code: options.TrustOption = False,
    vectors: options.VectorsOption = None,
) -> None:
    """Score a model on a labelled corpus."""
    from rrl_cli.corpus.named import Corpus
    from rrl_cli.training import evaluate as workflow

    with stages() as reporter:
        read = [Corpus.read(path, confirmed_only) for path in corpora]
        job = workflow.Evaluation(read, Runtime(device, trust_remote_code, engine, vectors), rerank, raw, record)
        report = workflow.evaluate(model, job, reporter)
    emit(to_json(report) + "\n" if as_json else "\n".join(evaluation_tables(report)))
