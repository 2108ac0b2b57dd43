"""Who speaks in each sentence of a judgment."""

from __future__ import annotations

from rrl_cli.core.records import Document, Sentence


def attributed(document: Document, sentences: list[Sentence]) -> list[Sentence]:
    """The sentences with their `opinion`, `voice` and `author`. Those of an abstract stay as they are."""
    if document.kind != "judgment":
        return sentences
    return [sentence._replace(voice=sentence.voice or "court") for sentence in sentences]
