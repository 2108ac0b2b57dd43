"""Files to documents: a module per format, and one table in `formats`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers.source import Limits, ReadOptions

__all__ = ["Limits", "ReadOptions", "read_documents"]

DEFAULTS = ReadOptions()


def read_documents(paths: Iterable[str | Path], options: ReadOptions = DEFAULTS) -> Iterator[Document]:
    """The documents in files and folders, lazily. The first fault raises `InputError`, which names the file."""
    from rrl_cli.readers.inputs import find_inputs
    from rrl_cli.readers.loading import load
    from rrl_cli.readers.opening import open_source

    for item in find_inputs(paths).inputs:
        try:
            with open_source(item.path, options) as source:
                for record in load(source, item):
                    if isinstance(record, InputError):
                        raise record
                    if isinstance(record, Document):
                        yield record
        except InputError as error:
            raise InputError(f"{item.source}: {error}") from error
