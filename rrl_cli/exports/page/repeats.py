"""Which documents repeat an earlier one, so that a list can fold them into it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rrl_cli.exports.rows import DocumentRows
from rrl_cli.exports.table.duplicates import doubt, firsts
from rrl_cli.exports.table.identity import NOT_A_LETTER, Identity

TELLING_TEXT = 200  # letters. Two documents may share fewer by chance, as in "The appeal is dismissed."
SHARED = 0.7  # of the sentences of either copy of a judgment; two formats seldom split alike throughout


class Repeat(NamedTuple):
    """With a `doubt`, it may be another publication after all, and so keeps its own entry."""

    position: int
    first: int
    doubt: str


class Repeats:
    """Records are compared as in the table. Other documents must have the same text, or be one case and share most."""

    def __init__(self) -> None:
        self._identities: list[Identity] = []
        self._copies: dict[int, int] = {}
        self._texts: dict[int, int] = {}
        self._cases: defaultdict[str, list[tuple[int, set[int]]]] = defaultdict(list)

    def add(self, document: DocumentRows) -> None:
        position, judgment = len(self._identities), document.is_judgment
        title = document.title or str(document.about.meta.get("meta_title", ""))
        identity = Identity() if judgment else Identity.of(title, document.reference)
        self._identities.append(identity)
        if not (identity.doi or identity.pmid or identity.works()):
            first = self._first_copy(document, position)
            self._copies[position] = self._copies.get(first, first)

    def found(self) -> Iterator[Repeat]:
        identities = self._identities
        for position, first in enumerate(firsts(identities)):
            if first != position:
                yield Repeat(position, first, doubt(identities[position], identities[first]))
            elif self._copies.get(position, position) != position:
                yield Repeat(position, self._copies[position], "")

    def _first_copy(self, document: DocumentRows, position: int) -> int:
        """The opinions of one case can come as separate documents, so a citation alone does not make a copy."""
        sentences = [_letters(row.text) for row in document.whole()]
        if sum(map(len, sentences)) < TELLING_TEXT:
            return position
        case = document.case
        first = self._texts.setdefault(hash((_letters(case.citation), "".join(sentences))), position)
        name = _letters(case.citation or (case.case_name and case.case_name + case.date))
        if first != position or not name:
            return first
        own = set(map(hash, sentences))
        for earlier, theirs in self._cases[name]:
            if len(own & theirs) >= SHARED * max(len(own), len(theirs)):
                return earlier
        self._cases[name].append((position, own))
        return position


def _letters(text: str) -> str:
    return NOT_A_LETTER.sub("", text.lower())
