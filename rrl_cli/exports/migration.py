"""Brings the rows of earlier releases up to date as they are read. No other code knows that they differed.

A key that rows gain needs a step here, unless its default in `Row` will do. A case and an outcome need none, since
they are worked out for any rows that come without them.
"""

from __future__ import annotations

from collections.abc import Callable

from rrl_cli.core.labels import JUDGMENT, parts_of
from rrl_cli.core.records import SEPARATE, Document, Sentence
from rrl_cli.exports.rows import DocumentRows, StoredRow
from rrl_cli.law.citations import citations_in
from rrl_cli.law.speakers import attributed

JUDGMENT_CODES = {label.code for label in JUDGMENT}


def migrated(document: DocumentRows) -> DocumentRows:
    """The document, with each key that all its rows lack worked out from the others."""
    for key, step in STEPS.items():
        if document.rows and all(key in row.absent for row in document.rows):
            step(document.in_order())
    return document


def _add_speakers(rows: list[StoredRow]) -> None:
    """Only their labels show that such rows are a judgment's.

    Their own `opinion` may have been started by the mere mention of a dissent, so it is used only where the words show
    no separate opinion.
    """
    if not all(row.label in JUDGMENT_CODES for row in rows):
        return
    document, sentences = _as_split(rows)
    spoken = attributed(document, [sentence._replace(opinion="") for sentence in sentences])
    if any(row.opinion for row in rows) and not any(sentence.opinion in SEPARATE for sentence in spoken):
        spoken = attributed(document, sentences)
    for row, sentence in zip(rows, spoken, strict=True):
        row.opinion, row.voice, row.author = sentence.opinion, sentence.voice, sentence.author


def _add_citations(rows: list[StoredRow]) -> None:
    if any(row.voice for row in rows):
        for row, citations in zip(rows, citations_in([row.text for row in rows]), strict=True):
            row.citations = citations


def _add_parts(rows: list[StoredRow]) -> None:
    """The other labels' probabilities are gone, so a part is that of the label, and is at least as sure."""
    for row, part in zip(rows, parts_of([row.label for row in rows]), strict=True):
        row.part, row.part_confidence = part, row.confidence


def _as_split(rows: list[StoredRow]) -> tuple[Document, list[Sentence]]:
    sentences, start = [], 0
    for at, row in enumerate(rows):
        place = (row.page, row.paragraph, row.paragraph_number, row.section)
        sentences.append(Sentence(at, start, start + len(row.text), *place, row.opinion, "", "", row.text))
        start += len(row.text) + 1
    return Document(" ".join(row.text for row in rows)), sentences


STEPS: dict[str, Callable[[list[StoredRow]], None]] = {
    "voice": _add_speakers,
    "citations": _add_citations,
    "part": _add_parts,
}
"""In the order in which they run, since a step may use what an earlier one added."""
