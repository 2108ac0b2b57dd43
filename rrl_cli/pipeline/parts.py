"""The data that passes between the pipeline's stages, other than the `Batch` of tokens. All of it can be pickled."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from rrl_cli.annotate import Annotated
from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document, Kind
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
    splitter: str | None = None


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

    `annotated` has an item for each document, once they are split. `digest` is the SHA-256 of the bytes that were
    read, and `offset` about how far into them a part that is not the last has come.
    """

    item: Input
    documents: list[Document] = field(default_factory=list)
    annotated: list[Annotated] = field(default_factory=list)
    blanks: int = 0
    failures: list[Failure] = field(default_factory=list)
    last: bool = False
    digest: str = ""
    offset: int = 0


@dataclass(slots=True)
class Texts:
    """The documents of one batch, in the process that holds their text. All are of one kind.

    With `apart`, each record has a part of its own. A batch is `awaited` if the input has paused after it, perhaps
    until its rows come.
    """

    parts: list[Part] = field(default_factory=list)
    kind: Kind | None = None
    characters: int = 0
    apart: bool = False
    awaited: bool = False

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

    def _open_part(self, item: Input) -> Part:
        if self.apart or not self.parts or self.parts[-1].last or self.parts[-1].failures:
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
    offset: int = 0


@dataclass(frozen=True, slots=True)
class ReadyModel:
    """A loaded model, as a process that holds text sees it. `kind` is what it takes every document for, if anything.

    In a worker, `predict` may be a call to the main process.
    """

    name: str
    tag: str
    codes: list[str]
    kind: Kind | None
    vocabulary: Vocabulary | None
    batcher: Callable[[Sequence[Annotated]], Batch]
    predict: Callable[[Batch], Decisions]

    def warnings_for(self, sentences: Sequence[str]) -> list[str]:
        unfamiliar = self.vocabulary is not None and self.vocabulary.is_unfamiliar(sentences)
        return [UNFAMILIAR.format(self.name)] if unfamiliar else []


Models = Callable[[Kind], ReadyModel]
"""The model for each kind of document."""
