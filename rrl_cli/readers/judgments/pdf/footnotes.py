"""Footnotes: the lines at the foot of a page, from a rule or from the first that answers a mark above."""

from __future__ import annotations

import re

from rrl_cli.readers.judgments.pdf.lines import SMALLER, PdfLine
from rrl_cli.readers.layout.cues import closes

RULE = re.compile(r"[—_–-]{5,}")
LABEL = re.compile(r"\[?(\d{1,4}|[*†‡]{1,3})(?!\d)")


def lift_footnotes(pages: list[list[PdfLine]], body_size: float) -> tuple[list[list[PdfLine]], list[str]]:
    """The pages without their footnotes, and the notes, each whole even if it ran over a page."""
    notes: list[list[str]] = []
    bodies: list[list[PdfLine]] = []
    previous: PdfLine | None = None
    for page in pages:
        marks = {mark for line in page for mark in line.marks}
        foot = _foot(page, body_size, previous)
        for line in page[foot:]:
            if not RULE.fullmatch(line.text):
                if _opens(line, marks) or not notes:
                    marks.discard(_label(line))
                    notes.append([])
                notes[-1].append(f"{line.opening} {line.text}".strip())
        previous = page[-1] if foot < len(page) else None
        bodies.append([line for line in page[:foot] if line.text])
    return bodies, ["\n".join(note) for note in notes]


def _label(line: PdfLine) -> str:
    label = LABEL.match(line.text)
    return line.opening or (label[1] if label else "")


def _opens(line: PdfLine, marks: set[str]) -> bool:
    return bool(line.opening) or _label(line) in marks


def _foot(page: list[PdfLine], body_size: float, previous: PdfLine | None) -> int:
    """The index of the first line of footnotes. `previous` is the last such line of the page before."""
    small = len(page)
    while small and page[small - 1].size < SMALLER * body_size:
        small -= 1
    first = _first_note(page, small)
    ruled = next((i for i in range(max(1, small - 1), len(page) - 1) if _is_note_rule(page[i], page[i + 1])), None)
    if ruled is not None and ruled <= first and (previous or first < len(page) or page[ruled].text[0] == "—"):
        return ruled
    return _carried_over(page, first, previous, body_size) if previous else first


def _first_note(page: list[PdfLine], small: int) -> int:
    """The index of the first line that opens a footnote, or the number of lines if none does.

    In the size of the text, a note needs a raised number. In smaller type, any number that matches a mark will do.
    """
    marks: set[str] = set()
    for index, line in enumerate(page):
        answers = _label(line) in marks
        if index >= small and index and (answers or line.opening or _is_set_off(page, index, small)):
            return index
        if answers and (line.opening or (line.y < page[index - 1].y - 2 * line.size and _is_label_alone(line))):
            return index
        marks.update(line.marks)
    return len(page)


def _is_label_alone(line: PdfLine) -> bool:
    return line.text == _label(line)


def _is_set_off(page: list[PdfLine], index: int, small: int) -> bool:
    """Whether small type opens with a note whose mark is not raised, but fused to a word above."""
    label = _label(page[index])
    if index != small or not label or page[index].text[len(label) :][:1] in (".", ")"):
        return False
    mark = re.compile(rf"(?:[a-z]{{2}}[.,;]?|[)\]”’]|\d{{4}}){re.escape(label)}(?!\w)")
    return any(mark.search(line.text) for line in page[:index])


def _is_note_rule(line: PdfLine, below: PdfLine) -> bool:
    return RULE.fullmatch(line.text) is not None and line.left < below.left + below.size


def _carried_over(page: list[PdfLine], first: int, previous: PdfLine, body_size: float) -> int:
    """Takes in the rest of a note from the page before, which stands above this page's own notes."""
    unfinished = not closes(previous.text) and len(previous.text) > 40
    start = first
    if previous.size < SMALLER * body_size:
        while start and abs(page[start - 1].size - previous.size) < 0.2:
            start -= 1
        return start if 0 < start < first and (unfinished or page[start].text[:1].islower()) else first
    while start > 1 and (start == first or page[start - 1].y - page[start].y < 1.4 * previous.size):
        start -= 1
    apart = start > 1 and page[start - 1].y - page[start].y > 2.5 * previous.size
    return start if unfinished and apart and first - start > 1 else first
