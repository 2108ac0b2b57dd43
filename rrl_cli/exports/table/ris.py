"""Records as RIS, with the roles in a note, for screening tools and reference managers."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from rrl_cli.core.escaping import one_line
from rrl_cli.core.labels import KNOWN
from rrl_cli.core.reporting import Reporter
from rrl_cli.exports.rows import META
from rrl_cli.exports.table.cells import REVIEWERS_COLUMNS, WITH_JUDGMENTS, Text
from rrl_cli.exports.table.decisions import report_marks
from rrl_cli.exports.table.entries import Entry
from rrl_cli.exports.table.marks import UNDECIDED, decision_of, marks_in, merged
from rrl_cli.exports.table.screened import Cells, screened_rows

KEPT = {"volume": "VL", "issue": "IS", "pages": "SP", "keywords": "KW", "url": "UR"}
TAG_OPENING = re.compile(r"<(?=[A-Za-z/!?])")  # Zotero reads a note as HTML, in which "a<b and c>d" is "ad"

Field = tuple[str, str]


def records(
    entries: Iterable[Entry], roles: Sequence[str], wanted: Collection[str], reporter: Reporter
) -> Iterator[str]:
    """An RIS entry for each, or for those with a `wanted` decision.

    Each value is on one line, so that none can be mistaken for a tag.
    """
    written = False
    for entry in entries:
        if not wanted or decision_of(entry.marks) in wanted:
            own = _case(entry.cells) if entry.judgment else _article(entry.cells)
            fields = (*own, *_kept(entry.cells), *_keywords(entry), ("N1", _note(entry, roles)))
            yield "".join(f"{tag}  - {flat}\r\n" for tag, value in fields if (flat := _flat(value))) + "ER  - \r\n\r\n"
            written = True
    if wanted and not written:
        reporter.warn(f"No record has the decision {' or '.join(wanted)}.")


def of_sheet(path: Path, wanted: Collection[str], reporter: Reporter) -> Iterator[str]:
    """A screening sheet's rows as they stand. One that was also copied to another of its sheets comes once."""
    rows: defaultdict[tuple[str | int, str], list[Cells]] = defaultdict(list)
    for number, cells in enumerate(screened_rows(path)):
        rows[cells.get("doc_id", number), cells.get("title", "")].append(cells)
    entries = [_entry(own, f"{path.name}/{number}") for number, own in enumerate(rows.values(), 1)]
    yield from records(entries, list(KNOWN), wanted, reporter)
    report_marks([entry.marks for entry in entries], reporter)


def _entry(rows: list[Cells], spare_id: str) -> Entry:
    cells = defaultdict(str, {"doc_id": spare_id} | rows[0])
    roles = {name: Text(text) for name, text in cells.items() if name in KNOWN}
    return Entry(WITH_JUDGMENTS in cells and "outcome" in cells, cells, roles, merged(list(map(marks_in, rows))))


def _flat(value: str) -> str:
    value = value.replace("\n", " ").strip()
    return value if value.isprintable() else one_line(value)


def _article(cells: dict[str, str]) -> Iterator[Field]:
    yield from (("TY", "JOUR"), ("TI", cells["title"]))
    yield from (("AU", author) for author in cells["authors"].split(";"))
    yield from (("PY", cells["year"]), ("T2", cells["journal"]), ("DO", cells["doi"]), ("AB", cells["abstract"]))
    if pmid := cells["pmid"]:
        yield from (("AN", pmid), ("UR", f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/"))
    if cells["record_id"] not in (pmid, cells["doi"]):
        yield "ID", cells["record_id"]


def _case(cells: dict[str, str]) -> Iterator[Field]:
    yield from (("TY", "CASE"), ("TI", cells["case_name"] or cells["title"] or cells["doc_id"]))
    yield from (("PB", cells["court"]), ("DA", cells["date"].replace("-", "/")), ("SV", cells["docket"]))


def _kept(cells: dict[str, str]) -> Iterator[Field]:
    for name, tag in KEPT.items():
        value = cells.get(name) or cells.get(META + name, "")
        yield from ((tag, item) for item in (value.split(";") if tag in ("KW", "UR") else [value]))


def _keywords(entry: Entry) -> Iterator[Field]:
    """A reference manager can filter by these, which it cannot do by a note."""
    if decision_of(entry.marks) != UNDECIDED:
        yield from (("KW", f"{name}: {entry.marks[name]}") for name in ("decision", "reason") if name in entry.marks)


def _note(entry: Entry, roles: Sequence[str]) -> str:
    cells = entry.cells
    kept = [name for name in cells if name.startswith(META) and name.removeprefix(META) not in KEPT]
    named = [
        *(dict.fromkeys(REVIEWERS_COLUMNS, "") | entry.marks).items(),
        *((name, cells.get(name)) for name in ("citation", "outcome", "outcome_text") if entry.judgment),
        *((code, entry.roles[code].marked()) for code in roles if code in entry.roles),
        *((name, cells.get(name)) for name in ("duplicate_of", *kept, "doc_id")),
    ]
    parts = [cells.get("note"), *(f"{name}: {value}" for name, value in named if value)]
    return TAG_OPENING.sub("< ", " | ".join(filter(None, parts)))
