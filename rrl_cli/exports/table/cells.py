"""The table's columns, and text that knows which of its sentences are doubtful."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from rrl_cli.core.records import Case

JUDGMENT_COLUMNS = (*Case._fields, "outcome", "outcome_text", "winner")
WITH_JUDGMENTS = "outcome_text"  # the column that shows that a table has all of those
RECORD_COLUMNS = ("title", "authors", "year", "journal", "doi", "pmid", "source")
PLACE_COLUMNS = ("volume", "issue", "pages")
CLOSING_COLUMNS = ("note", "duplicate_of")
REVIEWERS_COLUMNS = ("decision", "reason", "notes")
OWN_COLUMNS = {"doc_id", "record_id", "abstract", *JUDGMENT_COLUMNS, *RECORD_COLUMNS, *PLACE_COLUMNS, *CLOSING_COLUMNS}
ROLE_SUFFIX = " (role)"  # for a label that has the name of another column
DOUBTFUL = "[doubtful] "


class Text(NamedTuple):
    """`doubts` has the start and the end of each sentence whose label is flagged for review."""

    words: str = ""
    doubts: tuple[tuple[int, int], ...] = ()

    @classmethod
    def of(cls, runs: Iterable[tuple[str, bool]]) -> Text:
        pieces, doubts, length = [], [], 0
        for words, doubtful in runs:
            if doubtful:
                doubts.append((length, length + len(words)))
            pieces.append(words)
            length += len(words)
        return cls("".join(pieces), tuple(doubts))

    def runs(self) -> list[tuple[str, bool]]:
        """The words in pieces, and whether each is doubtful."""
        cuts = [0, *(cut for doubt in self.doubts for cut in doubt), len(self.words)]
        pieces = ((self.words[cuts[n] : cuts[n + 1]], n % 2 == 1) for n in range(len(cuts) - 1))
        return [piece for piece in pieces if piece[0]]

    def marked(self) -> str:
        """For a format that has no formatting."""
        return "".join(DOUBTFUL * doubtful + words for words, doubtful in self.runs()) if self.doubts else self.words
