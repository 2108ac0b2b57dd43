"""Rows to passages, briefs, a table, RIS, a page, a spreadsheet or Label Studio tasks."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import IO, BinaryIO, cast

from rrl_cli.core.errors import InputError, UsageError
from rrl_cli.core.reporting import SILENT, Reporter
from rrl_cli.exports.corrections import corrected
from rrl_cli.exports.formats import Export
from rrl_cli.exports.names import To
from rrl_cli.exports.reading import STDIN, SUFFIXES, read_rows, row_files
from rrl_cli.exports.rows import DocumentRows
from rrl_cli.exports.selection import Selection
from rrl_cli.exports.table import ris
from rrl_cli.exports.table.decisions import Earlier
from rrl_cli.exports.table.screened import is_sheet, screened_rows
from rrl_cli.pipeline.outputs import to_file
from rrl_cli.pipeline.replacing import refuse_foreign


def export(
    paths: Sequence[Path],
    what: Export,
    selection: Selection,
    output: Path | BinaryIO,
    reporter: Reporter = SILENT,
    corrections: Path | None = None,
) -> list[str]:
    """Exports the rows in `paths`, and returns the warnings. A file appears only once it is complete.

    `reporter` hears what a table has to say, such as its counts. A screening sheet among `paths` adds its decisions.
    """
    sheets, paths = list(filter(is_sheet, paths)), [path for path in paths if not is_sheet(path)]
    if what.decisions and not sheets:
        raise UsageError("--decision needs the sheet that has the decisions: rrl export screening.xlsx --to ris")
    if sheets and not paths:
        _export_sheet(sheets, what, selection, output, reporter)
        return []
    lacks: list[str] = []
    files = row_files(paths, lacks)
    what = replace(what, earlier=Earlier.of(sheets, _replaced_table(what, output)), lacks=lacks)
    repeated: list[str] = []
    documents = _at_least_one(_noting_repeats(corrected(read_rows(files), corrections, reporter), repeated))
    if isinstance(output, Path):
        _check_output(output, paths, files)
        what.check_name(output.name)
        refuse_foreign(output)
        with to_file(output) as file:
            file.contents.sheets.extend(what.earlier.origins)
            selected = selection.apply(_sparing_sources(documents, output), what.lists_documents)
            what.write(selected, cast(IO[bytes], file.stream), output.name, selection.roles, reporter)
    else:
        what.write(_started(selection.apply(documents, what.lists_documents)), output, "", selection.roles, reporter)
        output.flush()
    return selection.warnings() + ([_repeats(repeated)] if repeated and what.to is not To.CSV else [])


def _export_sheet(
    sheets: list[Path], what: Export, selection: Selection, output: Path | BinaryIO, reporter: Reporter
) -> None:
    next(screened_rows(sheets[0]))  # any other file gets the error that says so
    if what.to is not To.RIS or what.unique or len(sheets) > 1 or not selection.keeps_all:
        raise UsageError(
            f"{sheets[0]} is not rows of `rrl label`. One screening sheet by itself can be written --to ris, as it "
            f"stands. For anything else, name its rows too, or - for stdin: rrl export all.jsonl {sheets[0]} ..."
        )
    records = (record.encode() for record in ris.of_sheet(sheets[0], what.decisions, reporter))
    if isinstance(output, Path):
        _check_output(output, [], sheets)
        what.check_name(output.name)
        refuse_foreign(output)
        with to_file(output) as file:
            file.stream.writelines(records)
    else:
        output.writelines(records)
        output.flush()


def _replaced_table(what: Export, output: Path | BinaryIO) -> Path | None:
    """The table that is in the way, in which someone may have screened."""
    with suppress(OSError):
        if what.to is To.TABLE and isinstance(output, Path) and is_sheet(output) and output.stat().st_size:
            return output
    return None


def _at_least_one(documents: Iterator[DocumentRows]) -> Iterator[DocumentRows]:
    if (first := next(documents, None)) is None:
        raise InputError("The input has no rows. They come from `rrl label`.")
    yield first
    yield from documents


def _started(documents: Iterator[DocumentRows]) -> Iterator[DocumentRows]:
    """Reads ahead by one, so that a wrong input or a mistyped role leaves no opening lines on stdout."""
    first = next(documents, None)
    return chain([first] if first else [], documents)


def _noting_repeats(documents: Iterable[DocumentRows], repeated: list[str]) -> Iterator[DocumentRows]:
    seen: set[str] = set()
    for document in documents:
        if document.doc_id in seen and not repeated:
            repeated.append(document.doc_id)
        seen.add(document.doc_id)
        yield document


def _repeats(repeated: list[str]) -> str:
    return (
        f"{repeated[0]} comes more than once, and each part was exported as a document with that id. "
        "Keep a document's rows together, and label files of the same name in one run."
    )


def _check_output(output: Path, paths: Sequence[Path], files: list[Path]) -> None:
    if os.path.exists(output) and not os.path.isfile(output):  # noqa: PTH110, PTH113 - these never raise
        raise UsageError(f"-o {output} is not a file. Name a file, or leave -o out to write to stdout.")
    if any(_is_same(output, file) for file in files):
        raise UsageError(f"-o {output} would overwrite the rows that are being read. Choose another name.")
    for folder in paths:
        if folder != STDIN and output.name.endswith(SUFFIXES) and folder.resolve() in output.resolve().parents:
            raise UsageError(f"-o {output} is inside {folder}, where it would be taken for rows. Put it elsewhere.")


def _sparing_sources(documents: Iterable[DocumentRows], output: Path) -> Iterator[DocumentRows]:
    checked = None
    for document in documents:
        if document.about.source != checked and _is_same(output, Path(checked := document.about.source)):
            raise UsageError(f"-o {output} would overwrite the document that was labelled. Choose another name.")
        yield document


def _is_same(output: Path, source: Path) -> bool:
    with suppress(OSError, ValueError):
        return os.path.samestat(output.stat(), os.fstat(sys.stdin.fileno()) if source == STDIN else source.stat())
    return False
