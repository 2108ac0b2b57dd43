"""Notes at the end of a text that was saved from a web page, where a mark and its note both read "[1]"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rrl_cli.core.records import Span
from rrl_cli.readers.layout.cues import starts_item
from rrl_cli.readers.layout.lines import TextLine

LABEL = re.compile(r"\[(\d{1,3})\]")
LONGEST = 30  # lines of one note
MOST = 0.4  # of a text that can be its notes


def endnotes(view: str, lines: list[TextLine]) -> Iterator[tuple[Span | None, int, int]]:
    """Each note's mark, and the range of its lines. Paragraphs can be numbered alike, but have no marks above them."""
    labelled = [(index, found) for index, line in enumerate(lines) if (found := LABEL.match(line.text))]
    first = next((index for index, found in reversed(labelled) if found[1] == "1"), 0)
    if not first or lines[-1].end - lines[first].start > MOST * len(view):
        return
    starts: list[int] = []
    for index, found in labelled:
        if index >= first and int(found[1]) == len(starts) + 1:
            starts.append(index)
    alone = [(index, found) for index, found in labelled if index < first and found[0] == found.string]
    inside = [(lines[index].start, found[1]) for index, found in alone if _is_in_paragraph(lines, index)]
    touching = (
        found for found in LABEL.finditer(view, 1, lines[first].start) if view[found.start() - 1] not in " \t\n\xa0([-–"
    )
    inside += [(found.start(), found[1]) for found in touching]
    if not inside or len(lines) - starts[-1] > LONGEST:
        return
    places = {label: start for start, label in sorted(inside, reverse=True)}
    if len(alone) <= 1.25 * len(starts):  # so they are not the paragraphs', though a table of contents may have some
        places |= {found[1]: lines[index].start for index, found in alone}
    if 2 * sum(str(number + 1) in places for number in range(len(starts))) < len(starts):
        return
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], len(lines)], strict=True), 1):
        place = places.get(str(number))
        yield None if place is None else (place, place + len(f"[{number}]")), start, end


def _is_in_paragraph(lines: list[TextLine], index: int) -> bool:
    """Whether a number on its own line stands where none could open a paragraph."""
    above, below = lines[index - 1], lines[index + 1].text
    if not below[0].isupper() and below[0] not in '“"‘':
        return not below.startswith("(") or not starts_item(below)
    return above.text.endswith((",", ";"))
