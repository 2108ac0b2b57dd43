"""Collects what a reader leaves out of the sentences, other than footnotes, for the end of `Document.notes`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from rrl_cli.core.records import Document
from rrl_cli.readers.layout.anchors import Mark, note_offsets
from rrl_cli.readers.layout.spans import collapsed

OPENING = "Set aside ("
DELETED = "deleted text"  # by a tracked change, or struck out


class Asides:
    """Writes notes such as "Set aside (running heads): OKE v. STATE | 2 | 3". What recurs is listed once.

    `marks` are the footnote marks that were taken out.
    """

    def __init__(self) -> None:
        self._kinds: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self.marks: list[Mark] = []

    def add(self, kind: str, *texts: str) -> None:
        for text in filter(None, map(collapsed, texts)):
            self._kinds[kind][text] = None

    def adopt(self, notes: Iterable[str]) -> None:
        """Takes over what was set aside from a part of the document."""
        for note in notes:
            if note.startswith(OPENING):
                kind, _, texts = note.removeprefix(OPENING).partition("): ")
                self.add(kind, texts)

    def notes(self) -> list[str]:
        return [f"{OPENING}{kind}): {' | '.join(texts)}" for kind, texts in self._kinds.items()]

    def add_to(self, document: Document) -> None:
        """Places the marks of the document's footnotes, and lists the rest after them."""
        document.note_offsets = note_offsets(document.text, document.notes, self.marks)
        document.notes += self.notes()


def footnotes(notes: Iterable[str]) -> list[str]:
    """The notes that are to be shown under the text."""
    return [note for note in notes if not note.startswith(OPENING)]
