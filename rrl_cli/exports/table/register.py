"""Keeping count of a search's records: which repeat others, which have no abstract, and which are missing."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rrl_cli.core.reporting import Reporter
from rrl_cli.exports.rows import DocumentRows
from rrl_cli.exports.table.duplicates import doubt, firsts
from rrl_cli.exports.table.entries import NO_ABSTRACT, Entry
from rrl_cli.exports.table.identity import Identity
from rrl_cli.pipeline.wording import counted, some_of

NAMED = 3
CHECK = "Check duplicate"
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


class Register:
    """Tracks an export's records. With `unique`, keeps each publication's first with an abstract, or else its first."""

    def __init__(self, unique: bool) -> None:
        self._unique = unique
        self._listed: list[Listed] = []
        self._unreferenced = ""

    def add(self, document: DocumentRows, entry: Entry) -> None:
        about, blank = document.about, not (document.rows or document.dropped)
        identity = Identity() if entry.judgment else Identity.of(entry.cells["title"], document.reference)
        self._listed.append(Listed(about.doc_id, about.source, entry.judgment, blank, identity))
        if about.reference is None and not entry.judgment:
            self._unreferenced = self._unreferenced or about.doc_id

    def verdicts(self) -> Iterator[dict[str, str] | None]:
        """For each document, its `note` and `duplicate_of` cells, or None if `unique` leaves it out."""
        for position, (listed, first) in enumerate(zip(self._listed, self._firsts, strict=True)):
            best = self._best[first]
            if self._unique:
                yield {} if position == best else None
                continue
            notes = [NO_ABSTRACT] if listed.blank else []
            if listed.blank and not self._listed[best].blank:
                notes.append(f"its duplicate {self._listed[best].doc_id} has one")
            if position in self._doubts:
                notes.append(f"{CHECK}: {self._doubts[position]}")
            yield {"note": "; ".join(notes), "duplicate_of": self._listed[first].doc_id if first != position else ""}

    def report(self, reporter: Reporter) -> None:
        for warning in self._warnings():
            reporter.warn(warning)
        if not self._unreferenced:
            for line in self._counts():
                reporter.note(line)

    @cached_property
    def _firsts(self) -> list[int]:
        return firsts([listed.identity for listed in self._listed])

    @cached_property
    def _doubts(self) -> dict[int, str]:
        repeats = ((position, first) for position, first in enumerate(self._firsts) if position != first)
        listed = self._listed
        return {own: why for own, first in repeats if (why := doubt(listed[own].identity, listed[first].identity))}

    @cached_property
    def _best(self) -> dict[int, int]:
        best: dict[int, int] = {}
        for position, first in enumerate(self._firsts):
            if self._listed[best.setdefault(first, position)].blank and not self._listed[position].blank:
                best[first] = position
        return best

    def _counts(self) -> Iterator[str]:
        sources = Counter(listed.source for listed in self._listed if not listed.judgment)
        kept = [self._listed[position] for position in self._best.values() if not self._listed[position].judgment]
        repeats, blanks = sources.total() - len(kept), sum(listed.blank for listed in kept)
        if sources and self._unique:
            yield f"Records identified: {sources.total():,}"
            yield from (f"  {source}: {count:,}" for source, count in sources.items())
            yield f"Duplicate records removed: {repeats:,}"
            yield f"Records to screen: {len(kept):,} ({blanks:,} with no abstract)"
        elif sources:
            blanks = sum(listed.blank for listed in self._listed)
            advice = ", which --unique leaves out" if repeats else ""
            yield (
                f"{counted(sources.total(), 'record')}: {blanks:,} with no abstract, "
                f"and {counted(repeats, 'duplicate')}{advice}."
            )

    def _warnings(self) -> Iterator[str]:
        if self._unique and any(listed.judgment for listed in self._listed):
            yield "--unique compares bibliographic records only, so every judgment was kept."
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
        if doubtful := [self._listed[position].doc_id for position in self._doubts]:
            where = "A table made without --unique marks" if self._unique else "`note` marks"
            yield (
                f"{counted(len(doubtful), 'duplicate')} may be another publication, as a conference abstract and its "
                f"paper are: {some_of(doubtful, NAMED)}. {where} each with “{CHECK}”."
            )

    def _first_missing(self) -> str:
        """The `doc_id` of the first record that is missing from the rows, or "".

        A file's records are numbered from 1, so a gap shows. A record that is missing from the end of a file does not.
        """
        numbers: defaultdict[str, set[str]] = defaultdict(set)
        for listed in self._listed:
            name, _, number = listed.doc_id.rpartition("/")
            if name and number.isdecimal() and not listed.judgment:
                numbers[name].add(number)
        gaps = (f"{name}/{n}" for name, own in numbers.items() for n in range(1, len(own) + 1) if str(n) not in own)
        return next(gaps, "")
