"""Keeping count of a search's records: which repeat others, which have no abstract, and which are missing."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rrl_cli.core.reporting import Reporter
from rrl_cli.exports.rows import DocumentRows
from rrl_cli.exports.table.duplicates import Duplicates, find_duplicates
from rrl_cli.exports.table.identity import Identity, identity_of
from rrl_cli.pipeline.wording import counted, some_of

NAMED = 3
NO_ABSTRACT, CHECK = "No abstract", "Check duplicate"
PARTNER = re.compile(f"{CHECK}: may repeat (.+), but ")
RELABEL = (
    "comes without one, as it does in rows of sentences and in those of an earlier release. "
    "Label the exports again, with --per document --keep-empty."
)


class Listed(NamedTuple):
    doc_id: str
    source: str
    judgment: bool
    blank: bool
    identity: Identity


class Verdict(NamedTuple):
    """An entry's `note` and `duplicate_of` cells, and the positions of the copies that are left out in its favour."""

    cells: dict[str, str]
    copies: list[int]


class Counts(NamedTuple):
    """Of the records: how many each file has, how many are certain copies, and how many others lack an abstract."""

    sources: Counter[str]
    repeats: int
    blanks: int


class Register:
    """Tracks an export's records. With `unique`, keeps each publication's first with an abstract, or else its first."""

    def __init__(self, unique: bool) -> None:
        self.unique = unique
        self.listed: list[Listed] = []
        self._unreferenced = ""

    def add(self, document: DocumentRows) -> None:
        about, judgment, blank = document.about, document.is_judgment, not (document.rows or document.dropped)
        self.listed.append(Listed(about.doc_id, about.source, judgment, blank, identity_of(document)))
        if about.reference is None and not judgment:
            self._unreferenced = self._unreferenced or about.doc_id

    def verdicts(self) -> Iterator[tuple[int, Verdict]]:
        """The position and the verdict of each document that has a line."""
        for position, (listed, first) in enumerate(zip(self.listed, self._duplicates.firsts, strict=True)):
            best = self._publications[first][0]
            if self.unique and position != best:
                continue
            notes = [NO_ABSTRACT] if listed.blank else []
            if listed.blank and not self.listed[best].blank:
                notes.append(f"its duplicate {self.listed[best].doc_id} has one")
            is_copy = position != self._shown(first)
            if not is_copy and (doubt := self._duplicates.doubts.get(first)):
                notes.append(f"{CHECK}: may repeat {self.listed[self._shown(doubt.first)].doc_id}, but {doubt.reason}")
            cells = {"note": "; ".join(notes), "duplicate_of": self.listed[first].doc_id if is_copy else ""}
            yield position, Verdict(cells, self._publications[first][1:] if self.unique else [])

    def line_for(self, position: int, as_copy: bool) -> int:
        """The record whose line takes what was decided of this one. A copy's own line stays so, while it has one."""
        return position if as_copy and not self.unique else self._shown(self._duplicates.firsts[position])

    def is_repeated(self, position: int, as_copy: bool) -> bool:
        """Whether its publication has further lines, and this is a copy or the first, as `as_copy` says."""
        first = self._duplicates.firsts[position]
        return not self.unique and len(self._publications[first]) > 1 and as_copy == (position != first)

    def is_doubted(self, position: int) -> bool:
        """Whether its publication may repeat another, or be repeated by one."""
        return self._duplicates.firsts[position] in self._doubted

    def counts(self) -> Counts:
        sources = Counter(listed.source for listed in self.listed if not listed.judgment)
        kept = [self.listed[own[0]] for own in self._publications.values() if not self.listed[own[0]].judgment]
        return Counts(sources, sources.total() - len(kept), sum(listed.blank for listed in kept))

    def gaps(self) -> Iterator[str]:
        """Warnings that the counts are incomplete."""
        if self._unreferenced:
            yield (
                "Records with no abstract, duplicates and some columns may be missing: "
                f"they need each record's reference, and {self._unreferenced} {RELABEL}"
            )
        elif missing := self._first_missing():
            yield (
                f"{missing} is not among the rows, so the records and their counts are incomplete. "
                "Records with no abstract need --keep-empty when they are labelled."
            )

    def report(self, reporter: Reporter) -> None:
        for warning in self._warnings():
            reporter.warn(warning)
        if not self._unreferenced:
            for line in self._summary():
                reporter.note(line)

    @cached_property
    def _duplicates(self) -> Duplicates:
        return find_duplicates([listed.identity for listed in self.listed])

    @cached_property
    def _publications(self) -> dict[int, list[int]]:
        """The records of each publication, under the position of its first. Those with an abstract lead."""
        publications: defaultdict[int, list[int]] = defaultdict(list)
        for position in sorted(range(len(self.listed)), key=lambda position: self.listed[position].blank):
            publications[self._duplicates.firsts[position]].append(position)
        return publications

    @cached_property
    def _doubted(self) -> set[int]:
        return {first for later, doubt in self._duplicates.doubts.items() for first in (later, doubt.first)}

    def _shown(self, first: int) -> int:
        """The record that stands for a publication."""
        return self._publications[first][0] if self.unique else first

    def _summary(self) -> Iterator[str]:
        sources, repeats, blanks = self.counts()
        if sources and self.unique:
            yield f"Records identified: {sources.total():,}"
            yield from (f"  {source}: {count:,}" for source, count in sources.items())
            yield f"Duplicate records removed: {repeats:,}"
            yield f"Records to screen: {sources.total() - repeats:,} ({blanks:,} with no abstract)"
        elif sources:
            blanks = sum(listed.blank for listed in self.listed)
            advice = ", which --unique leaves out" if repeats else ""
            yield (
                f"{counted(sources.total(), 'record')}: {blanks:,} with no abstract, "
                f"and {counted(repeats, 'duplicate')}{advice}."
            )

    def _warnings(self) -> Iterator[str]:
        if self.unique and any(listed.judgment for listed in self.listed):
            yield "--unique compares bibliographic records only, so every judgment was kept."
        yield from self.gaps()
        if doubtful := [self.listed[self._shown(first)].doc_id for first in self._duplicates.doubts]:
            yield (
                f"{counted(len(doubtful), 'record')} may repeat another, or be a different publication: "
                f"{some_of(doubtful, NAMED)}. Each is kept, with “{CHECK}” in its note."
            )

    def _first_missing(self) -> str:
        """The `doc_id` of the first record that is missing from the rows, or "".

        A file's records are numbered from 1, so a gap shows. A record that is missing from the end of a file does not.
        """
        numbers: defaultdict[str, set[str]] = defaultdict(set)
        for listed in self.listed:
            name, _, number = listed.doc_id.rpartition("/")
            if name and number.isdecimal() and not listed.judgment:
                numbers[name].add(number)
        gaps = (f"{name}/{n}" for name, own in numbers.items() for n in range(1, len(own) + 1) if str(n) not in own)
        return next(gaps, "")
