"""The rows that `label`, `split` and `windows` write."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, repeat
from typing import Any

import numpy as np
import orjson

from rrl_cli.core.labels import ABSTRACT, JUDGMENT
from rrl_cli.core.records import Document, Kind, Sentence
from rrl_cli.law.case import case_of
from rrl_cli.law.citations import citations_in
from rrl_cli.law.outcome import outcome_of
from rrl_cli.law.speakers import attributed
from rrl_cli.model.decision import Decisions
from rrl_cli.pipeline.parts import ModelInfo, Task, Written
from rrl_cli.pipeline.request import Per

Row = dict[str, Any]

PLACE_KEYS = ("id", "doc_id", "record_id", "source", *Sentence._fields, "citations")
LABEL_KEYS = ("label", "confidence", "runner_up", "hard", "reranked", "review", "truncated", "model")
REVIEW = LABEL_KEYS.index("review")
ABSTRACT_CHARACTERS, ABSTRACT_PARAGRAPHS = 4000, 8
KINDS: dict[frozenset[str], Kind] = {
    frozenset(label.code for label in JUDGMENT): "judgment",
    frozenset(label.code for label in ABSTRACT): "abstract",
}


class Labels:
    """A batch's labels, confidences and flags. Each of its documents takes its share in turn."""

    def __init__(self, info: ModelInfo, made: Decisions, truncated: np.ndarray) -> None:
        codes = np.array(info.codes, object)
        columns = codes[made.label], made.confidence, codes[made.runner_up], made.hard, made.reranked, made.review
        self.info, self.kind = info, KINDS.get(frozenset(info.codes))
        self._values = zip(*(column.tolist() for column in (*columns, truncated)), repeat(info.tag))

    def take(self, count: int) -> list[tuple[Any, ...]]:
        """The values of `LABEL_KEYS` for the next sentences."""
        return list(islice(self._values, count))


@dataclass(frozen=True, slots=True)
class Result:
    """One document with its sentences and, if a `model` has read it, their labels.

    Only a `judgment` has speakers, citations, a case and an outcome. A model with one of our schemes says whether the
    document is one, since a table may hold judgments and a text file an abstract. Otherwise its format does.
    """

    document: Document
    sentences: list[Sentence]
    labels: list[tuple[Any, ...]] | None = None
    model: ModelInfo | None = None
    judgment: bool = True

    @classmethod
    def of(cls, document: Document, sentences: list[Sentence], labels: Labels | None) -> Result:
        taken, model = (labels.take(len(sentences)), labels.info) if labels else (None, None)
        judgment = bool(sentences) and ((labels and labels.kind) or document.kind) == "judgment"
        if judgment:
            sentences = attributed(replace(document, kind="judgment"), sentences)
        return cls(document, sentences, taken, model, judgment)

    @property
    def texts(self) -> list[str]:
        return [sentence.text for sentence in self.sentences]

    def warnings(self) -> list[str]:
        found = self.document.warnings + (self.model.warnings_for(self.texts) if self.model else [])
        return [f"{self.document.doc_id} {warning}." for warning in found]

    def sentence_rows(self) -> list[Row]:
        """A row for each sentence. Without labels, it has none of `LABEL_KEYS`. The `meta_` keys come last."""
        document, labels = self.document, self.labels or repeat(())
        name, own, kept = (
            document.doc_id,
            (document.doc_id, document.record_id, document.source),
            document.meta.values(),
        )
        keys = *PLACE_KEYS, *(LABEL_KEYS if self.labels else ()), *(f"meta_{key}" for key in document.meta)
        citations = citations_in(self.texts) if self.judgment else [[] for _ in self.sentences]
        return [
            dict(zip(keys, (f"{name}#{sentence.index}", *own, *sentence, cited, *values, *kept), strict=True))
            for sentence, cited, values in zip(self.sentences, citations, labels, strict=False)
        ]

    def document_row(self) -> Row:
        document, sentences = self.document, self.sentences
        case = case_of(sentences, document.case, document.title) if self.judgment else document.case
        outcome, saying = outcome_of(sentences) if self.judgment else ("", ())
        return {
            "doc_id": document.doc_id,
            "source": document.source,
            "title": document.title,
            "text": document.text,
            "notes": list(document.notes),
            "sentences": self.sentence_rows(),
            "record_id": document.record_id,
            **case._asdict(),
            "outcome": outcome,
            "outcome_text": " ".join(sentences[index].text for index in saying),
            "outcome_sentences": list(saying),
            **document.reference._asdict(),
            "note_offsets": list(document.note_offsets),
            **{f"meta_{key}": value for key, value in document.meta.items()},
        }


def add(written: Written, result: Result, task: Task) -> None:
    """Adds a document's rows to its part's, and counts them."""
    document, sentences = result.document, result.sentences
    if not sentences:
        written.blanks += 1
        if task.reading.keep_empty and document.doc_id != written.item.name:  # a whole file without any is a failure
            written.rows.append(_encoded(result, task))
        return
    written.rows.append(_encoded(result, task))
    written.documents += 1
    written.sentences += len(sentences)
    written.for_review += sum(values[REVIEW] for values in result.labels or ())
    written.models[document.kind] = result.model.tag if result.model else ""
    written.fields.update(name for name, value in document.meta.items() if value)
    written.warnings += result.warnings()
    short = len(document.text) <= ABSTRACT_CHARACTERS and sentences[-1].paragraph <= ABSTRACT_PARAGRAPHS
    if short and document.kind == "judgment":
        written.short = written.short or document.doc_id


def encode(rows: Iterable[Row]) -> bytes:
    """JSON Lines in UTF-8, with the characters that some readers take for line ends escaped."""
    lines = b"".join([orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows])
    for character in "\u2028\u2029\x85":
        lines = lines.replace(character.encode(), b"\\u%04x" % ord(character))
    return lines


def _encoded(result: Result, task: Task) -> Iterable[bytes]:
    if task.contexts:
        return _with_contexts(result, task.contexts(result.texts))
    return [encode([result.document_row()] if task.per is Per.document else result.sentence_rows())]


def _with_contexts(result: Result, contexts: Iterator[list[int]]) -> Iterator[bytes]:
    """Encodes rows with their `context`, one at a time, since with k = N their total size is quadratic."""
    for row, context in zip(result.sentence_rows(), contexts, strict=True):
        yield encode([row | {"context": context}])
