"""The file that `rrl evaluate --errors` writes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, astuple, fields
from pathlib import Path

from rrl_cli.core.atomic import explained
from rrl_cli.core.errors import UsageError
from rrl_cli.core.escaping import to_json
from rrl_cli.corpus.named import Corpus
from rrl_cli.exports.spreadsheet import BOM, csv_line
from rrl_cli.pipeline.outputs import to_file
from rrl_cli.pipeline.replacing import is_foreign
from rrl_cli.training.mistakes import Mistake

SUFFIXES = ".jsonl", ".csv"


def check(path: Path, corpora: Sequence[Corpus]) -> None:
    """Refuses, before any scoring, a file that `write` should not make."""
    if path.suffix.lower() not in SUFFIXES:
        raise UsageError(f"--errors {path}: end its name in {' or '.join(SUFFIXES)}.")
    with explained(path):
        if path.exists() and any(path.samefile(file) for corpus in corpora for file in corpus.files):
            raise UsageError(f"--errors {path} would overwrite the corpus. Choose another name.")
        if path.is_dir() or is_foreign(path):
            raise UsageError(f"--errors {path} would overwrite what rrl did not write. Choose another name.")


def write(path: Path, found: Sequence[Mistake]) -> None:
    if path.suffix.lower() == ".csv":
        lines = [BOM + csv_line(key.name for key in fields(Mistake)), *(csv_line(astuple(one)) for one in found)]
    else:
        lines = [to_json(asdict(one)) + "\n" for one in found]
    with to_file(path) as output:
        output.stream.write("".join(lines).encode())
