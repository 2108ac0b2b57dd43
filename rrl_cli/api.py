"""The Python API. It gives the same labels as `rrl label`, and imports nothing heavy until a model is loaded."""

from __future__ import annotations

import os
import reprlib
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, Literal

from rrl_cli.core.errors import InputError, UsageError, warn
from rrl_cli.core.records import Document

if TYPE_CHECKING:
    from rrl_cli.pipeline.models import LoadedModels
    from rrl_cli.pipeline.parts import Texts

PATH = str, os.PathLike
KIND: Final = "judgment"  # a model that is chosen by name gets every kind of document


@dataclass(frozen=True, slots=True)
class LabelledSentence:
    """One row of `rrl label`, with the same names and meanings."""

    id: str
    doc_id: str
    record_id: str
    source: str
    index: int
    start: int
    end: int
    page: int
    paragraph: int
    paragraph_number: str
    section: str
    opinion: str
    text: str
    label: str
    confidence: float
    runner_up: str
    hard: bool
    reranked: bool
    review: bool
    truncated: bool
    model: str
    voice: str = ""
    author: str = ""
    citations: list[str] = field(default_factory=list, hash=False)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class LabelledText:
    """One line of `rrl label --per document`. The sentences' offsets point into `text`.

    `warnings` are those that the command would print of the document, and are not part of the line.
    """

    doc_id: str
    source: str
    title: str
    text: str
    notes: list[str]
    sentences: list[LabelledSentence]
    warnings: list[str] = field(default_factory=list, compare=False)
    record_id: str = ""
    case_name: str = ""
    court: str = ""
    date: str = ""
    citation: str = ""
    docket: str = ""
    outcome: str = ""
    outcome_text: str = ""
    outcome_sentences: list[int] = field(default_factory=list)
    authors: str = ""
    year: str = ""
    journal: str = ""
    doi: str = ""
    pmid: str = ""
    note_offsets: list[int] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if key != "warnings"}


