"""The Python API. It gives the same labels as `rrl label`, and imports nothing heavy until a model is loaded."""

from __future__ import annotations

import os
import reprlib
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, Literal

from rrl_cli.core.errors import InputError, UsageError, warn
from rrl_cli.core.records import Document
from rrl_cli.core.rows import PROBABILITIES, LabelledSentence, SentenceWithProbabilities

if TYPE_CHECKING:
    from rrl_cli.pipeline.models import ModelChoice
    from rrl_cli.pipeline.parts import Texts
    from rrl_cli.pipeline.rows import Result

PATH = str, os.PathLike
KIND: Final = "judgment"  # a model that is chosen by name gets every kind of document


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
    volume: str = ""
    issue: str = ""
    pages: str = ""
    note_offsets: list[int] = field(default_factory=list)
    winner: str = ""

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if key != "warnings"}


class Labeller:
    """A loaded model, which labels texts, sentences and files. Make one with `load`.

    It pickles with its weights and options, and starts its engine again where it is unpickled.
    """

    def __init__(self, choice: ModelChoice) -> None:
        from rrl_cli.pipeline.models import LoadedModels

        self._models, self._model = LoadedModels(choice), choice.model_for(KIND)
        self._models.engine(KIND)

    def __reduce__(self) -> tuple[type[Labeller], tuple[ModelChoice]]:
        return Labeller, (self._models.choice,)

    @property
    def model(self) -> str:
        """The model's name and short hash, as in a row's `model`."""
        return self._model.tag

    @property
    def labels(self) -> dict[str, str]:
        """Each label's code and description, in the model's order."""
        return {label.code: label.description for label in self._model.description.labels}

    def label_text(self, text: str, doc_id: str = "text") -> list[LabelledSentence]:
        """Split one document and label it. A model for abstracts splits it as it would a record's abstract."""
        _check("label_text takes a string", text, str)
        return next(self._from_texts([(doc_id, text)]))

    def label_texts(self, texts: Iterable[str], doc_id: str = "text") -> Iterator[list[LabelledSentence]]:
        """What `label_text` gives for each text, lazily and in batches. The ids are `text/1`, `text/2` and so on."""
        from rrl_cli.core.batching import fill
        from rrl_cli.pipeline.parts import SMALLEST

        if isinstance(texts, str):
            raise UsageError("label_texts takes many texts. For one string, use label_text.")
        _check("label_texts takes an iterable of strings", texts, () if isinstance(texts, bytes) else Iterable)

        def named() -> Iterator[tuple[str, str]]:
            for number, text in enumerate(texts, 1):
                _check(f"Text {number} of label_texts must be a string", text, str)
                yield f"{doc_id}/{number}", text

        batches = fill(named(), lambda pair: len(pair[1]) + SMALLEST, self._models.batch_characters())
        return (sentences for batch in batches for sentences in self._from_texts(batch))

    def label_sentences(self, sentences: Sequence[str], doc_id: str = "text") -> list[LabelledSentence]:
        """Label one document that is already split: a result for each sentence given, in order."""
        from rrl_cli.readers.records.jsonl import presplit

        if isinstance(sentences, str):
            raise UsageError("label_sentences takes a list of sentences. For one string, use label_text.")
        document = presplit(_listed("label_sentences takes a list of strings", sentences, str))
        return next(self._sentences([replace(document, doc_id=doc_id)]))

    def label_paths(
        self,
        paths: str | Path | Iterable[str | Path],
        text_field: str | None = None,
        id_field: str | None = None,
        encoding: str | None = None,
        keep_empty: bool = False,
    ) -> Iterator[LabelledText]:
        """Label files and folders of any format, lazily. The first that cannot be read raises `InputError`."""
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
        task = Task(reading, batch_characters=self._models.batch_characters())

        def documents() -> Iterator[LabelledText]:
            for texts in spine.read(find_inputs(names).inputs, task):
                for result, warnings in self._results(texts):
                    row = result.document_row()
                    row["sentences"] = _objects(row["sentences"])
                    yield LabelledText(**row, warnings=warnings)

        return documents()

    def is_unfamiliar(self, text: str) -> bool:
        """Whether `text` is so unlike the model's training text that `rrl label` would warn of it."""
        from rrl_cli.text.segment import segment

        _check("is_unfamiliar takes a string", text, str)
        return self._model.finds_unfamiliar([sentence.text for sentence in segment(self._document(text))])

    def _document(self, text: str, doc_id: str = "") -> Document:
        from rrl_cli.readers.decoding import encodable
        from rrl_cli.readers.layout.plain_text import lay_out

        if self._model.description.kind != "abstract":
            return replace(lay_out(encodable(text)), doc_id=doc_id)
        from rrl_cli.readers.records.bare_text import from_text

        return replace(from_text(encodable(text)), doc_id=doc_id)

    def _from_texts(self, named: list[tuple[str, str]]) -> Iterator[list[LabelledSentence]]:
        """The offsets point into the given texts, even where an abstract's markup was converted."""
        documents = [self._document(text, doc_id) for doc_id, text in named]
        for (_, given), document, sentences in zip(named, documents, self._sentences(documents), strict=True):
            if sentences and document.text != given:
                from rrl_cli.readers.records.bare_text import places_in

                place = places_in(given, document.text)
                for sentence in sentences:
                    sentence.start, sentence.end = place(sentence.start, sentence.end)
            yield sentences

    def _sentences(self, documents: list[Document]) -> Iterator[list[LabelledSentence]]:
        from rrl_cli.pipeline.parts import Texts
        from rrl_cli.readers.inputs import Input

        texts = Texts(apart=True)  # so that a failure is raised in its document's place
        for document in documents:
            texts.add(Input(None, document.doc_id), document)
        return (_objects(result.sentence_rows()) for result, _ in self._results(texts))

    def _results(self, texts: Texts) -> Iterator[tuple[Result, list[str]]]:
        """Splits and labels a batch as `rrl label` does. Each document comes with the warnings that were issued."""
        from rrl_cli.pipeline import spine
        from rrl_cli.pipeline.rows import Labels, Result

        model = self._models(KIND)
        spine.split_and_annotate(texts, None, model)
        batch = spine.tokenise(texts, model)
        labels = Labels(model, model.predict(batch), batch) if batch else None
        for part in texts.parts:
            for document, annotated in zip(part.documents, part.annotated, strict=True):
                result = Result.of(document, annotated, labels)
                for warning in (warnings := result.warnings()):
                    warn(warning)
                yield result, warnings
            if part.failures:
                raise InputError(f"{part.item.source}: {part.failures[0].error}")


def load(
    name: str | Path = "judgment",
    *,
    device: Literal["auto", "cpu", "cuda", "mps"] = "auto",
    rerank: bool | None = None,
    trust_remote_code: bool = False,
    engine: Literal["auto", "torch", "onnx", "int8", "bf16"] = "auto",
    probabilities: bool = False,
) -> Labeller:
    """Load a shipped model or a model folder. The options are those of `rrl label`."""
    from rrl_cli.core.settings import Device, EngineName, Runtime
    from rrl_cli.pipeline.models import ModelChoice

    _check("load takes a model's name or folder", name, PATH)
    _check_among("device", device, list(Device))
    _check_among("engine", engine, list(EngineName))
    _check_among("rerank", rerank, [True, False, None])
    _check_among("trust_remote_code", trust_remote_code or False, [True, False])
    _check_among("probabilities", probabilities, [True, False])
    runtime = Runtime(Device(device), bool(trust_remote_code), EngineName(engine))
    return Labeller(ModelChoice(name, runtime, rerank, probabilities=probabilities))


def _objects(rows: list[dict[str, Any]]) -> list[LabelledSentence]:
    return [(SentenceWithProbabilities if PROBABILITIES in row else LabelledSentence)(**row) for row in rows]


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
