"""From one input to its split documents. Everything that goes in or comes out can be pickled."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rrl_cli.errors import InputError
from rrl_cli.readers.inputs import Input
from rrl_cli.readers.loading import Blank, load
from rrl_cli.readers.source import ReadOptions
from rrl_cli.records import Document, Prediction, Sentence
from rrl_cli.text.segment import segment


@dataclass(slots=True)
class Segmented:
    """`predictions` and `model` are filled in by labelling, and `contexts` by `rrl windows`."""

    document: Document
    sentences: list[Sentence]
    predictions: list[Prediction] | None = None
    model: str = ""
    contexts: Iterable[list[int]] | None = None


@dataclass(frozen=True, slots=True)
class BrokenRecord:
    error: str


@dataclass(frozen=True, slots=True)
class End:
    """The last step of every input. `error` says why the input could not be read to its end."""

    error: str = ""


Step = Segmented | Blank | BrokenRecord | End


def prepare(item: Input, options: ReadOptions) -> Iterator[Step]:
    try:
        yield from _steps(item, options)
    except InputError as error:
        yield End(str(error))
    except Exception as error:  # one strange file must not end a run of thousands
        yield End(f"could not be read, which is a fault in rrl: {type(error).__name__}: {error}")
    else:
        yield End()


def _steps(item: Input, options: ReadOptions) -> Iterator[Step]:
    only_blanks = True
    for record in load(item, options):
        step = _step(record)
        only_blanks &= isinstance(step, Blank)
        yield step
    if only_blanks:
        raise InputError("holds no sentences; if it is a scan, OCR it first")


def _step(record: Document | Blank | InputError) -> Step:
    if isinstance(record, InputError):
        return BrokenRecord(str(record))
    if isinstance(record, Document) and (sentences := segment(record)):
        return Segmented(record, sentences)
    return Blank()
