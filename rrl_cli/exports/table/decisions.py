"""Carrying a reviewer's marks from earlier sheets to the records of a new export.

A `doc_id` is only a position in a file, which changes when a search is run again. So a row must also be the same
publication as the record that gets its marks.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rrl_cli.core.records import Reference
from rrl_cli.core.reporting import Reporter
from rrl_cli.exports.table.comparison import SAME, Comparison
from rrl_cli.exports.table.duplicates import find_duplicates
from rrl_cli.exports.table.identity import Identity
from rrl_cli.exports.table.marks import (
    DECISIONS,
    DIFFER,
    EXCLUDE,
    UNDECIDED,
    Marks,
    decision_of,
    is_settled,
    marks_in,
    merged,
    says_duplicate,
)
from rrl_cli.exports.table.register import CHECK, NAMED, PARTNER, Listed, Register
from rrl_cli.exports.table.screened import Cells, NotScreened, screened_rows
from rrl_cli.pipeline.replacing import hash_of, recall
from rrl_cli.pipeline.wording import counted, some_of

IDENTIFYING = ("title", "abstract", *Reference._fields, "doc_id", "source", "duplicate_of")


class Earlier(NamedTuple):
    """The sheets that were `given`, and the table that the export is about to replace.

    That table `yields` if it holds only what rrl copied from sheets that are given again, and so are more recent.
    """

    given: Sequence[Path] = ()
    replaced: Path | None = None
    yields: bool = False

    @classmethod
    def of(cls, given: Sequence[Path], replaced: Path | None) -> Earlier:
        written = recall(hash_of(replaced)) if replaced else None
        return cls(given, replaced, written is not None and set(written.sheets) <= set(_places(given)))

    @property
    def origins(self) -> list[str]:
        """The sheets in which the new table's decisions were typed."""
        return _places([*self.given, self.replaced] if self.replaced and not self.yields else self.given)


def _places(paths: Sequence[Path]) -> list[str]:
    return [str(path.resolve()) for path in paths]


class MarkedRow(NamedTuple):
    """A row that is `spare` was excluded only because another row is the same publication.

    One that was `doubted` had a possible duplicate in its sheet. `yields` is as in `Earlier`.
    """

    cells: Cells
    identity: Identity
    marks: Marks
    spare: bool
    doubted: bool
    yields: bool


@dataclass(slots=True)
class ScreeningDecisions:
    """`marks` goes by a record's position. `unmatched` has the rows that are about no record of this export."""

    marks: dict[int, Marks] = field(default_factory=dict)
    unmatched: list[Cells] = field(default_factory=list)
    columns: dict[str, None] = field(default_factory=dict)
    differing: list[str] = field(default_factory=list)
    spare: int = 0

    def report(self, reporter: Reporter) -> None:
        if self.marks:
            report_marks(list(self.marks.values()), reporter)
        if self.spare:
            reporter.note(f"{counted(self.spare, 'row')} excluded only as a copy did not exclude the publication.")
        if self.differing:
            reporter.warn(
                f"The decisions on {some_of(self.differing, NAMED)} differ between copies or sheets. "
                f"Each is now maybe, with “{DIFFER.rstrip(': ')}” in its notes."
            )
        if self.unmatched:
            titles = [f"“{cells.get('title') or cells.get('doc_id', ''):.60}”" for cells in self.unmatched]
            reporter.warn(
                f"No record among the rows matches {counted(len(titles), 'screened row')}: {some_of(titles, NAMED)}. "
                "Only a workbook keeps such rows, on its sheet Unmatched."
            )


def report_marks(several: Sequence[Marks], reporter: Reporter) -> None:
    counts = Counter(map(decision_of, several))
    reporter.note(f"Decisions carried: {', '.join(f'{counts[word]:,} {word}' for word in DECISIONS)}.")
    if odd := {marks["decision"] for marks in several if "decision" in marks and decision_of(marks) == UNDECIDED}:
        typed = some_of([f"“{word:.30}”" for word in sorted(odd)], NAMED)
        reporter.warn(f"Kept as typed, but counted as undecided: {typed}. A decision is include, exclude or maybe.")


def carried(earlier: Earlier, register: Register, labels: Collection[str]) -> ScreeningDecisions:
    rows, found = _marked_rows(earlier, labels), ScreeningDecisions()
    gathered: defaultdict[int, list[MarkedRow]] = defaultdict(list)
    unmatched: defaultdict[tuple[str, Identity], list[MarkedRow]] = defaultdict(list)
    for row, position in zip(rows, _positions(rows, register.listed), strict=True):
        found.columns |= dict.fromkeys(row.marks)
        if position is None:
            unmatched[row.cells.get("doc_id", ""), row.identity].append(row)
            continue
        was_copy = "duplicate_of" in row.cells
        line = register.line_for(position, as_copy=was_copy)
        alone = row.doubted and not register.is_doubted(position)
        spare = row.spare or (says_duplicate(row.marks) and (line != position or alone))
        if spare and not (line == position and register.is_repeated(line, as_copy=was_copy)):
            found.spare += 1
            row = row._replace(marks=_undecided(row.marks))
        gathered[line].append(row)
    for line, own in sorted(gathered.items()):
        several = _current(own)
        if marks := merged(several):
            found.marks[line] = marks
        if len({marks["decision"] for marks in several if "decision" in marks}) > 1:
            found.differing.append(register.listed[line].doc_id)
    found.unmatched = [own[0].cells | merged(_current(own)) for own in unmatched.values()]
    return found


