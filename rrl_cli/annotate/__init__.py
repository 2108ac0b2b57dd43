"""What a document's own text shows, before any model reads it. Labelling and training both run this stage."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rrl_cli.core.records import Document, Sentence
from rrl_cli.law.citations import citations_in
from rrl_cli.law.speakers import attributed
from rrl_cli.readers.records.jsonl import presplit
from rrl_cli.text.segment import segment


@dataclass(frozen=True, slots=True)
class Annotated:
    """A document's sentences. Only a `judgment` has speakers in them, and `citations` for any of them."""

    sentences: list[Sentence]
    citations: list[list[str]]
    judgment: bool

    @property
    def texts(self) -> list[str]:
        return [sentence.text for sentence in self.sentences]

    @property
    def characters(self) -> int:
        return sum(len(sentence.text) for sentence in self.sentences)


def annotate(document: Document, sentences: list[Sentence], judgment: bool) -> Annotated:
    if not (judgment and sentences):
        sentences = [sentence._replace(voice="") if sentence.voice else sentence for sentence in sentences]
        return Annotated(sentences, [[] for _ in sentences], False)
    sentences = attributed(replace(document, kind="judgment"), sentences)
    return Annotated(sentences, citations_in([sentence.text for sentence in sentences]), True)


def annotate_given(texts: Sequence[str], judgment: bool) -> Annotated:
    """Annotates a document that is already split, as a corpus's are."""
    document = presplit(list(texts))
    return annotate(document, segment(document), judgment)
