"""The options that `label` and `split` share."""

from __future__ import annotations

from typing import Annotated

import typer

from rrl_cli.core.file_names import printable
from rrl_cli.pipeline.request import Per
from rrl_cli.readers.source import Limits, ReadOptions

LIMITS = Limits()
RECORDS, LIMITING = "Exports, tables and JSONL", "Limits"

Paths = Annotated[
    list[str], typer.Argument(metavar="PATH...", show_default=False, help="Files and folders, or - for stdin.")
]
OutputOption = Annotated[
    str | None,
    typer.Option(
        "--output",
        "-o",
        metavar="PATH",
        help="A .jsonl or .jsonl.gz file, or a folder that gets a file per input and can be resumed. Default: stdout.",
    ),
]
PerOption = Annotated[Per, typer.Option("--per", help="What one line of output holds.")]
Workers = Annotated[
    int | None,
    typer.Option(
        min=0, metavar="N", help="Processes that read, split and write; 0 uses none. Default: as many as help."
    ),
]
TextField = Annotated[
    str | None, typer.Option(metavar="FIELD", help="The column or field with the text.", rich_help_panel=RECORDS)
]
IdField = Annotated[
    str | None, typer.Option(metavar="FIELD", help="The column or field for record_id.", rich_help_panel=RECORDS)
]
Keep = Annotated[
    list[str] | None,
    typer.Option(metavar="FIELD", help="Copy a field into rows as meta_FIELD. Repeatable.", rich_help_panel=RECORDS),
]
KeepEmpty = Annotated[
    bool,
    typer.Option(
        "--keep-empty", help="Give records without an abstract a line. Needs --per document.", rich_help_panel=RECORDS
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The encoding of text with no byte-order mark. Default: UTF-8 or Windows-1252."),
]
MaxFileMb = Annotated[int, typer.Option(min=1, help="Largest file, in MB.", rich_help_panel=LIMITING)]
MaxUnpackedMb = Annotated[
    int,
    typer.Option(min=1, help="Most that a .gz, .zip, .docx or .xlsx may unpack to, in MB.", rich_help_panel=LIMITING),
]
MaxDepth = Annotated[int, typer.Option(min=1, help="Deepest nesting in XML, HTML or JSON.", rich_help_panel=LIMITING)]
MaxChars = Annotated[int, typer.Option(min=1, help="Most characters in one document.", rich_help_panel=LIMITING)]


def read_options(
    text_field: str | None,
    id_field: str | None,
    keep: list[str] | None,
    limits: Limits,
    encoding: str | None,
    keep_empty: bool = False,
) -> ReadOptions:
    """The fields are matched with text that is decoded as UTF-8, whatever the locale made of the arguments."""
    kept = tuple(dict.fromkeys(map(printable, keep or ())))
    text, name = text_field and printable(text_field), id_field and printable(id_field)
    return ReadOptions(text, name, kept, limits, keep_empty=keep_empty, encoding=encoding)
