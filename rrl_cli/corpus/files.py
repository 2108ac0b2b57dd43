"""The files of a corpus, and the format of each."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from rrl_cli.core.errors import CorpusError, InputError
from rrl_cli.corpus import json_corpus, sentence_rows, tabbed
from rrl_cli.corpus.documents import LabelledDocument
from rrl_cli.readers import delimited, formats
from rrl_cli.readers.inputs import NOT_DOCUMENTS, RUN_FAILURES, RUN_STATE
from rrl_cli.readers.source import Source

TABLES = ("csv", "xlsx")
EXTENSIONS = ("jsonl", "ndjson", "json", "txt", "tsv", *TABLES)
SPLITS = {"train", "dev", "valid", "validation", "test"}


def corpus_files(folder: Path) -> list[Path]:
    files = sorted(path for path in folder.rglob("*") if path.is_file() and _belongs(path, folder))
    splits = SPLITS & {part.split(".")[0].lower() for path in files for part in path.relative_to(folder).parts}
    if len(splits) > 1 and not (folder / RUN_STATE).is_dir():
        raise CorpusError(f"{folder} holds several splits ({', '.join(sorted(splits))}). Name the one that you mean.")
    return files


def documents(source: Source, name: str) -> Iterable[LabelledDocument]:
    """Detects a corpus file's format and reads it. `name` is the id for a document that has none of its own."""
    binary = formats.binary_format(source)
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
