"""The rows that `label` and `split` write."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from pydantic_core import to_json

from rrl_cli.records import Document, Prediction, Sentence

Row = dict[str, Any]

PLACE_KEYS = ("id", "doc_id", "record_id", "source", *Sentence._fields)
PREDICTION_KEYS = (*Prediction._fields, "model")


def sentence_rows(
    document: Document, sentences: Sequence[Sentence], predictions: Sequence[Prediction] | None = None, model: str = ""
) -> list[Row]:
    """A row per sentence. Without predictions, the keys stop at `text`; kept fields come last."""
    name, own = document.doc_id, (document.doc_id, document.record_id, document.source)
    predicted = [()] * len(sentences) if predictions is None else [(*prediction, model) for prediction in predictions]
    keys = *PLACE_KEYS, *(() if predictions is None else PREDICTION_KEYS), *(f"meta_{key}" for key in document.meta)
    kept = document.meta.values()
    return [
        dict(zip(keys, (f"{name}#{sentence.index}", *own, *sentence, *prediction, *kept), strict=True))
        for sentence, prediction in zip(sentences, predicted, strict=True)
    ]


def document_row(
    document: Document, sentences: Sequence[Sentence], predictions: Sequence[Prediction] | None = None, model: str = ""
) -> Row:
    return {
        "doc_id": document.doc_id,
        "source": document.source,
        "title": document.title,
        "text": document.text,
        "notes": list(document.notes),
        "sentences": sentence_rows(document, sentences, predictions, model),
    }


def encode(rows: Iterable[Row]) -> bytes:
    """JSON Lines in UTF-8, with the characters that some readers take for line ends escaped."""
    lines = b"".join([to_json(row) + b"\n" for row in rows])
    for character in "\u2028\u2029\x85":
        lines = lines.replace(character.encode(), b"\\u%04x" % ord(character))
    return lines
