"""The corpora that have a sentence and its label on each line, with a tab between them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from rrl_cli.core.errors import InputError
from rrl_cli.corpus.documents import LabelledDocument
from rrl_cli.corpus.values import gold
from rrl_cli.readers.delimited import QUOTED, unquoted

OPENS_ABSTRACT = "###"


def pubmed_rct(lines: Iterable[str]) -> list[LabelledDocument]:
    """Reads PubMed RCT's format: `###id` opens each abstract, and each line is `LABEL<TAB>sentence`."""
    documents: list[LabelledDocument] = []
    for place, line in _filled(lines):
        if line.startswith(OPENS_ABSTRACT):
            documents.append(LabelledDocument(line.lstrip("#").strip() or str(len(documents) + 1), [], [], []))
        else:
            label, _, sentence = line.partition("\t")
            _add(documents[-1], sentence, label, place, "LABEL<TAB>sentence")
    return documents


def one_document(lines: Iterable[str], name: str) -> LabelledDocument:
    """Reads DeepRhole's format: the file is one document, and each line is `sentence<TAB>label`."""
    document = LabelledDocument(name, [], [], [])
    for place, line in _filled(lines):
        sentence, _, label = line.rpartition("\t")
        _add(document, sentence, label, place, "sentence<TAB>label")
    labels = [label for options in document.labels for label in options]
    if not any(" " in sentence for sentence in document.sentences) and any(" " in label for label in labels):
        raise InputError("has its labels first; write each line as sentence<TAB>label")
    return document


def _filled(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    return ((f"line {number}", line.strip()) for number, line in enumerate(lines, 1) if line.strip())


def _add(document: LabelledDocument, sentence: str, label: str, place: str, form: str) -> None:
    sentence = sentence.strip()
    if not sentence or ("\t" in sentence and not QUOTED.fullmatch(sentence)):
        raise InputError(f"{place} is not of the form {form}")
    document.sentences.append(" ".join(_as_written(sentence).split()))
    document.labels.append(gold(unquoted(label.strip()), place))
    document.confirmed.append(True)


def _as_written(sentence: str) -> str:
    """Removes the quotes that a spreadsheet put around a sentence.

    A sentence may itself be a quotation, so they are removed only if the marks within it are doubled.
    """
    return unquoted(sentence) if '""' in sentence else sentence
