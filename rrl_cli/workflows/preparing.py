"""From one input to its split documents. Everything that goes in or comes out can be pickled."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rrl_cli.errors import InputError
from rrl_cli.nn.tokens import Tokens
from rrl_cli.readers.inputs import Input
from rrl_cli.readers.loading import Blank, load
from rrl_cli.readers.source import ReadOptions
from rrl_cli.records import Document, Prediction, Sentence
from rrl_cli.text.segment import segment


@dataclass(slots=True)
class Segmented:
    """Worker processes fill in `tokens`, labelling `predictions` and `model`, and `rrl windows` `contexts`."""

    document: Document
    sentences: list[Sentence]
    tokens: Tokens | None = None
    predictions: list[Prediction] | None = None
    model: str = ""
    contexts: Iterable[list[int]] | None = None

    @property
    def texts(self) -> list[str]:
        return [sentence.text for sentence in self.sentences]

    @property
    def warnings(self) -> list[str]:
        return [f"{self.document.doc_id} {warning}." for warning in self.document.warnings]


@dataclass(frozen=True, slots=True)
class BrokenRecord:
    error: str


@dataclass(frozen=True, slots=True)
class End:
    """The last step of every input. `error` says why the input could not be read to its end."""

    error: str = ""


Notice = Blank | BrokenRecord | End
Step = Segmented | Notice


def prepare(items: Iterable[Input], options: ReadOptions) -> Iterator[Step]:
    return checked(split(record) for item in items for record in read(item, options))


def read(item: Input, options: ReadOptions) -> Iterator[Document | Notice]:
    try:
        for record in load(item, options):
            yield BrokenRecord(str(record)) if isinstance(record, InputError) else record
    except InputError as error:
        yield End(str(error))
    except Exception as error:
        yield End(_fault(error))
    else:
        yield End()


def split(record: Document | Notice) -> Step:
    if not isinstance(record, Document):
        return record
    try:
        return Segmented(record, sentences) if (sentences := segment(record)) else Blank()
    except Exception as error:
        return BrokenRecord(_fault(error))


def checked(steps: Iterable[Step]) -> Iterator[Step]:
    """An input that gave nothing but blanks ends in an error."""
    only_blanks = True
    for step in steps:
        if isinstance(step, End):
            yield End("holds no sentences; if it is a scan, OCR it first") if only_blanks and not step.error else step
            only_blanks = True
        else:
            only_blanks &= isinstance(step, Blank)
            yield step


def _fault(error: Exception) -> str:
    """One strange file must not end a run of thousands."""
    return f"could not be read, which is a fault in rrl: {type(error).__name__}: {error}"
