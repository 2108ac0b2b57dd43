"""What a document is called in a list, and how a quotation from it is cited."""

from __future__ import annotations

from typing import NamedTuple

from rrl_cli.exports.rows import DocumentRows
from rrl_cli.exports.table.identity import DOI

OPENING_WORDS = 14


class Naming(NamedTuple):
    """A document that names itself nowhere is `untitled`: its first words stand in, and it is cited by its file."""

    title: str
    untitled: bool
    details: list[str]
    source: str


def naming(document: DocumentRows) -> Naming:
    own = document.title or str(document.about.meta.get("meta_title", ""))
    title, details, source = _case(document, own) if document.is_judgment else _record(document, own)
    return Naming(title or _opening(document), not title, list(filter(None, details)), source)


def _case(document: DocumentRows, own: str) -> tuple[str, list[str], str]:
    case = document.case
    name = case.case_name or own
    docket = f"No. {case.docket}" if case.docket[:1].isdigit() else case.docket
    decided = _joined(", ", case.court, case.date)
    source = _joined(", ", name or ("" if case.citation else document.doc_id), case.citation or docket)
    if decided and not case.citation:
        source += f" ({decided})"
    return name or case.citation, [case.citation if name else "", case.court, case.date, docket], source


def _record(document: DocumentRows, title: str) -> tuple[str, list[str], str]:
    reference = document.reference
    first, _, others = reference.authors.partition(";")
    authors = f"{first} et al." if others else first
    published, ids = _joined(" ", reference.journal, reference.year), _ids(document)
    parts = [authors, title or ("" if ids else document.doc_id), published, *ids]
    *closed, last = filter(None, parts)
    source = " ".join([*(part if part.endswith((".", "?", "!")) else f"{part}." for part in closed), last])
    return title, [authors, published, *ids], source


def _ids(document: DocumentRows) -> list[str]:
    """Rows without a reference have only the record's id, and a bare number need not be a PMID."""
    reference, own = document.reference, document.about.record_id
    named = [f"{name}: {value}" for name, value in (("PMID", reference.pmid), ("DOI", reference.doi)) if value]
    return named or ([f"{'DOI' if DOI.fullmatch(own) else 'ID'}: {own}"] if own else [])


def _opening(document: DocumentRows) -> str:
    words = [word for row in document.whole()[:OPENING_WORDS] for word in row.text.split()]
    return " ".join(words[:OPENING_WORDS]) + "…" * (len(words) > OPENING_WORDS)


def _joined(separator: str, *parts: str) -> str:
    return separator.join(filter(None, parts))
