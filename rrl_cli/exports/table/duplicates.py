"""Which of a search's records are copies of one publication, and which may be."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import product, starmap
from typing import NamedTuple

from rrl_cli.exports.table.comparison import Comparison
from rrl_cli.exports.table.identity import Identity

TITLE_END = 15  # letters
NEIGHBOURS = 12  # so that thousands of records with one DOI or one title take linear time

# Only records that share one of these keys are compared. The surest come first, so that a record which would fit two
# publications joins the one whose id it has.
KEYS: tuple[Callable[[Identity], Hashable], ...] = (
    lambda own: own.pmid,
    lambda own: own.doi and (own.doi, own.title),
    lambda own: own.first_page and (own.title, own.volume, own.first_page),
    lambda own: own.abstract and (own.title, own.abstract),
    lambda own: own.doi,
    lambda own: own.title,
    lambda own: own.first_page and own.volume and (own.volume, own.first_page, own.year),
    lambda own: own.title and own.author.surnames and (own.author.surnames[0], own.title[:TITLE_END]),
    lambda own: own.title and own.author.surnames and (own.author.surnames[0], own.title[-TITLE_END:]),
)


class Doubt(NamedTuple):
    """The first record of an earlier publication that this one may be, and the fields in which the two differ."""

    first: int
    differences: list[str]

    @property
    def reason(self) -> str:
        if not self.differences:
            return "they give too little to compare"
        *others, last = (f"the {name}" for name in self.differences)
        return f"{', '.join(others)} and {last} differ" if others else f"{last} differs"


class Duplicates(NamedTuple):
    """`firsts` has, for each record, the position of the first that is certainly the same publication, or its own.

    `doubts` has the closest doubtful match of each such first record that has one.
    """

    firsts: list[int]
    doubts: dict[int, Doubt]


def find_duplicates(records: Sequence[Identity]) -> Duplicates:
    groups, doubtful = _Groups(records), set[tuple[int, int]]()
    for one, other in _candidates(records):
        if groups.firsts[one] != groups.firsts[other] and (one, other) not in doubtful:
            pair = Comparison.of(records[one], records[other])
            if pair.certain and groups.can_join(one, other):
                groups.join(one, other)
            elif pair.certain or pair.possible:
                doubtful.add((one, other))
    doubts: dict[int, Doubt] = {}
    for one, other in sorted(doubtful):
        first, later = sorted((groups.firsts[one], groups.firsts[other]))
        if first != later:
            doubt = Doubt(first, groups.differences(one, other))
            doubts[later] = min(doubts.get(later, doubt), doubt, key=lambda own: len(own.differences))
    return Duplicates(groups.firsts, dict(sorted(doubts.items())))


def _candidates(records: Sequence[Identity]) -> Iterator[tuple[int, int]]:
    """Pairs each record with the last few before it that share a key."""
    for key_of in KEYS:
        seen: defaultdict[Hashable, list[int]] = defaultdict(list)
        for position, record in enumerate(records):
            if key := key_of(record):
                yield from ((earlier, position) for earlier in seen[key][-NEIGHBOURS:])
                seen[key].append(position)


class _Groups:
    """The records that are certainly one publication."""

    def __init__(self, records: Sequence[Identity]) -> None:
        self._records = records
        self.firsts = list(range(len(records)))
        self._members: dict[int, list[int]] = {}
        self._versions: dict[int, dict[Identity, None]] = {}

    def can_join(self, one: int, other: int) -> bool:
        """A record that says little can match two publications, and must not make them one."""
        return not any(pair.contradicted for pair in self._across(one, other))

    def differences(self, one: int, other: int) -> list[str]:
        own = Comparison.of(self._records[one], self._records[other])
        telling = (pair for pair in self._across(one, other) if pair.contradicted)
        return own.differences() or next(telling, own).differences()

    def join(self, one: int, other: int) -> None:
        first, later = sorted((self.firsts[one], self.firsts[other]))
        self._versions[first] = self._versions_of(first) | self._versions_of(later)
        self._versions.pop(later, None)
        moved = self._members.pop(later, [later])
        self._members.setdefault(first, [first]).extend(moved)
        for position in moved:
            self.firsts[position] = first

    def _versions_of(self, position: int) -> dict[Identity, None]:
        """The different records of its group, in order."""
        return self._versions.get(self.firsts[position]) or {self._records[position]: None}

    def _across(self, one: int, other: int) -> Iterator[Comparison]:
        return starmap(Comparison.of, product(self._versions_of(one), self._versions_of(other)))
