"""The corpora that have a sentence and its label on each line, with a tab between them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from rrl_cli.corpus.documents import LabelledDocument
from rrl_cli.corpus.values import gold
from rrl_cli.errors import InputError

OPENS_ABSTRACT = "###"


def pubmed_rct(lines: Iterable[str]) -> list[LabelledDocument]:
    """`###id` opens each abstract, and the label comes first."""
    documents: list[LabelledDocument] = []
    for place, line in _filled(lines):
        if line.startswith(OPENS_ABSTRACT):
            documents.append(LabelledDocument(line.lstrip("#").strip() or str(len(documents) + 1), [], [], []))
        else:
            label, _, sentence = line.partition("\t")
            _add(documents[-1], sentence, label, place, "LABEL<TAB>sentence")
    return documents


def one_document(lines: Iterable[str], name: str) -> LabelledDocument:
    """The label comes last, as in DeepRhole."""
    document = LabelledDocument(name, [], [], [])
    for place, line in _filled(lines):
        sentence, _, label = line.rpartition("\t")
        _add(document, sentence, label, place, "sentence<TAB>label")
    return document


def _filled(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    return ((f"line {number}", line.strip()) for number, line in enumerate(lines, 1) if line.strip())


def _add(document: LabelledDocument, sentence: str, label: str, place: str, form: str) -> None:
    if not sentence.strip():
        raise InputError(f"{place} is not of the form {form}")
    document.sentences.append(sentence.strip())
    document.labels.append(gold(label, place))
    document.confirmed.append(True)
