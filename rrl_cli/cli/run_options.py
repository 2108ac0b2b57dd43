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
        help="A .jsonl, .jsonl.gz or .parquet file, or a run folder, which lets a run resume. Default: stdout.",
    ),
]
PerOption = Annotated[Per, typer.Option("--per", help="Write a line for each sentence, or for each document.")]
Reply = Annotated[
    bool,
    typer.Option(
        "--reply",
        help="Answer each JSON line of stdin with exactly one line: its document, or its error. "
        "Implies --per document and --keep-empty.",
    ),
]
Workers = Annotated[
    int | None,
    typer.Option(
        min=0,
        metavar="N",
        help="Extra processes that read and split the input; 0 for none. Default: by its size and the cores.",
    ),
]
Splitter = Annotated[
    str | None,
    typer.Option(
        metavar="PIPELINE",
        help="Find sentences with this installed spaCy pipeline, or with `sentencizer`. Default: rrl's own splitter.",
    ),
]
TextField = Annotated[
    str | None, typer.Option(metavar="FIELD", help="The column or field that holds the text.", rich_help_panel=RECORDS)
]
IdField = Annotated[
    str | None,
    typer.Option(metavar="FIELD", help="The column or field to copy into record_id.", rich_help_panel=RECORDS),
]
Keep = Annotated[
    list[str] | None,
    typer.Option(metavar="FIELD", help="Copy a field into rows as meta_FIELD. Repeatable.", rich_help_panel=RECORDS),
]
KeepEmpty = Annotated[
    bool,
    typer.Option(
        "--keep-empty", help="Also write records that have no abstract. Needs --per document.", rich_help_panel=RECORDS
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="The encoding of text files that have no byte-order mark. Default: UTF-8 or Windows-1252."
    ),
]
MaxFileMb = Annotated[int, typer.Option(min=1, help="Refuse a file larger than this, in MB.", rich_help_panel=LIMITING)]
MaxUnpackedMb = Annotated[
    int,
    typer.Option(
        min=1,
        help="Refuse a .gz, .zip, .docx, .xlsx or .parquet that unpacks to more than this, in MB.",
        rich_help_panel=LIMITING,
    ),
]
MaxDepth = Annotated[
    int,
    typer.Option(
        min=1, help="Refuse XML, HTML, JSON or RTF that is nested deeper than this.", rich_help_panel=LIMITING
    ),
]
MaxChars = Annotated[
    int, typer.Option(min=1, help="Refuse a document with more characters than this.", rich_help_panel=LIMITING)
]


def read_options(
    text_field: str | None,
    id_field: str | None,
    keep: list[str] | None,
    limits: Limits,
    encoding: str | None,
    keep_empty: bool = False,
    reply: bool = False,
) -> ReadOptions:
    """Builds the readers' options. Field names are decoded as UTF-8 in any locale, so that they match the file's."""
    kept = tuple(dict.fromkeys(map(printable, keep or ())))
    text, name = text_field and printable(text_field), id_field and printable(id_field)
    return ReadOptions(text, name, kept, limits, keep_empty=keep_empty or reply, encoding=encoding, reply=reply)
