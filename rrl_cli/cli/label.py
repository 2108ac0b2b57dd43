"""`rrl label`."""

from __future__ import annotations

import re
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from rrl_cli.cli import options
from rrl_cli.cli import run_options as shared
from rrl_cli.cli.run_options import LIMITS, read_options
from rrl_cli.cli.run_report import reporting
from rrl_cli.core.settings import Device, EngineName, Runtime
from rrl_cli.pipeline.request import Per, Request
from rrl_cli.readers.source import Limits

ADDRESS = re.compile(r"auto|local|\w+://.*|[\w.:\[\]-]+:\d+")


class LabelCommand(TyperCommand):
    """Typer has no option whose value may be left out, so a --ray with no address after it gets an empty one."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        pairs = zip(args, [*args[1:], ""], strict=False)
        bare = ["--ray=" if word == "--ray" and not ADDRESS.fullmatch(after) else word for word, after in pairs]
        return super().parse_args(ctx, bare)


def label(
    paths: shared.Paths,
    model: options.OptionalModel = None,
    fast: options.Fast = False,
    output: shared.OutputOption = None,
    per: shared.PerOption = Per.sentence,
    probabilities: Annotated[
        bool, typer.Option("--probabilities", help="Add every label's probability to each row.")
    ] = False,
    reply: shared.Reply = False,
    device: options.DeviceOption = Device.auto,
    engine: options.EngineOption = EngineName.auto,
    rerank: options.RerankOption = None,
    trust_remote_code: options.TrustOption = False,
    workers: shared.Workers = None,
    ray: Annotated[
        str | None,
        typer.Option(
            metavar="[ADDRESS]",
            help="Run on the Ray cluster at HOST:PORT, or else at $RAY_ADDRESS or on a new local one. Needs -o DIR.",
        ),
    ] = None,
    splitter: shared.Splitter = None,
    text_field: shared.TextField = None,
    id_field: shared.IdField = None,
    keep: shared.Keep = None,
    keep_empty: shared.KeepEmpty = False,
    encoding: shared.Encoding = None,
    max_file_mb: shared.MaxFileMb = LIMITS.file_mb,
    max_unpacked_mb: shared.MaxUnpackedMb = LIMITS.unpacked_mb,
    max_depth: shared.MaxDepth = LIMITS.depth,
    max_chars: shared.MaxChars = LIMITS.characters,
) -> None:
    """Label every sentence with its rhetorical role, and write JSONL or Parquet."""
    from rrl_cli.pipeline import run
    from rrl_cli.pipeline.models import ModelChoice

    limits = Limits(max_file_mb, max_unpacked_mb, max_depth, max_chars)
    reading = read_options(text_field, id_field, keep, limits, encoding, keep_empty, reply)
    request = Request(paths, output, Per.document if reply else per, reading, workers, splitter)
    choice = ModelChoice(model, Runtime(device, trust_remote_code, engine), rerank, fast, probabilities)
    with reporting("Labelled", request) as reporter:
        reporter.summary = run.label(request, choice, reporter, ray)
