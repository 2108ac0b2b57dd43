"""The opinions of a judgment, and which of them each sentence is in."""

from __future__ import annotations

from typing import NamedTuple

from rrl_cli.exports.brief.court import NOT_THE_JUDGES, voices
from rrl_cli.exports.layout import OPINIONS
from rrl_cli.exports.rows import StoredRow


class OpinionOnPage(NamedTuple):
    """`kind` is `separate` for one that is not the court's and says no more, and empty if even that is unknown."""

    kind: str
    name: str
    author: str


class Opinions:
    """They are told apart as in a brief. What an editor added is in none, and nor is an abstract."""

    def __init__(self, rows: list[StoredRow], judgment: bool) -> None:
        self.heard = voices(rows if judgment else [])
        self._numbers: dict[tuple[str, str], int] = {}
        for row in rows if judgment else ():
            if row.voice != "editorial":
                self._numbers.setdefault((row.opinion, row.author), len(self._numbers))
        self.listed = [self._named(*speaker) for speaker in self._numbers]
        self._sure = {row.index for spoken in (self.heard.court, *self.heard.separate) for row in spoken}

    def of(self, row: StoredRow) -> int | None:
        return None if row.voice == "editorial" else self._numbers.get((row.opinion, row.author))

    def voice(self, row: StoredRow) -> str:
        """Empty for a judge's own words, unless they may belong to a dissent that has no heading."""
        if row.voice in NOT_THE_JUDGES:
            return row.voice
        return "unsure" if self.heard.unmarked and row.index not in self._sure else ""

    def _named(self, kind: str, author: str) -> OpinionOnPage:
        apart = (first.opinion or "separate" for first, *_ in self.heard.separate if author and first.author == author)
        kind = kind or next(apart, "")
        if kind == "separate":
            return OpinionOnPage(kind, "Separate opinion", author)
        if kind:
            return OpinionOnPage(kind, OPINIONS.get(kind, kind), author)
        if author:
            return OpinionOnPage("", "Opinion", author)
        return OpinionOnPage("", "Judgment" if len(self._numbers) == 1 else "Not in a known opinion", "")
