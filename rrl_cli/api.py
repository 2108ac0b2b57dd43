"""The Python API. It gives the same labels as `rrl label`, and imports nothing heavy until a model is loaded."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from rrl_cli.errors import UsageError
from rrl_cli.records import Document, Prediction, Sentence

if TYPE_CHECKING:
    from rrl_cli.predictor import Predictor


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

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class LabelledText:
    """One line of `rrl label --per document`. The sentences' offsets point into `text`."""

    doc_id: str
    source: str
    title: str
    text: str
    notes: list[str]
    sentences: list[LabelledSentence]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


class Labeller:
    """A loaded model. `load` makes one."""

    def __init__(self, predictor: Predictor) -> None:
        self._predictor = predictor

    @property
    def model(self) -> str:
        """Its name and short hash, as in rows."""
        return self._predictor.tag

    @property
    def labels(self) -> dict[str, str]:
        """Each label's code and description, in the model's order."""
        return {label.code: label.description for label in self._predictor.model.description.labels}

    def label_text(self, text: str, doc_id: str = "text") -> list[LabelledSentence]:
        """Split one plain-text document and label it."""
        from rrl_cli.readers.layout.plain_text import lay_out

        document = lay_out(text)
        document.doc_id = doc_id
        return next(self._labelled([document])).sentences

    def label_sentences(self, sentences: Sequence[str], doc_id: str = "text") -> list[LabelledSentence]:
        """Label one document that is already split: a result for each sentence given, in order."""
        from rrl_cli.readers.jsonl import presplit

        if isinstance(sentences, str):
            raise UsageError("label_sentences takes a list of sentences. For one string, use label_text.")
        document = presplit(list(sentences))
        document.doc_id = doc_id
        return next(self._labelled([document])).sentences

    def label_paths(
        self, paths: str | Path | Iterable[str | Path], text_field: str | None = None, id_field: str | None = None
    ) -> Iterator[LabelledText]:
        """Label files and folders of any format, lazily. The first that cannot be read raises `InputError`."""
        from rrl_cli.readers import ReadOptions, read_documents

        return self._labelled(
            read_documents([paths] if isinstance(paths, str | Path) else paths, ReadOptions(text_field, id_field))
        )

    def is_unfamiliar(self, text: str) -> bool:
        """Whether it is unlike the model's training text, as `rrl label` would warn."""
        from rrl_cli.text.segment import segment

        return self._predictor.model.finds_unfamiliar([sentence.text for sentence in segment(Document(text))])

    def _labelled(self, documents: Iterable[Document]) -> Iterator[LabelledText]:
        from rrl_cli.nn.backend import Text
        from rrl_cli.text.segment import segment

        ahead, behind = tee((document, segment(document)) for document in documents)
        predicted = self._predictor.predict(Text([sentence.text for sentence in sentences]) for _, sentences in ahead)
        for predictions, (document, sentences) in zip(predicted, behind, strict=True):
            yield self._typed(document, sentences, predictions)

    def _typed(self, document: Document, sentences: list[Sentence], predictions: list[Prediction]) -> LabelledText:
        from rrl_cli.writers.rows import document_row

        row = document_row(document, sentences, predictions, self.model)
        row["sentences"] = [LabelledSentence(**values) for values in row["sentences"]]
        return LabelledText(**row)


def load(
    name: str | Path = "judgment",
    *,
    device: Literal["auto", "cpu", "cuda", "mps"] = "auto",
    rerank: bool | None = None,
    trust_remote_code: bool = False,
    engine: Literal["auto", "torch", "onnx", "int8"] = "auto",
) -> Labeller:
    """Load a shipped model or a model folder. The options are those of `rrl label`."""
    from rrl_cli.bundle.names import open_model
    from rrl_cli.predictor import Predictor
    from rrl_cli.settings import Device, Engine, Runtime

    if device not in list(Device):
        raise UsageError(f"The device {device!r} is none of: {', '.join(Device)}.")
    if engine not in list(Engine):
        raise UsageError(f"The engine {engine!r} is none of: {', '.join(Engine)}.")
    return Labeller(Predictor(open_model(name), Runtime(Device(device), trust_remote_code, Engine(engine)), rerank))
