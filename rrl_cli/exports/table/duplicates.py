"""Which records are the same publication."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence

from rrl_cli.exports.table.identity import Identity, are_one_journal


def firsts(records: Sequence[Identity]) -> list[int]:
    """For each record, the position of the first record of the same publication. That may be its own position.

    Surer evidence is used first, so that a record which would fit two groups joins the one whose id it has.
    """
    groups = _Groups(records)
    for first, later in _pairs([record.doi] if record.doi else [] for record in records):
        groups.join(first, later)
    for first, later in _pairs([record.pmid] if record.pmid else [] for record in records):
        if groups.agree(groups.dois, first, later):
            groups.join(first, later)
    for first, later in _pairs(record.works() for record in records):
        if groups.agree(groups.dois, first, later) and groups.agree(groups.pmids, first, later):
            groups.join(first, later)
    return [groups.first(position) for position in range(len(records))]


def doubt(one: Identity, other: Identity) -> str:
    """A reason why two records that match may be different publications, or "" if there is none.

    The abstracts of a conference can all have one DOI, and any of them can have the title of its paper.
    """
    if (one.doi and one.doi == other.doi) or (one.pmid and one.pmid == other.pmid):
        told = one.title and other.title and one.surnames and other.surnames
        unlike = told and one.title != other.title and set(one.surnames).isdisjoint(other.surnames)
        return "the title and the first author differ" if unlike else ""
    return "" if are_one_journal(one.journal, other.journal) else "the journal differs"


def _pairs(keys: Iterable[Sequence[Hashable]]) -> Iterator[tuple[int, int]]:
    """Yields (first, later) for each record that shares a key with an earlier one. `first` had that key first."""
    seen: dict[Hashable, int] = {}
    for position, own in enumerate(keys):
        for key in own:
            if (first := seen.setdefault(key, position)) != position:
                yield first, position


class _Groups:
    """A union-find of records. Each group's DOI and PMID are stored at the position of its first record."""

    def __init__(self, records: Sequence[Identity]) -> None:
        self._earlier = list(range(len(records)))
        self.dois, self.pmids = [record.doi for record in records], [record.pmid for record in records]

    def first(self, position: int) -> int:
        earlier = self._earlier
        while earlier[position] != position:
            earlier[position] = earlier[earlier[position]]
            position = earlier[position]
        return position

    def agree(self, ids: list[str], one: int, other: int) -> bool:
        return len({ids[self.first(one)], ids[self.first(other)]} - {""}) < 2

    def join(self, one: int, other: int) -> None:
        first, later = sorted((self.first(one), self.first(other)))
        self._earlier[later] = first
        for ids in (self.dois, self.pmids):
            ids[first] = ids[first] or ids[later]
