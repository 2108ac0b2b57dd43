"""Works out the speakers of rows that an earlier release saved without `voice`."""

from __future__ import annotations

from collections.abc import Sequence

from rrl_cli.core.records import SEPARATE, Document, Sentence
from rrl_cli.law.passage import Passage
from rrl_cli.law.speakers import attributed


def voiced(rows: Sequence[Passage]) -> list[Sentence]:
    """The rows with their speakers, worked out from their words.

    Their own `opinion` may have been started by the mere mention of a dissent, so it is used only where the words show
    no separate opinion.
    """
    document, sentences = _document_of(rows)
    afresh = attributed(document, [sentence._replace(opinion="") for sentence in sentences])
    if any(s.opinion in SEPARATE for s in afresh) or not any(s.opinion for s in sentences):
        return afresh
    return attributed(document, sentences)


def _document_of(rows: Sequence[Passage]) -> tuple[Document, list[Sentence]]:
    sentences, start = [], 0
    for at, row in enumerate(rows):
        place = (row.page, row.paragraph, row.paragraph_number, row.section)
        sentences.append(Sentence(at, start, start + len(row.text), *place, row.opinion, "", "", row.text))
        start += len(row.text) + 1
    return Document(" ".join(row.text for row in rows)), sentences
