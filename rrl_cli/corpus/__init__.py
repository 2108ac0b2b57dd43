"""Labelled corpora, in every format that rrl reads."""

from __future__ import annotations

from pathlib import Path

from rrl_cli.core.errors import CorpusError, InputError
from rrl_cli.corpus.documents import Gold, LabelledDocument
from rrl_cli.corpus.files import documents as documents_in
from rrl_cli.corpus.files import files_of
from rrl_cli.corpus.splits import Split
from rrl_cli.readers.decoding import encodable
from rrl_cli.readers.opening import open_source
from rrl_cli.readers.source import NO_LIMITS, OR_NAME_IT, ReadOptions

__all__ = ["Gold", "LabelledDocument", "read_corpus"]


def read_corpus(path: Path, split: Split | None = None) -> list[LabelledDocument]:
    """The documents of a corpus file or folder. The first broken line raises `CorpusError`, which names it.

    Of a folder of splits, it reads `split`.
    """
    folder = path if path.is_dir() else path.parent
    found = [document for file in files_of(path, split) for document in _read(file, file.relative_to(folder))]
    if not found:
        raise CorpusError(f"{path}: holds no labelled documents.")
    return found


def _read(path: Path, name: Path) -> list[LabelledDocument]:
    try:
        with open_source(path, ReadOptions(limits=NO_LIMITS)) as source:
            found = list(documents_in(source, name.with_suffix("").as_posix()))
    except InputError as error:
        raise CorpusError(f"{path}: {error}".removesuffix(OR_NAME_IT)) from error  # a corpus has no such option
    for document in found:
        document.sentences = [encodable(sentence) for sentence in document.sentences]
    return found
