"""The data that passes between the pipeline's stages, other than the `Batch` of tokens. All of it can be pickled."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document, Kind, Sentence
from rrl_cli.model.batch import Batch
from rrl_cli.model.decision import Decisions
from rrl_cli.model.vocabulary import Vocabulary
from rrl_cli.pipeline.request import Per
from rrl_cli.readers.inputs import Input
from rrl_cli.readers.loading import Blank, Record
from rrl_cli.readers.source import ReadOptions

SMALLEST = 200  # the characters that a record or a file counts for at least, so that no batch has very many
UNFAMILIAR = (
    "is unlike the text that the model `{}` was trained on, so trust neither its labels nor their confidence; "
    "check its language, and -m"
)

Contexts = Callable[[list[str]], Iterator[list[int]]]
"""From a document's sentences to the indices of each one's context."""


@dataclass(frozen=True, slots=True)
class Task:
    """The settings that the stages need. `hashed` asks for each input's digest, and `contexts` is for `rrl windows`."""

    reading: ReadOptions = field(default_factory=ReadOptions)
    per: Per = Per.sentence
    batch_characters: int = 300_000
    hashed: bool = False
    contexts: Contexts | None = None


@dataclass(frozen=True, slots=True)
class Failure:
    """A record that cannot be read. If it is `fatal`, the rest of the input cannot be read either."""

    error: str
    fatal: bool = False

    @classmethod
    def of_bug(cls, error: Exception, fatal: bool = False) -> Failure:
        """Turns an unexpected exception into a failure, so that one strange file does not end a run of thousands."""
        return cls(f"could not be read, which is a fault in rrl: {type(error).__name__}: {error}", fatal)


@dataclass(slots=True)
class Part:
    """A stretch of one input: some documents, and then any failures. Each input ends in a part that is `last`.

    `sentences` has a list for each document, once they are split. `digest` is the SHA-256 of the bytes that were read.
    """

    item: Input
    documents: list[Document] = field(default_factory=list)
    sentences: list[list[Sentence]] = field(default_factory=list)
    blanks: int = 0
    failures: list[Failure] = field(default_factory=list)
    last: bool = False
    digest: str = ""


@dataclass(slots=True)
class Texts:
    """The documents of one batch, in the process that holds their text. All are of one kind."""

    parts: list[Part] = field(default_factory=list)
    kind: Kind | None = None
    characters: int = 0

    def has_room(self, record: Record | None, task: Task) -> bool:
        """Whether the record can join this batch. A document of another kind cannot, as it may get another model."""
        fits = not isinstance(record, Document) or self.kind in (None, record.kind)
        return fits and self.characters < task.batch_characters

    def add(self, item: Input, record: Record, keep_empty: bool = False) -> None:
        part = self._open_part(item)
        if isinstance(record, Blank) and keep_empty:
            part.documents.append(record.document)
        elif isinstance(record, Blank):
            part.blanks += 1
        elif isinstance(record, InputError):
            part.failures.append(Failure(str(record)))
        else:
            part.documents.append(record)
            self.kind, self.characters = record.kind, self.characters + len(record.text)

    def end(self, item: Input, failures: list[Failure], digest: str) -> None:
        part = self._open_part(item)
        part.failures, part.last, part.digest = failures, True, digest

    def sentence_texts(self) -> list[list[str]]:
        return [[sentence.text for sentence in own] for part in self.parts for own in part.sentences]

    def _open_part(self, item: Input) -> Part:
        if not self.parts or self.parts[-1].last or self.parts[-1].failures:
            self.parts.append(Part(item))
        self.characters += SMALLEST
        return self.parts[-1]


@dataclass(slots=True)
class Written:
    """A part's rows as JSON Lines, with the counts and warnings for the run's summary.

    `models` has the model's tag for each kind of document. `short` names a judgment that is the size of an abstract.
    """

    item: Input
    blanks: int
    failures: list[Failure]
    last: bool
    digest: str
    rows: list[Iterable[bytes]] = field(default_factory=list)
    documents: int = 0
    sentences: int = 0
    for_review: int = 0
    models: dict[str, str] = field(default_factory=dict)
    fields: set[str] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)
    short: str = ""


@dataclass(frozen=True, slots=True)
class ModelInfo:
    """What a process that holds text needs to know of a model. `batcher` turns sentences into its batches."""

    name: str
    tag: str
    codes: list[str]
    vocabulary: Vocabulary | None
    batcher: Callable[[Sequence[Sequence[str]]], Batch]

    def warnings_for(self, sentences: Sequence[str]) -> list[str]:
        unfamiliar = self.vocabulary is not None and self.vocabulary.is_unfamiliar(sentences)
        return [UNFAMILIAR.format(self.name)] if unfamiliar else []


class Models(Protocol):
    """Access to a run's models, whether they are in this process or, from a worker, in the main one."""

    def info(self, kind: Kind) -> ModelInfo: ...

    def classify(self, kind: Kind, batch: Batch) -> Decisions:
        """Runs `spine.predict` and then `spine.decide`, in the process that has the networks."""
