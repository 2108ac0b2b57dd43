"""Which sentence each footnote hangs on, or failing that, which opinion."""

from __future__ import annotations

import re
from bisect import bisect_left
from dataclasses import dataclass
from itertools import pairwise

from rrl_cli.exports.page.opinions import Opinions
from rrl_cli.exports.rows import DocumentRows, StoredRow
from rrl_cli.readers.layout.asides import footnotes

LABEL = re.compile(r"[\[(]?(\d{1,4}|[*†‡]{1,3})[\])]?[.:]?\s+(?=\S)")


@dataclass(slots=True)
class Footnote:
    """Its mark stood `cut` UTF-16 units into the sentence with that `index`. What is not known is None."""

    label: str
    text: str
    opinion: int | None = None
    index: int | None = None
    cut: int | None = None


def placed_footnotes(document: DocumentRows, opinions: Opinions) -> list[Footnote]:
    texts = footnotes(document.notes)
    if not (texts and document.is_judgment):
        return [Footnote("", text) for text in texts]
    notes, rows = list(map(_labelled, texts)), document.whole()
    for note, offset in zip(
        notes, document.note_offsets if len(document.note_offsets) == len(notes) else (), strict=False
    ):
        if row := _marked(rows, offset):
            note.opinion, note.index, note.cut = opinions.of(row), row.index, _cut(row, document.text, offset)
    if len(rows) == rows[-1].index + 1:  # rows that were taken out beforehand may have held a whole opinion
        _infer_opinions(notes, len(opinions.listed))
    return notes


def _labelled(text: str) -> Footnote:
    label = LABEL.match(text)
    return Footnote(label[1], text[label.end() :]) if label else Footnote("", text)


def _marked(rows: list[StoredRow], offset: int) -> StoredRow | None:
    """The sentence that the mark stood in or after, unless that is missing from the rows."""
    before = bisect_left(rows, offset, key=lambda row: row.start) - 1
    if before < 0:
        return None
    row = rows[before]
    return row if offset <= row.end or (before + 1 < len(rows) and rows[before + 1].follows(row)) else None


def _cut(row: StoredRow, text: str, offset: int) -> int:
    """Where page furniture lies within the sentence, the mark goes to its end."""
    before = " ".join(text[row.start : offset].split())
    return len((before if before and row.text.startswith(before) else row.text).encode("utf-16-le", "replace")) // 2


def _infer_opinions(notes: list[Footnote], opinions: int) -> None:
    """Of notes whose marks were not found: by their neighbours, or else if the numbers start once for each opinion."""
    marked = [number for number, note in enumerate(notes) if note.index is not None]
    for first, last in pairwise(marked):
        if notes[first].opinion == notes[last].opinion:
            for note in notes[first + 1 : last]:
                note.opinion = notes[first].opinion
    series = [notes] if opinions == 1 else _series(notes)
    agreed = all(note.opinion == own for own, run in enumerate(series) for note in run if note.index is not None)
    if len(series) == opinions and agreed:
        for own, run in enumerate(series):
            for note in run:
                note.opinion = own


def _series(notes: list[Footnote]) -> list[list[Footnote]]:
    """The runs of notes numbered from 1. A note with another kind of label is in none."""
    series: list[list[Footnote]] = []
    for note in notes:
        if note.label == "1":
            series.append([])
        if series and note.label.isdecimal():
            series[-1].append(note)
    return series