def _current(rows: list[MarkedRow]) -> list[Marks]:
    """The rows' marks, without the decisions that later ones replace."""
    own = [row for row in rows if not row.yields and "decision" in row.marks]
    latest = [row for row in own if is_settled(row.marks)] or own or rows
    return [row.marks if row in latest else _undecided(row.marks, row.yields) for row in rows]


def _undecided(marks: Marks, outdated: bool = False) -> Marks:
    """Marks that are `outdated` also lose the note that the decisions differed."""
    notes = (line for line in marks.get("notes", "").splitlines() if not (outdated and line.startswith(DIFFER)))
    dropped = ("decision", "reason") if "decision" in marks else ()
    return {name: text for name, text in (marks | {"notes": "\n".join(notes)}).items() if text and name not in dropped}


def _marked_rows(earlier: Earlier, labels: Collection[str]) -> list[MarkedRow]:
    rows = [row for path in earlier.given for row in _marked_in(path, labels, yields=False)]
    if (path := earlier.replaced) and not any(path.samefile(given) for given in earlier.given):
        with suppress(NotScreened):
            rows += _marked_in(path, labels, yields=earlier.yields)
    return rows


def _marked_in(path: Path, labels: Collection[str], yields: bool) -> Iterator[MarkedRow]:
    marked, repeated, doubted = [], set(), set()
    for cells in screened_rows(path):
        repeated.add(cells.get("duplicate_of"))
        if partner := PARTNER.search(cells.get("note", "")):
            doubted |= {partner[1], cells.get("doc_id")}
        if marks := marks_in(cells, labels):
            marked.append(({name: cells[name] for name in IDENTIFYING if name in cells}, marks, cells.get("note", "")))
    for cells, marks, note in marked:
        if "duplicate_of" in cells:
            spare = says_duplicate(marks) or (decision_of(marks) == EXCLUDE and "reason" not in marks)
        else:
            spare = says_duplicate(marks) and cells.get("doc_id", "") in repeated and CHECK not in note
        reference = Reference(*(cells.get(name, "") for name in Reference._fields))
        identity = Identity.of(cells.get("title", ""), reference, cells.get("abstract", ""))
        yield MarkedRow(cells, identity, marks, spare, cells.get("doc_id") in doubted, yields)


def _positions(rows: Sequence[MarkedRow], listed: Sequence[Listed]) -> list[int | None]:
    """Each row's record: the one with its id if nothing differs, or the only one with its fields, or a certain copy.

    Failing those, someone may have corrected one of its fields.
    """
    by_id: defaultdict[str, list[int]] = defaultdict(list)
    by_fields: defaultdict[Identity, list[int]] = defaultdict(list)
    for position, own in enumerate(listed if rows else ()):
        by_id[own.doc_id].append(position)
        by_fields[own.identity._replace(abstract=0)].append(position)

    def direct(row: MarkedRow) -> int | None:
        alike = by_fields[row.identity._replace(abstract=0)] if row.identity.title else []
        candidates = [*by_id[row.cells.get("doc_id", "")], *(alike if len(alike) == 1 else ())]
        return next((own for own in candidates if listed[own].judgment or _agree(row.identity, listed[own])), None)

    positions = list(map(direct, rows))
    if left := [number for number, position in enumerate(positions) if position is None]:
        firsts = find_duplicates([*(own.identity for own in listed), *(rows[n].identity for n in left)]).firsts
        for number, first in zip(left, firsts[len(listed) :], strict=True):
            row = rows[number]
            corrected = (own for own in by_id[row.cells.get("doc_id", "")] if _corrects(row, listed[own]))
            positions[number] = first if first < len(listed) else next(corrected, None)
    return positions


def _corrects(row: MarkedRow, listed: Listed) -> bool:
    """Never if the row had a possible duplicate, which may now have its id."""
    pair = Comparison.of(row.identity, listed.identity)
    same_text = pair.abstract is SAME and row.identity.abstract == listed.identity.abstract
    return same_text and len(pair.differences()) == 1 and not row.doubted


def _agree(identity: Identity, listed: Listed) -> bool:
    return identity.title == listed.identity.title and not Comparison.of(identity, listed.identity).differences()
