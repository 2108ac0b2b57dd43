"""The rows that `label`, `split` and `windows` write."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from itertools import islice, repeat
from typing import Any

import numpy as np
import orjson

from rrl_cli.annotate import Annotated
from rrl_cli.annotate.headings import roles_by_heading
from rrl_cli.core.labels import SCHEMES, parts_of
from rrl_cli.core.records import Document
from rrl_cli.core.rows import LABEL_KEYS, PROBABILITIES, SPLIT_KEYS
from rrl_cli.law.case import case_of
from rrl_cli.law.case.sides import winner_of
from rrl_cli.law.outcome import outcome_of
from rrl_cli.model.batch import Batch
from rrl_cli.model.decision import DECIMALS, MOST_SURE, Decisions
from rrl_cli.pipeline.parts import ReadyModel, Task, Written
from rrl_cli.pipeline.request import Per

Row = dict[str, Any]

REVIEW = LABEL_KEYS.index("review")
WITH_PROBABILITIES = *LABEL_KEYS, PROBABILITIES
ABSTRACT_CHARACTERS, ABSTRACT_PARAGRAPHS = 4000, 8


class Labels:
    """A batch's labels, confidences and flags. Each of its documents takes its share in turn."""

    def __init__(self, model: ReadyModel, made: Decisions, batch: Batch) -> None:
        codes, parts = np.array(model.codes, object), np.array(parts_of(model.codes), object)
        columns = {key.name: getattr(made, key.name) for key in fields(made)} | {"truncated": batch.truncated}
        columns |= {"label": codes[made.label], "runner_up": codes[made.runner_up], "part": parts[made.part]}
        self.model = model
        values = [repeat(model.tag) if key == "model" else columns[key].tolist() for key in LABEL_KEYS]
        if PROBABILITIES in columns:
            values.append([dict(zip(model.codes, own, strict=True)) for own in columns[PROBABILITIES].tolist()])
        self._values = zip(*values, strict=False)

    def take(self, document: Annotated) -> list[tuple[Any, ...]]:
        """The values of `LABEL_KEYS` for the next document's sentences, and then any probabilities."""
        values = list(islice(self._values, len(document.sentences)))
        if self.model.kind != "abstract" or not set(self.model.codes) <= SCHEMES["abstract"]:
            return values
        return [
            _as_headed(own, role) if role in self.model.codes else own
            for own, role in zip(values, roles_by_heading(document.sentences), strict=True)
        ]


def _as_headed(values: tuple[Any, ...], role: str) -> tuple[Any, ...]:
    """The authors' heading outranks the model, unless that is sure of a notice, which may trail any heading."""
    row = dict(zip(WITH_PROBABILITIES, values, strict=False))
    if row["label"] == "OTHER" and not row["review"]:
        return values
    row["runner_up"] = row["runner_up"] if row["label"] == role else row["label"]
    row.update(label=role, part=role, confidence=MOST_SURE, part_confidence=MOST_SURE, reranked=False, review=False)
    if PROBABILITIES in row:
        certain = {role: MOST_SURE, row["runner_up"]: round(1 - MOST_SURE, DECIMALS)}
        row[PROBABILITIES] = dict.fromkeys(row[PROBABILITIES], 0.0) | certain
    return tuple(row.values())


@dataclass(frozen=True, slots=True)
class Result:
    """One document with its sentences and, if a `model` has read it, their labels. Only a judgment has a case."""

    document: Document
    annotated: Annotated
    labels: list[tuple[Any, ...]] | None = None
    model: ReadyModel | None = None

    @classmethod
    def of(cls, document: Document, annotated: Annotated, labels: Labels | None) -> Result:
        return cls(document, annotated, labels.take(annotated), labels.model) if labels else cls(document, annotated)

    def warnings(self) -> list[str]:
        found = self.document.warnings + (self.model.warnings_for(self.annotated.texts) if self.model else [])
        return [f"{self.document.doc_id} {warning}." for warning in found]

    def sentence_rows(self) -> list[Row]:
        """A row for each sentence. Without labels, it has none of `LABEL_KEYS`. The `meta_` keys come last."""
        document, labels = self.document, self.labels or repeat(())
        name, own, kept = (
            document.doc_id,
            (document.doc_id, document.record_id, document.source),
            document.meta.values(),
        )
        label_keys = WITH_PROBABILITIES[: len(self.labels[0])] if self.labels else ()
        keys = *SPLIT_KEYS, *label_keys, *(f"meta_{key}" for key in document.meta)
        return [
            dict(zip(keys, (f"{name}#{sentence.index}", *own, *sentence, cited, *values, *kept), strict=True))
            for sentence, cited, values in zip(self.annotated.sentences, self.annotated.citations, labels, strict=False)
        ]

    def document_row(self) -> Row:
        document, sentences, judgment = self.document, self.annotated.sentences, self.annotated.judgment
        case = case_of(sentences, document.case, document.title) if judgment else document.case
        outcome, saying = outcome_of(sentences) if judgment else ("", ())
        ruling = " ".join(sentences[index].text for index in saying)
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
            "outcome_text": ruling,
            "outcome_sentences": list(saying),
            **document.reference._asdict(),
            "note_offsets": list(document.note_offsets),
            "winner": winner_of(sentences, case.case_name, outcome, ruling),
            **{f"meta_{key}": value for key, value in document.meta.items()},
        }

    def reply(self, error: str = "") -> Row:
        """A line of `--reply`. It has its own warnings, since stderr shows only a run's first few."""
        return self.document_row() | {"warnings": self.warnings(), "error": error}


def add(written: Written, result: Result, task: Task) -> None:
    """Adds a document's rows to its part's, and counts them."""
    document, sentences = result.document, result.annotated.sentences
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
        return _with_contexts(result, task.contexts(result.annotated.texts))
    if task.reading.reply:
        return [encode([result.reply()])]
    return [encode([result.document_row()] if task.per is Per.document else result.sentence_rows())]


def _with_contexts(result: Result, contexts: Iterator[list[int]]) -> Iterator[bytes]:
    """Encodes rows with their `context`, one at a time, since with k = N their total size is quadratic."""
    for row, context in zip(result.sentence_rows(), contexts, strict=True):
        yield encode([row | {"context": context}])
