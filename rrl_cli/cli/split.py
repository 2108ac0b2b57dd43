"""`rrl split`."""

from __future__ import annotations

from rrl_cli.cli import run_options as shared
from rrl_cli.cli.run_options import LIMITS, read_options
from rrl_cli.cli.run_report import reporting
from rrl_cli.pipeline.request import Per, Request
from rrl_cli.readers.source import Limits


def split(
    paths: shared.Paths,
    output: shared.OutputOption = None,
    per: shared.PerOption = Per.sentence,
    reply: shared.Reply = False,
    workers: shared.Workers = None,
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
    """Split documents into sentences, and write JSONL or Parquet. Needs no model."""
    from rrl_cli.pipeline import run

    limits = Limits(max_file_mb, max_unpacked_mb, max_depth, max_chars)
    reading = read_options(text_field, id_field, keep, limits, encoding, keep_empty, reply)
    request = Request(paths, output, Per.document if reply else per, reading, workers, splitter)
    with reporting("Split", request) as reporter:
        reporter.summary = run.split(request, reporter)
