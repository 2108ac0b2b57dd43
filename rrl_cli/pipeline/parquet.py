"""Rows as Parquet, with a declared type for each column, so that a reader has none to guess."""

from __future__ import annotations

import io
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, cast

import orjson
import pyarrow as pa
import pyarrow.json
import pyarrow.parquet as pq

from rrl_cli.core.rows import PROBABILITIES, LabelledSentence, SplitSentence
from rrl_cli.pipeline.outputs import OneStream, to_file
from rrl_cli.readers.source import MB

GROUP_BYTES = 32 * MB  # of JSON Lines in one row group
TYPES = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
LISTS_OF_NUMBERS = ("note_offsets", "outcome_sentences", "context")


@contextmanager
def to_parquet(path: Path, labelled: bool, codes: Callable[[], Sequence[str]]) -> Iterator[OneStream]:
    """Like `to_file`. `codes` gives the labels that have a probability.

    Those are known only once the run has met every kind of document, so the rows wait in a file with no name.
    """
    beside = None if path.exists() and not path.is_file() else path.resolve().parent  # /tmp may be in memory
    with (
        to_file(path, labelled) as output,
        tempfile.TemporaryFile(dir=beside) as lines,
    ):
        yield replace(output, stream=lines)
        lines.seek(0)
        schema = _schema(orjson.loads(lines.readline()), labelled, codes())
        lines.seek(0)
        _convert(lines, schema, cast(IO[bytes], output.stream))


def _schema(first: dict[str, Any], labelled: bool, codes: Sequence[str]) -> pa.Schema:
    """Every line has the first one's keys, but that may be a document with no sentence to show their keys."""
    sentence = (LabelledSentence if labelled else SplitSentence)("", "").to_dict()
    sentence |= {PROBABILITIES: {}} if codes else {}
    sentence |= {key: "" for key in first if key.startswith("meta_")}

    def columns(row: dict[str, Any]) -> list[tuple[str, pa.DataType]]:
        return [(key, type_of(key, value)) for key, value in row.items()]

    def type_of(key: str, value: Any) -> pa.DataType:
        if key == "sentences":
            return pa.list_(pa.struct(columns(sentence)))
        if key == PROBABILITIES:
            return pa.struct([(code, pa.float64()) for code in codes])
        if isinstance(value, list):
            return pa.list_(TYPES[int if key in LISTS_OF_NUMBERS else str])
        return TYPES[type(value)]

    return pa.schema(columns(first))


def _convert(lines: IO[bytes], schema: pa.Schema, stream: IO[bytes]) -> None:
    parsing = pyarrow.json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="error")
    with pq.ParquetWriter(stream, schema, compression="zstd") as writer:
        while group := lines.read(GROUP_BYTES) + lines.readline():
            whole = pyarrow.json.ReadOptions(use_threads=False, block_size=len(group))  # no line may span two blocks
            writer.write_table(pyarrow.json.read_json(io.BytesIO(group), whole, parsing))
