"""Runs of neighbouring sentences with one role and one speaker, for search and retrieval."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from statistics import fmean

from rrl_cli.core.errors import warn
from rrl_cli.core.escaping import to_json
from rrl_cli.exports.rows import DocumentRows, StoredRow
from rrl_cli.exports.shapes import SHAPERS, Record, SearchPassage, Shape

MAX_WORDS = 200
REFERENCE_KEYS = ("authors", "year", "journal", "doi", "pmid")
NO_REFERENCE = (
    "{} has rows of sentences, which lack the title, authors, year and DOI. For those, label with --per document."
)


def passage_lines(documents: Iterable[DocumentRows], shape: Shape, max_words: int) -> Iterator[str]:
    warned = False
    for document in documents:
        if not (warned or document.about.reference or document.is_judgment or any(document.reference)):
            warned = True
            warn(NO_REFERENCE.format(document.doc_id))
        origin = _origin(document)
        for run in runs(document.in_order(), max_words):
            yield to_json(SHAPERS[shape](_passage(run, document.title, origin))) + "\n"


def _origin(document: DocumentRows) -> Record:
    """What a hit is cited and filtered by. A judgment's year is that of its date."""
    case, reference = document.case, document.reference
    origin = case._asdict() | {key: getattr(reference, key) for key in REFERENCE_KEYS}
    return origin | {"year": reference.year or case.date[:4]}


def runs(rows: Iterable[StoredRow], max_words: int) -> Iterator[list[StoredRow]]:
    """Groups rows into passages. A sentence is never cut, so one of over `max_words` is a passage by itself."""
    run: list[StoredRow] = []
    total = 0
    for row in rows:
        words = len(row.text.split())
        if run and not (_continues(run[-1], row) and total + words <= max_words):
            yield run
            run, total = [], 0
        run.append(row)
        total += words
    if run:
        yield run


def _continues(last: StoredRow, row: StoredRow) -> bool:
    return row.follows(last) and _setting(row) == _setting(last)


def _setting(row: StoredRow) -> tuple[str, ...]:
    return row.label, row.opinion, row.voice, row.author


def _passage(run: list[StoredRow], title: str, origin: Record) -> SearchPassage:
    first, last = run[0], run[-1]
    metadata = {
        "doc_id": first.doc_id,
        "record_id": first.record_id,
        "source": first.source,
        "title": title,
        "label": first.label,
        "confidence": round(fmean(row.confidence for row in run), 4),
        "review": any(row.review for row in run),
        "index": first.index,
        "last_index": last.index,
        "start": first.start,
        "end": last.end,
        "page": first.page,
        "last_page": last.page,
        "paragraph_number": first.paragraph_number,
        "section": first.section,
        "opinion": first.opinion,
        "voice": first.voice,
        "author": first.author,
        "model": first.model,
        **origin,
        **first.meta,
    }
    return SearchPassage(f"{first.doc_id}#{first.index}-{last.index}", " ".join(row.text for row in run), metadata)
