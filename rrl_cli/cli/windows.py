"""`rrl windows`."""

from __future__ import annotations

from rrl_cli.cli import options
from rrl_cli.cli import run_options as shared
from rrl_cli.cli.run_options import LIMITS, read_options
from rrl_cli.cli.run_report import reporting
from rrl_cli.core.settings import Context, Device, Runtime
from rrl_cli.pipeline.request import Request
from rrl_cli.readers.source import Limits
from rrl_cli.training.defaults import window_settings


def windows(
    paths: shared.Paths,
    context: options.ContextOption = Context.surrounding,
    k: options.KOption = None,
    order: options.OrderOption = None,
    seed: options.Seed = 0,
    output: shared.OutputOption = None,
    device: options.DeviceOption = Device.auto,
    text_field: shared.TextField = None,
    id_field: shared.IdField = None,
    encoding: shared.Encoding = None,
    max_file_mb: shared.MaxFileMb = LIMITS.file_mb,
    max_unpacked_mb: shared.MaxUnpackedMb = LIMITS.unpacked_mb,
    max_depth: shared.MaxDepth = LIMITS.depth,
    max_chars: shared.MaxChars = LIMITS.characters,
) -> None:
    """Show which other sentences a window model would read with each sentence, as JSONL. Loads no classifier."""
    from rrl_cli.pipeline import windows as workflow

    window = window_settings(context or Context.surrounding, options.window_size(k), order, seed)
    limits = Limits(max_file_mb, max_unpacked_mb, max_depth, max_chars)
    reading = read_options(text_field, id_field, None, limits, encoding)
    request = Request(paths, output, reading=reading)
    with reporting("Chose windows for", request) as reporter:
        reporter.summary = workflow.windows(request, window, Runtime(device), reporter)
