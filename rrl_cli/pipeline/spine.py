"""The stages from paths to rows. One process, workers, Ray and the Python API all run these.

    read -> split -> annotate -> tokenise -> Batch -> encode -> head -> rerank -> decide -> conclude -> write
    \\------------ where the text is ------------/    \\------ where the model is ------/    \\--- the text ---/

Only arrays cross between the two places, which are different processes when workers feed a GPU.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from rrl_cli.annotate import annotate
from rrl_cli.core.errors import InputError, UsageError
from rrl_cli.core.records import Document
from rrl_cli.model.batch import Batch
from rrl_cli.pipeline import rows
from rrl_cli.pipeline.parts import Failure, Models, ReadyModel, Task, Texts, Written
from rrl_cli.readers.formats import is_json_pipe
from rrl_cli.readers.inputs import Input
from rrl_cli.readers.loading import load
from rrl_cli.readers.opening import open_source
from rrl_cli.text.segment import segment


def process(batches: Iterable[Texts], task: Task, models: Models | None) -> Iterator[Written]:
    """Takes the batches from `read` to their rows. Without models, the rows have no labels."""
    for texts in batches:
        model = models(texts.kind) if models and texts.kind else None
        split_and_annotate(texts, task.splitter, model)
        batch = tokenise(texts, model) if model else None
        yield from write(texts, rows.Labels(model, model.predict(batch), batch) if model and batch else None, task)


def read(items: Iterable[Input], task: Task) -> Iterator[Texts]:
    """Whole documents, in batches that run on across files. What cannot be read becomes a `Failure`.

    A batch also ends where a pipe has no further record ready.
    """
    apart = task.reading.reply
    texts = Texts(apart=apart)
    for item in items:
        failures, digest = [], ""
        try:
            with open_source(item.path, task.reading, task.hashed, is_json_pipe) as source:
                for record in load(source, item):
                    if not texts.has_room(record, task):
                        texts.parts[-1].offset = source.file.tell()
                        yield texts
                        texts = Texts(apart=apart)
                    texts.add(item, record, task.reading.keep_empty)
                    if source.arrivals and source.arrivals.paused():
                        texts.awaited = True
                        yield texts
                        texts = Texts(apart=apart)
            digest = source.digest
        except InputError as error:
            failures = [Failure(str(error), fatal=True)]
        except Exception as error:
            failures = [Failure.of_bug(error, fatal=True)]
        texts.end(item, failures, digest)
        if not texts.has_room(None, task):
            yield texts
            texts = Texts(apart=apart)
    if texts.parts:
        yield texts


def split_and_annotate(texts: Texts, splitter: str | None, model: ReadyModel | None) -> None:
    """Gives each document its sentences, and what its text shows of them.

    A model for one kind of document says which kind each is, since a table may hold judgments and a text file an
    abstract. Otherwise its format does.
    """
    for part in texts.parts:
        kept: list[Document] = []
        for document in part.documents:
            try:
                judgment = ((model and model.kind) or document.kind) == "judgment"
                read = _as_abstract(document) if document.bare and not judgment else document
                part.annotated.append(annotate(read, segment(read, splitter), judgment))
                kept.append(read)
            except UsageError:
                raise
            except Exception as error:
                part.failures.insert(0, Failure.of_bug(error))
        part.documents = kept


def _as_abstract(document: Document) -> Document:
    from rrl_cli.readers.records.bare_text import as_abstract  # which a run on judgments need not import

    return as_abstract(document)


def tokenise(texts: Texts, model: ReadyModel) -> Batch | None:
    """The documents' tokens and features, or None if they have no sentence."""
    documents = [document for part in texts.parts for document in part.annotated if document.sentences]
    return model.batcher(documents) if documents else None


def write(texts: Texts, labels: rows.Labels | None, task: Task) -> Iterator[Written]:
    """Each part's rows as bytes, with its counts and warnings."""
    for part in texts.parts:
        written = Written(part.item, part.blanks, part.failures, part.last, part.digest, offset=part.offset)
        for document, annotated in zip(part.documents, part.annotated, strict=True):
            try:
                rows.add(written, rows.Result.of(document, annotated, labels), task)
            except Exception as error:
                written.failures.insert(0, Failure.of_bug(error))
        yield written
