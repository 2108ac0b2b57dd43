"""The six stages from paths to rows. One process, workers, Ray and the Python API all run these.

    read -> split -> tokenise -> Batch -> predict -> decide -> Decisions -> write
    \\------ where the text is ------/    \\- where the model is -/    \\- the text -/

Only arrays cross between the two places, which are different processes when there are workers.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.engines.engine import Engine, Evidence
from rrl_cli.model import decision, rise
from rrl_cli.model.batch import Batch
from rrl_cli.model.decision import Calibration, Decisions
from rrl_cli.pipeline import rows
from rrl_cli.pipeline.parts import Failure, ModelInfo, Models, Task, Texts, Written
from rrl_cli.readers.inputs import Input
from rrl_cli.readers.loading import load
from rrl_cli.readers.opening import open_source
from rrl_cli.text.segment import segment


def process(batches: Iterable[Texts], task: Task, models: Models | None) -> Iterator[Written]:
    """Splits, labels and encodes the batches from `read`. Without models, the rows have no labels."""
    for texts in batches:
        split(texts)
        yield from write(texts, label(texts, models) if models else None, task)


def label(texts: Texts, models: Models) -> rows.Labels | None:
    """Tokenises and classifies a batch. If it has no sentence, returns None without loading a model."""
    documents = texts.sentence_texts()
    if texts.kind is None or not any(documents):
        return None
    info = models.info(texts.kind)
    batch = tokenise(documents, info)
    return rows.Labels(info, models.classify(texts.kind, batch), batch.truncated)


def read(items: Iterable[Input], task: Task) -> Iterator[Texts]:
    """Whole documents, in batches that run on across files. What cannot be read becomes a `Failure`."""
    texts = Texts()
    for item in items:
        failures, digest = [], ""
        try:
            with open_source(item.path, task.reading, task.hashed) as source:
                for record in load(source, item):
                    if not texts.has_room(record, task):
                        yield texts
                        texts = Texts()
                    texts.add(item, record, task.reading.keep_empty)
            digest = source.digest
        except InputError as error:
            failures = [Failure(str(error), fatal=True)]
        except Exception as error:
            failures = [Failure.of_bug(error, fatal=True)]
        texts.end(item, failures, digest)
        if not texts.has_room(None, task):
            yield texts
            texts = Texts()
    if texts.parts:
        yield texts


def split(texts: Texts) -> None:
    """Gives each document its sentences."""
    for part in texts.parts:
        kept: list[Document] = []
        for document in part.documents:
            try:
                part.sentences.append(segment(document))
                kept.append(document)
            except Exception as error:
                part.failures.insert(0, Failure.of_bug(error))
        part.documents = kept


def tokenise(documents: list[list[str]], info: ModelInfo) -> Batch:
    """The sentences' tokens, packed into the rows that the model's engine reads."""
    return info.batcher(documents)


def predict(batch: Batch, engine: Engine, hard_below: float) -> Evidence:
    """Logits for every sentence and, if there is a label space, cosines for the hard ones."""
    logits, xp = engine.logits(batch), engine.arrays
    if not engine.has_space:
        return Evidence(logits, None)
    cosines, hard = xp.zeros_like(logits), np.flatnonzero(engine.to_host(rise.is_hard(logits, hard_below, xp)))
    if batch.space_tokens is not None:  # a sentence with no token has no vector, and a kernel may crash on it
        hard = hard[batch.space_tokens.lengths[hard] > 0]
    if len(hard):
        cosines[hard] = engine.cosines(batch, hard)
    return Evidence(logits, cosines)


def decide(evidence: Evidence, engine: Engine, calibration: Calibration) -> Decisions:
    """A label, a confidence and flags for each sentence. Only these leave the engine's device."""
    return decision.decide(evidence.logits, evidence.cosines, calibration, engine.arrays).map(engine.to_host)


def write(texts: Texts, labels: rows.Labels | None, task: Task) -> Iterator[Written]:
    """Each part's rows as bytes, with its counts and warnings."""
    for part in texts.parts:
        written = Written(part.item, part.blanks, part.failures, part.last, part.digest)
        for document, sentences in zip(part.documents, part.sentences, strict=True):
            try:
                rows.add(written, rows.Result.of(document, sentences, labels), task)
            except Exception as error:
                written.failures.insert(0, Failure.of_bug(error))
        yield written
