"""Footnotes in text copied from pages: lines that are numbered in turn, and whose marks stand above them."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import median
from typing import NamedTuple

from rrl_cli.core.records import Span
from rrl_cli.readers.layout.cues import closes, ends_sentence, starts_item
from rrl_cli.readers.layout.endnotes import endnotes
from rrl_cli.readers.layout.lines import TextLine
from rrl_cli.readers.layout.note_marks import Marks
from rrl_cli.readers.layout.spans import collapsed, excerpt

NEAR = 12  # lines
LONGEST_NOTE = 70  # lines on one page
REACH = 6000  # characters from a mark to its note
LONGEST_SKIP = 4  # notes
SLIP_RULE = "——————"  # the US Supreme Court's, above each page's notes
RULE = re.compile(r"[—_–-]{4,40}")
MONTH = r"(?:Jan|Febr)uary|March|April|May|June|July|August|(?:Septem|Octo|Novem|Decem)ber"
OPENING = re.compile(
    rf"([1-9]\d{{0,2}}|[*†‡])(?:$|/? ?(?=[A-Z“‘\"'(\[§¶])(?!(?:{MONTH}),? (?:\d{{4}}|[a-z]))"
    r"| (?=\d|supra|ibid|id\.|see |at |paras? |https?:|www|ss? ?\d))"
)
PARAGRAPH = re.compile(r"(?:[\[{] ?¶? ?\d+\.? ?[\]}]|¶ ?\d+) [A-Z]")
# A citation or a date, whose first number may only have been wrapped onto the line.
WRAPPED = re.compile(r"\d+ (?:(?:[A-Z][A-Z.\d]{0,6}[a-z]?\.? ){1,3}[§\d]|\d\d[./-]\d)")


@dataclass(slots=True)
class Note:
    """`mark` is None if it was not found, or could be either of two."""

    text: str
    mark: Span | None = None


class PageLines(NamedTuple):
    """The lines between two turns. They are `whole` if they are surely one page: a first page often has no number."""

    first: int
    last: int
    whole: bool


class Footnotes:
    """Takes the notes out of a text's pages. Where the end of one is in doubt, the lines stay in the judgment."""

    def __init__(self, view: str, pages: list[list[TextLine]]) -> None:
        self.lines = [line for page in pages for line in page]
        self.notes: list[Note] = []
        self._view, self._marks = view, Marks(view)
        self._double_spaced = 2 * sum(line.after_blank for line in self.lines) > len(self.lines)
        self._turns = list(accumulate(map(len, pages), initial=0))
        self._usual = median(map(len, pages)) if len(pages) > 2 else 0  # lines to a page
        self._last = 0  # the number of the last note
        self._plain = 0  # and of the last line in turn that had no mark, as a paragraph has none
        self._marked = 0  # where the last numbered mark ends
        self._lifted: set[int] = set()

    def lift(self) -> list[TextLine]:
        """The lines that are left, without their marks."""
        lines = self.lines
        for index in [index for index, line in enumerate(lines) if line.text[0] in "123456789*†‡—"]:
            if index and index not in self._lifted:
                self._take(index)
        if not self.notes:
            for mark, start, end in endnotes(self._view, lines):
                self.notes.append(Note(self._text(range(start, end)), mark))
                self._lifted.update(range(start, end))
        marks = sorted(note.mark for note in self.notes if note.mark)
        for index in {bisect_right(lines, start, key=lambda line: line.end) for start, _ in marks}:
            lines[index].text = collapsed(excerpt(self._view, lines[index].start, lines[index].end, marks))
        return [line for index, line in enumerate(lines) if line.text and index not in self._lifted]

    def _sheet(self, index: int) -> PageLines:
        page = bisect_right(self._turns, index)
        first, last = self._turns[page - 1 : page + 1]
        return PageLines(
            first, last, first > 0 and last - first < self._usual * (1.6 if last < len(self.lines) else 1.1)
        )

    def _text(self, lines: range) -> str:
        return "\n".join(self.lines[index].text for index in lines if not RULE.fullmatch(self.lines[index].text))

    def _take(self, foot: int) -> None:
        """If a page's notes start at this line, lifts them, and the rest of the last one from the next page."""
        lines, sheet = self.lines, self._sheet(foot)
        ruled = lines[foot].text == SLIP_RULE and foot > sheet.first and len(self._turns) > 2
        first = Note("") if ruled else self._note_at(foot, foot, sheet)
        if first is None:
            return
        notes, end = self._foot(foot, first, sheet._replace(whole=sheet.whole or ruled))
        for start, stop in pairwise([*notes, end]):
            notes[start].text = self._text(range(start, stop))
        if ruled and (self.notes or not first.text):
            self._continue(notes.pop(foot).text)
        self.notes += notes.values()
        self._lifted.update(range(foot - bool(RULE.fullmatch(lines[foot - 1].text)), end))
        if end < len(lines):
            lines[end].after_furniture = True
            if not ruled:
                self._continue(self._text(rest := self._rest(foot, end)))
                self._lifted.update(rest)

    def _continue(self, text: str) -> None:
        if text:
            self.notes[-1].text += f"\n{text}"

    def _foot(self, foot: int, first: Note, sheet: PageLines) -> tuple[dict[int, Note], int]:
        """The notes by their first lines, and where they end: with the page, or at the first sign of the judgment."""
        lines, notes, opening, pause = self.lines, {foot: first}, foot, 0
        unfinished, width = not closes(lines[foot - 1].text.rstrip("0123456789 ")), len(lines[foot - 1].text)
        body = max(len(line.text) for line in lines[max(0, foot - NEAR) : foot])
        for index in range(foot + 1, sheet.last):
            above, line = lines[index - 1 : index + 1]
            width = max(width, len(above.text))
            if note := self._note_at(index, foot, sheet, paused=bool(pause) and not sheet.whole):
                notes[index], opening, pause = note, index, 0
            elif index > opening + 1 or len(above.text) > 4:  # a number may have a line to itself
                if unfinished and _resumes(above.text, line.text):
                    return notes, index
                if not sheet.whole and _narrows(lines[max(opening, index - 2) : index], lines[index : index + 4], body):
                    return notes, index
                if line.after_blank and not sheet.whole and (closes(above.text) or not self._double_spaced):
                    return notes, pause if pause and index - pause > NEAR // 2 else index
                short = len(above.text) + len(line.text.partition(" ")[0]) < 0.85 * width
                pause = pause or index * (short and closes(above.text))
                next_mark = self._marks.between(str(self._last + 1), line.start, line.end, sure=True)
                if (
                    next_mark
                    or (PARAGRAPH.match(line.text) and ends_sentence(above.text))
                    or index - opening > LONGEST_NOTE
                ):
                    break
        else:
            if sheet.whole or (not pause and sheet.last - opening <= NEAR):
                return notes, sheet.last
            index = sheet.last
        stops = (at for at in range(opening + 1, index + 1) if ends_sentence(lines[at - 1].text))
        return notes, pause or next(stops, opening + 1)

    def _note_at(self, index: int, foot: int, sheet: PageLines, paused: bool = False) -> Note | None:
        """The note that the line opens, if the page's notes start at `foot`. `paused` says that they may have ended."""
        if not (opening := OPENING.match(self.lines[index].text)):
            return None
        label, end = opening[1], self.lines[foot].start
        start = max(end - REACH, self._marked if label.isdigit() else 0)
        sure = self._marks.between(label, start, end, sure=True)
        if not label.isdigit():
            return Note("", sure[-1]) if sure and len(opening.string) > 5 else None
        marks = sure[:1] or self._marks.between(label, start, end, sure=False)
        if index == foot:
            opens = self._opens_foot(index, int(label), bool(sure), bool(marks), sheet)
        else:
            step, closed = int(label) - self._last, closes(above := self.lines[index - 1].text) or len(above) < 50
            in_turn = step == 1 and (bool(marks) or (closed and not paused and len(opening.string) > 4))
            opens = in_turn or (closed and bool(marks) and 0 < step <= LONGEST_SKIP)
        if not opens:
            return None
        self._last, mark = int(label), marks[0] if len(marks) == 1 else None
        self._marked = mark[1] if mark else self._marked
        return Note("", mark)

    def _opens_foot(self, index: int, number: int, sure: bool, marked: bool, sheet: PageLines) -> bool:
        text, above, step = self.lines[index].text, self.lines[index - 1].text, number - self._last
        near = len(self._turns) > 2 and sheet.last - index <= NEAR
        if WRAPPED.match(text) and not (step == 1 and marked and (near or closes(above))):
            return False
        if sheet.whole and marked and not near:  # then the note may be a later line with the same number
            later = (OPENING.match(line.text) for line in self.lines[index + 1 : min(sheet.last, index + LONGEST_NOTE)])
            if any(found and found[1] == str(number) and not WRAPPED.match(found.string) for found in later):
                return False
        if self._plain > 2 and number == self._plain + 1 and not (sure and near and step == 1):
            opens = False
        elif sure:
            opens = 1 in (number, step) or (
                step > 0 and (near or (step <= LONGEST_SKIP and (self._last > 0 or self._precedes_next(index, number))))
            )
        elif len(text) < 5 and not (marked and self._last):
            opens = False
        elif marked and ((step == 1 and (self._last or RULE.fullmatch(above))) or (near and step in (1, 2))):
            opens = True
        else:
            last_of_page = near and sheet.whole and self._last > 0 and closes(self.lines[sheet.last - 1].text)
            opens = 0 < step <= 2 and (self._precedes_next(index, number) or (last_of_page and (marked or step == 1)))
        self._plain += number == self._plain + 1 and not opens
        return opens

    def _precedes_next(self, index: int, number: int) -> bool:
        """Whether one of the next two notes opens soon after, and its mark surely stands above this line."""
        start, labels = self.lines[index].start, (str(number + 1), str(number + 2))
        openings = filter(None, (OPENING.match(line.text) for line in self.lines[index + 1 : index + NEAR]))
        return any(
            found[1] in labels and self._marks.between(found[1], start - REACH, start, True) for found in openings
        )

    def _rest(self, foot: int, turn: int) -> range:
        """The lines on the next page of a note that stops in mid-sentence. They lie above that page's own notes."""
        lines, sheet, last = self.lines, self._sheet(turn), self.lines[turn - 1].text
        if (
            sheet.last - turn > 1.6 * self._usual
            or closes(last.rstrip(")]"))
            or len(last) < 0.8 * len(lines[foot - 1].text)
        ):
            return range(0)
        openings = ((index, OPENING.match(lines[index].text)) for index in range(turn + 1, sheet.last))
        end = next((index for index, found in openings if found and found[1] == str(self._last + 1)), sheet.last)
        for index in reversed(range(turn + 1, end)):
            if RULE.fullmatch(lines[index].text) or _resumes(lines[index - 1].text, lines[index].text):
                return range(index, end)
        return range(turn + _wider_from([len(line.text) for line in lines[turn:end]]), end)


def _resumes(above: str, below: str) -> bool:
    """Whether one sentence ends and the rest of another follows."""
    return below[0].islower() and ends_sentence(above) and not starts_item(below)


def _narrows(above: list[TextLine], below: list[TextLine], body: int) -> bool:
    """Whether small type gives way, in mid-sentence, to lines as long as the body's."""
    if (
        len(above) < 2
        or len(below) < 4
        or closes(below[0].text)
        or min(len(line.text) for line in above) <= 1.05 * body
    ):
        return False
    return all(0.85 * body < len(line.text) <= 1.05 * body for line in below)


def _wider_from(widths: list[int]) -> int:
    """Where smaller type starts, which puts more on a line than any line above it holds. The end, if nowhere."""
    widest = list(accumulate(widths, max))
    wider = (at for at in range(5, len(widths) - 1) if widths[at] > 1.08 * widest[at - 1] < median(widths[at:-1]))
    return next(wider, len(widths))
