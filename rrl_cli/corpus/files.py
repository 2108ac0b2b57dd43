"""The files of a corpus, and the format of each."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from rrl_cli.core.errors import CorpusError, InputError
from rrl_cli.corpus import json_corpus, sentence_rows, tabbed
from rrl_cli.corpus.documents import LabelledDocument
from rrl_cli.corpus.splits import Split, by_split
from rrl_cli.readers import delimited, formats
from rrl_cli.readers.inputs import NOT_DOCUMENTS, RUN_FAILURES, RUN_STATE
from rrl_cli.readers.source import Source

WEIGHTS = "weights.safetensors"
TABLES = ("csv", "xlsx")
EXTENSIONS = ("jsonl", "ndjson", "json", "txt", "tsv", *TABLES)


def corpus_files(folder: Path) -> list[Path]:
    """Without those of a model that was trained into the corpus's folder."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    models = {path.parent for path in files if path.name == WEIGHTS}
    return sorted(path for path in files if path.parent not in models and _belongs(path, folder))


def splits_in(path: Path) -> dict[Split, list[Path]]:
    """The files of each split, if this is a folder of splits. A run folder's files are named after its inputs."""
    return by_split(path, corpus_files(path)) if path.is_dir() and not (path / RUN_STATE).is_dir() else {}


def files_of(path: Path, split: Split | None) -> list[Path]:
    """The files to read. Splits are never merged, so a folder of them must have the one that is asked for."""
    if not (splits := splits_in(path)):
        return corpus_files(path) if path.is_dir() else [path]
    if split is None or split not in splits:
        lack = f", but no {split} split" if split else ""
        raise CorpusError(f"{path} holds several splits ({', '.join(splits)}){lack}. Name the one that you mean.")
    return splits[split]


def documents(source: Source, name: str) -> Iterable[LabelledDocument]:
    """Detects a corpus file's format and reads it. `name` is the id for a document that has none of its own."""
    binary = formats.binary_format(source)
    if binary is formats.PARQUET:
        raise InputError("is Parquet; give a corpus as JSONL or CSV")
    if binary not in (None, formats.TABLE):
        raise InputError("is a document with no labels, not a corpus")
    head, extension = source.head().lstrip(), formats.extension(source.name)
    if formats.JSON_OPENING.match(head) or (extension in formats.JSON.extensions and head.startswith(("{", "["))):
        return json_corpus.documents(source, name)
    if re.match(rf"{tabbed.OPENS_ABSTRACT}[^\t\r\n]*\s*[\r\n]", head):
        return tabbed.pubmed_rct(source.lines())
    if binary or extension in TABLES or _has_header(head):
        return sentence_rows.documents(sentence_rows.table_rows(source), name)
    if extension in formats.JSON.extensions:
        return json_corpus.documents(source, name)
    return [tabbed.one_document(source.lines(), name)]


def _belongs(path: Path, folder: Path) -> bool:
    if any(part.startswith(NOT_DOCUMENTS) for part in path.relative_to(folder).parts):
        return False
    beside_the_data = path.name == RUN_FAILURES or path.stem.lower() in ("readme", "license", "licence")
    return formats.extension(path.name) in EXTENSIONS and not beside_the_data


def _has_header(head: str) -> bool:
    lines = head.splitlines()[: delimited.HEADER_WITHIN]
    header = delimited.find_header(lines, sentence_rows.LABEL)
    return header is not None and header == delimited.find_header(lines, sentence_rows.TEXT)
