"""A judgment's sentences and footnotes, each with its place and whose words it gives."""

from __future__ import annotations

import math
import re
from typing import NamedTuple

from rrl_cli.exports.brief.parts import place
from rrl_cli.exports.page.footnotes import Footnote, placed_footnotes
from rrl_cli.exports.page.opinions import Opinions
from rrl_cli.exports.places import placed
from rrl_cli.exports.rows import DocumentRows, StoredRow

COURT, UNKNOWN = "court", "unknown"
REPORTED = {"ARG_PETITIONER": "party", "ARG_RESPONDENT": "party", "RLC": "lower court"}
SEPARATE = {"dissent": "dissent", "concurrence": "concurrence", "separate": "separate opinion"}
RELIES = re.compile(
    r"(?i)^[^“\"(]{0,60}?\b(?:counsel|appellants?|respondents?|plaintiffs?|defendants?|petitioners?|applicants?"
    r"|claimants?|complainants?) (?:\w+ ){0,4}?"
    r"(?:rel(?:y|ies|ied) (?:\w+ )?(?:up)?on|cite[sd]?|referr?(?:s|ed)? (?:\w+ )?to)\b"
)


class CitingText(NamedTuple):
    """A sentence or a footnote. `number` counts the sentences and then the notes.

    `index` is that of the sentence, or of the one with the note's mark if that is known. `by_the_court` says that the
    court wrote it, even if it reports a party, and `decides` that it is in an opinion known to be the majority's.
    """

    number: int
    index: int | None  # type: ignore[assignment]
    is_note: bool
    text: str
    place: str
    label: str
    whose: str
    by_the_court: bool
    decides: bool

    @property
    def order(self) -> tuple[float, int]:
        return math.inf if self.index is None else self.index, self.number


def sources_of(document: DocumentRows) -> tuple[list[CitingText], list[CitingText], dict[int, tuple[int, int]]]:
    """The sentences, the footnotes, and the sentence and offset of each footnote's mark, all by their numbers."""
    rows = placed(document)
    opinions = Opinions(rows, True)
    sentences = [_sentence(number, row, opinions) for number, row in enumerate(rows)]
    marked = {source.index: source for source in sentences}
    notes, marks = [], {}
    for number, note in enumerate(placed_footnotes(document, opinions), len(rows)):
        sentence = None if note.index is None else marked[note.index]
        notes.append(_note(number, note, sentence, opinions))
        if sentence and note.cut is not None:
            before = sentence.text.encode("utf-16-le", "replace")[: 2 * note.cut]
            marks[number] = (sentence.number, len(before.decode("utf-16-le", "replace")))
    return sentences, notes, marks


def _sentence(number: int, row: StoredRow, opinions: Opinions) -> CitingText:
    voice = opinions.voice(row)
    writer = _writer(opinions.of(row), opinions)
    if voice == "editorial" or (voice and writer == COURT):
        writer = UNKNOWN if voice == "unsure" else voice
    whose = writer
    if writer == COURT:
        whose = "party" if RELIES.match(row.text) else REPORTED.get(row.label, COURT)
    decides = row.opinion == "majority"
    return CitingText(number, row.index, False, row.text, place(row), row.label, whose, writer == COURT, decides)


def _note(number: int, note: Footnote, sentence: CitingText | None, opinions: Opinions) -> CitingText:
    """A footnote gives the words of its sentence's speaker, but one on a quotation is the judge's own."""
    name = f"n.{note.label}" if note.label else "footnote"
    if sentence is None:
        writer = UNKNOWN if opinions.heard.unmarked else _writer(note.opinion, opinions)
        return CitingText(number, None, True, note.text, name, "", writer, writer == COURT, False)
    whose = COURT if sentence.whose == "quotation" else sentence.whose
    return sentence._replace(
        number=number, is_note=True, text=note.text, place=f"{sentence.place}, {name}", whose=whose
    )


def _writer(opinion: int | None, opinions: Opinions) -> str:
    if opinion is None:
        return UNKNOWN if opinions.heard.separate else COURT
    return SEPARATE.get(opinions.listed[opinion].kind, COURT)
