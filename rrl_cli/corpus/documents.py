"""A labelled document, whatever format it came in."""

from __future__ import annotations

from dataclasses import dataclass, field

from rrl_cli.core.records import Span

Gold = tuple[str, ...]
"""The labels that are right for a sentence: usually one, several for any-of, none where it is only context."""


@dataclass(slots=True)
class LabelledDocument:
    """A document of a corpus. Each of its lists has one item for each sentence.

    `confirmed` says which labels a person gave or checked. `columns` holds the corpus's other per-sentence values.
    `text` is the document as it was before it was split, and `spans` its sentences. A corpus may lack either.
    """

    id: str
    sentences: list[str]
    labels: list[Gold]
    confirmed: list[bool]
    columns: dict[str, list[str]] = field(default_factory=dict)
    text: str = ""
    spans: list[Span] = field(default_factory=list)
