"""`rrl evaluate`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from rrl_cli.cli import options
from rrl_cli.cli.console import emit, say
from rrl_cli.cli.run_options import Splitter
from rrl_cli.cli.scores import comparison_tables, evaluation_tables
from rrl_cli.cli.stages import stages
from rrl_cli.core.errors import UsageError
from rrl_cli.core.escaping import to_json
from rrl_cli.core.settings import Device, EngineName, Runtime


def evaluate(
    corpora: options.Corpora,
    models: Annotated[
        list[str] | None,
        typer.Option(
            "--model",
            "-m",
            metavar="MODEL",
            help=f"{options.MODEL_HELP} Give two for their difference. Default: abstract for abstracts, else judgment.",
        ),
    ] = None,
    errors: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the wrong sentences, with their neighbours, as .jsonl or .csv."),
    ] = None,
    renames: options.MapOption = None,
    as_json: options.JsonOption = False,
    rerank: options.RerankOption = None,
    raw: Annotated[
        bool, typer.Option("--raw", help="Let rrl split the text, as `rrl label` does, and score those sentences.")
    ] = False,
    splitter: Splitter = None,
    confirmed_only: options.ConfirmedOnly = False,
    record: Annotated[bool, typer.Option("--record", help="Also put the scores in your model's card.")] = False,
    device: options.DeviceOption = Device.auto,
    engine: options.EngineOption = EngineName.auto,
    trust_remote_code: options.TrustOption = False,
    vectors: options.VectorsOption = None,
) -> None:
    """Score a model on a labelled corpus, or compare two."""
    from rrl_cli.cli import mistakes as mistakes_file
    from rrl_cli.cli.corpora import CorpusReader
    from rrl_cli.corpus.renaming import LabelMap
    from rrl_cli.training import evaluate as workflow
    from rrl_cli.training.mistakes import mistakes

    if models and len(models) > 2:
        raise UsageError("Give -m once to score a model, or twice to compare two.")
    with stages() as reporter:
        read = CorpusReader(confirmed_only, reporter).read(corpora, "test")
        if errors:
            mistakes_file.check(errors, read)
        runtime = Runtime(device, trust_remote_code, engine, vectors)
        job = workflow.Evaluation(read, runtime, rerank, raw, record, splitter, LabelMap.parse(renames or ()))
        results = workflow.evaluate(models or (), job, reporter)
    if errors:
        mistakes_file.write(errors, found := [one for result in results for one in mistakes(result)])
        say(f"Wrote {len(found):,} wrong labels to {errors}.")
    if len(results) == 2:
        tables = comparison_tables(report := workflow.compare(*results))
    else:
        tables = evaluation_tables(report := results[0].figures)
    emit(to_json(report) + "\n" if as_json else "\n".join(tables))