class Labeller:
    """A loaded model, which labels texts, sentences and files. Make one with `load`."""

    def __init__(self, models: LoadedModels) -> None:
        self._models, self._model = models, models.choice.model_for(KIND)
        models.engine(KIND)

    @property
    def model(self) -> str:
        """The model's name and short hash, as in a row's `model`."""
        return self._model.tag

    @property
    def labels(self) -> dict[str, str]:
        """Each label's code and description, in the model's order."""
        return {label.code: label.description for label in self._model.description.labels}

    def label_text(self, text: str, doc_id: str = "text") -> list[LabelledSentence]:
        """Split one plain-text document and label it."""
        from rrl_cli.readers.layout.plain_text import lay_out

        _check("label_text takes a string", text, str)
        return self._one(lay_out(text), doc_id)

    def label_sentences(self, sentences: Sequence[str], doc_id: str = "text") -> list[LabelledSentence]:
        """Label one document that is already split: a result for each sentence given, in order."""
        from rrl_cli.readers.records.jsonl import presplit

        if isinstance(sentences, str):
            raise UsageError("label_sentences takes a list of sentences. For one string, use label_text.")
        return self._one(presplit(_listed("label_sentences takes a list of strings", sentences, str)), doc_id)

    def label_paths(
        self,
        paths: str | Path | Iterable[str | Path],
        text_field: str | None = None,
        id_field: str | None = None,
        encoding: str | None = None,
        keep_empty: bool = False,
    ) -> Iterator[LabelledText]:
        """Label files and folders of any format, lazily. The first that cannot be read raises `InputError`."""
        from rrl_cli.engines.choice import batch_characters
        from rrl_cli.pipeline import spine
        from rrl_cli.pipeline.parts import Task
        from rrl_cli.readers.inputs import find_inputs
        from rrl_cli.readers.source import ReadOptions

        _check("text_field takes a field's name", text_field, str | None)
        _check("id_field takes a field's name", id_field, str | None)
        _check("encoding takes an encoding's name", encoding, str | None)
        _check_among("keep_empty", keep_empty, [True, False])
        given = [paths] if isinstance(paths, PATH) else paths
        names = [_path(path) for path in _listed("label_paths takes a path or a list of them", given, PATH)]
        reading = ReadOptions(text_field, id_field, keep_empty=keep_empty, encoding=encoding)
        task = Task(reading, batch_characters=batch_characters(self._models.choice.runtime))

        def documents() -> Iterator[LabelledText]:
            for texts in spine.read(find_inputs(names).inputs, task):
                yield from self._labelled(texts)

        return documents()

    def is_unfamiliar(self, text: str) -> bool:
        """Whether `text` is so unlike the model's training text that `rrl label` would warn of it."""
        from rrl_cli.text.segment import segment

        _check("is_unfamiliar takes a string", text, str)
        return self._model.finds_unfamiliar([sentence.text for sentence in segment(Document(text))])

    def _one(self, document: Document, doc_id: str) -> list[LabelledSentence]:
        from rrl_cli.pipeline.parts import Texts
        from rrl_cli.readers.inputs import Input

        document.doc_id, texts = doc_id, Texts()
        texts.add(Input(None, doc_id), document)
        return next(self._labelled(texts)).sentences

    def _labelled(self, texts: Texts) -> Iterator[LabelledText]:
        """Splits and labels a batch as `rrl label` does, but yields objects instead of JSON."""
        from rrl_cli.pipeline import spine
        from rrl_cli.pipeline.rows import Result

        spine.split(texts)
        labels = spine.label(texts, self._models)
        for part in texts.parts:
            for document, sentences in zip(part.documents, part.sentences, strict=True):
                result = Result.of(document, sentences, labels)
                row, warnings = result.document_row(), result.warnings()
                for warning in warnings:
                    warn(warning)
                row["sentences"] = [LabelledSentence(**values) for values in row["sentences"]]
                yield LabelledText(**row, warnings=warnings)
            if part.failures:
                raise InputError(f"{part.item.source}: {part.failures[0].error}")


def load(
    name: str | Path = "judgment",
    *,
    device: Literal["auto", "cpu", "cuda", "mps"] = "auto",
    rerank: bool | None = None,
    trust_remote_code: bool = False,
    engine: Literal["auto", "torch", "onnx", "int8", "bf16"] = "auto",
) -> Labeller:
    """Load a shipped model or a model folder. The options are those of `rrl label`."""
    from rrl_cli.core.settings import Device, EngineName, Runtime
    from rrl_cli.pipeline.models import LoadedModels, ModelChoice

    _check("load takes a model's name or folder", name, PATH)
    _check_among("device", device, list(Device))
    _check_among("engine", engine, list(EngineName))
    _check_among("rerank", rerank, [True, False, None])
    _check_among("trust_remote_code", trust_remote_code or False, [True, False])
    runtime = Runtime(Device(device), bool(trust_remote_code), EngineName(engine))
    return Labeller(LoadedModels(ModelChoice(name, runtime, rerank)))


def _check(rule: str, value: object, kind: Any) -> None:
    if not isinstance(value, kind):
        raise UsageError(f"{rule}, not {reprlib.repr(value)} ({type(value).__name__}).")


def _check_among(option: str, value: object, choices: Sequence[object]) -> None:
    if not (isinstance(value, Hashable) and value in choices):
        raise UsageError(f"The {option} {reprlib.repr(value)} is none of: {', '.join(map(str, choices))}.")


def _listed(rule: str, values: Any, kind: Any) -> list[Any]:
    _check(rule, values, () if isinstance(values, bytes) else Iterable)
    listed = list(values)
    for value in listed:
        _check(rule, value, kind)
    return listed


def _path(path: str | os.PathLike[str]) -> str:
    name = os.fsdecode(path)
    if "\0" in name:
        raise UsageError(f"{name!r} cannot be a path, since it holds a null character.")
    return name
