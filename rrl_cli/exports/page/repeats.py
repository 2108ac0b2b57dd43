"""Which documents repeat an earlier one, so that a list can fold them into it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from heapq import nsmallest
from typing import NamedTuple
from zlib import crc32

from rrl_cli.exports.rows import DocumentRows
from rrl_cli.exports.table.duplicates import NEIGHBOURS, find_duplicates
from rrl_cli.exports.table.identity import NOT_A_LETTER, Identity, identity_of

TELLING_TEXT = 200  # letters. Two documents may share fewer by chance, as in "The appeal is dismissed."
SHARED = 0.7  # of the sentences of either copy of a judgment; two formats seldom split alike throughout
SAMPLE = 32  # sentences, those with the lowest hashes. Two copies all but certainly have one of them in common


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
        self._sentences: dict[int, set[int]] = {}
        self._sampled: defaultdict[tuple[str, int], list[int]] = defaultdict(list)

    def add(self, document: DocumentRows) -> None:
        position, identity = len(self._identities), identity_of(document)
        self._identities.append(identity)
        if not (identity.doi or identity.pmid or identity.title):
            first = self._first_copy(document, position)
            self._copies[position] = self._copies.get(first, first)

    def found(self) -> Iterator[Repeat]:
        firsts, doubts = find_duplicates(self._identities)
        for position in range(len(firsts)):
            if (first := firsts[self._copies.get(position, position)]) != position:
                yield Repeat(position, first, "")
            elif doubt := doubts.get(position):
                yield Repeat(position, doubt.first, doubt.reason)

    def _first_copy(self, document: DocumentRows, position: int) -> int:
        """The opinions of one case can come as separate documents, so a citation alone does not make a copy."""
        sentences = [_letters(row.text) for row in document.whole()]
        if sum(map(len, sentences)) < TELLING_TEXT:
            return position
        case = document.case
        first = self._texts.setdefault(hash((_letters(case.citation), "".join(sentences))), position)
        name = _letters(case.citation or (case.case_name and case.case_name + case.date))
        return first if first != position or not name else self._first_of_case(name, sentences, position)

    def _first_of_case(self, name: str, sentences: list[str], position: int) -> int:
        """Compares it only with the few that share most of its sample, so that one citation can have thousands."""
        own = {crc32(sentence.encode()) for sentence in sentences}
        holders = [self._sampled[name, sentence] for sentence in nsmallest(SAMPLE, own)]
        votes = Counter[int]()
        for holder in holders:  # a sentence that many have, such as a form of order, says little
            votes.update(dict.fromkeys(holder[-NEIGHBOURS:], 1 if len(holder) > NEIGHBOURS else SAMPLE))
        for earlier, _ in votes.most_common(NEIGHBOURS):
            if much_the_same(own, self._sentences[earlier]):
                return earlier
        self._sentences[position] = own
        for holder in holders:
            holder.append(position)
        return position


def much_the_same(one: set[int], other: set[int]) -> bool:
    return len(one & other) >= SHARED * max(len(one), len(other))


def _letters(text: str) -> str:
    return NOT_A_LETTER.sub("", text.lower())
