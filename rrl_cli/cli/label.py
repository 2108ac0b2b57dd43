"""`rrl label`."""

from __future__ import annotations

from functools import partial

from rrl_cli.cli import options
from rrl_cli.cli import run_options as shared
from rrl_cli.cli.run_options import LIMITS, read_options
from rrl_cli.cli.run_report import carry_out
from rrl_cli.readers.source import Limits
from rrl_cli.settings import Device, Runtime
from rrl_cli.workflows.run_terms import Per, Request


def label(
    paths: shared.Paths,
    model: options.OptionalModel = None,
    output: shared.OutputOption = None,
    per: shared.PerOption = Per.sentence,
    device: options.DeviceOption = Device.auto,
    rerank: options.RerankOption = None,
    trust_remote_code: options.TrustOption = False,
    text_field: shared.TextField = None,
    id_field: shared.IdField = None,
    keep: shared.Keep = None,
    max_file_mb: shared.MaxFileMb = LIMITS.file_mb,
    max_unpacked_mb: shared.MaxUnpackedMb = LIMITS.unpacked_mb,
    max_depth: shared.MaxDepth = LIMITS.depth,
    max_chars: shared.MaxChars = LIMITS.characters,
) -> None:
    """Give every sentence its rhetorical role, as JSONL."""
    from rrl_cli.workflows import label as workflow

    limits = Limits(max_file_mb, max_unpacked_mb, max_depth, max_chars)
    request = Request(paths, output, per, read_options(text_field, id_field, keep, limits))
    choice = workflow.ModelChoice(model, Runtime(device, trust_remote_code), rerank)
    carry_out("Labelled", request, partial(workflow.label, request, choice))
