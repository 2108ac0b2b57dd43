"""The rows that `label` and `split` write."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import Any

from rrl_cli.records import Document, Prediction, Sentence

Row = dict[str, Any]

SENTENCE_KEYS = ("index", "start", "end", "page", "paragraph", "paragraph_number", "section", "opinion", "text")
PREDICTION_KEYS = tuple(field.name for field in fields(Prediction))


def sentence_rows(
    document: Document, sentences: Sequence[Sentence], predictions: Sequence[Prediction] | None = None, model: str = ""
) -> list[Row]:
    """A row per sentence. Without predictions, the keys stop at `text`; kept fields come last."""
    rows = [_placed(document, sentence) for sentence in sentences]
    if predictions is not None:
        for row, prediction in zip(rows, predictions, strict=True):
            row.update({key: getattr(prediction, key) for key in PREDICTION_KEYS}, model=model)
    kept = {f"meta_{name}": value for name, value in document.meta.items()}
    return [row | kept for row in rows] if kept else rows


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
    lines = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    return lines.replace("\u2028", r"\u2028").replace("\u2029", r"\u2029").replace("\x85", r"\u0085").encode()


def _placed(document: Document, sentence: Sentence) -> Row:
    return {
        "id": f"{document.doc_id}#{sentence.index}",
        "doc_id": document.doc_id,
        "record_id": document.record_id,
        "source": document.source,
        **{key: getattr(sentence, key) for key in SENTENCE_KEYS},
    }
