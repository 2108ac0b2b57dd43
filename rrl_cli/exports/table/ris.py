"""Records as RIS, with the roles in a note, for screening tools and reference managers."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rrl_cli.core.escaping import one_line
from rrl_cli.exports.rows import META
from rrl_cli.exports.table.entries import Entry
from rrl_cli.exports.table.sheet import Sheet

KEPT = {"volume": "VL", "issue": "IS", "pages": "SP", "keywords": "KW", "url": "UR"}
TAG_OPENING = re.compile(r"<(?=[A-Za-z/!?])")  # Zotero reads a note as HTML, in which "a<b and c>d" is "ad"

Field = tuple[str, str]


def records(sheet: Sheet) -> Iterator[str]:
    """An RIS entry for each document. Each value is on one line, so that none can be mistaken for a tag."""
    roles = sheet.roles()
    for entry in sheet.entries():
        own = _case(entry.cells) if entry.judgment else _article(entry)
        fields = ((tag, _flat(value)) for tag, value in (*own, *_kept(entry.cells), ("N1", _note(entry, roles))))
        yield "".join(f"{tag}  - {value}\r\n" for tag, value in fields if value) + "ER  - \r\n\r\n"


def _flat(value: str) -> str:
    value = value.replace("\n", " ").strip()
    return value if value.isprintable() else one_line(value)


def _article(entry: Entry) -> Iterator[Field]:
    cells = entry.cells
    yield from (("TY", "JOUR"), ("TI", cells["title"]))
    yield from (("AU", author) for author in cells["authors"].split(";"))
    yield from (("PY", cells["year"]), ("T2", cells["journal"]), ("DO", cells["doi"]), ("AB", entry.abstract))
    if pmid := cells["pmid"]:
        yield from (("AN", pmid), ("UR", f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/"))
    if cells["record_id"] not in (pmid, cells["doi"]):
        yield "ID", cells["record_id"]


def _case(cells: dict[str, str]) -> Iterator[Field]:
    yield from (("TY", "CASE"), ("TI", cells["case_name"] or cells["title"] or cells["doc_id"]))
    yield from (("PB", cells["court"]), ("DA", cells["date"].replace("-", "/")), ("SV", cells["docket"]))


def _kept(cells: dict[str, str]) -> Iterator[Field]:
    for name, tag in KEPT.items():
        value = cells.get(META + name, "")
        yield from ((tag, item) for item in (value.split(";") if tag in ("KW", "UR") else [value]))


def _note(entry: Entry, roles: list[str]) -> str:
    cells = entry.cells
    kept = [name for name in cells if name.startswith(META) and name.removeprefix(META) not in KEPT]
    named = [
        *((name, cells.get(name)) for name in ("citation", "outcome", "outcome_text")),
        *((code, entry.roles.get(code)) for code in roles),
        *((name, cells.get(name)) for name in ("duplicate_of", *kept, "doc_id")),
    ]
    parts = [cells.get("note"), *(f"{name}: {value}" for name, value in named if value)]
    return TAG_OPENING.sub("< ", " | ".join(filter(None, parts)))
