"""Lines to paragraphs, by the space between them, their indents and how full they are."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from rrl_cli.readers.layout.cues import closes, dangles, is_marker, runs_on, starts_item
from rrl_cli.readers.layout.opinions import opinion_opened_by
from rrl_cli.readers.layout.outline import Paragraph
from rrl_cli.readers.pdf.lines import Line


@dataclass(frozen=True, slots=True)
class Frame:
    """The edges of a page's text, and the usual distance between the lines of a paragraph, by type size."""

    left: float
    right: float
    leading: dict[float, float]

    def room(self, above: Line, below: Line) -> float:
        """The share of the measure that would be left with the next word on the line above."""
        word = len(below.text.partition(" ")[0]) + 1
        needed = word * (below.right - below.left) / len(below.text)
        return (self.right - above.right - needed) / max(1, self.right - self.left)


def paragraphs(pages: list[list[Line]]) -> list[Paragraph]:
    """A form feed in a paragraph stands where a page begins."""
    leading = _leading(pages)
    groups: list[list[str]] = []
    above: tuple[Line, Frame] | None = None
    earlier: Line | None = None
    turns = ""
    for page in pages:
        frame = _frame(page, leading)
        for line in page:
            if above is None or _breaks(earlier, *above, line, frame):
                groups.append([])
            earlier = above[0] if above and groups[-1] else None
            groups[-1].append(turns + line.text)
            above, turns = (line, frame), ""
        turns += "\f"
    return [Paragraph("\n".join(group)) for group in groups]


def _frame(page: list[Line], leading: dict[float, float]) -> Frame:
    rights = sorted(line.right for line in page) or [0]
    return Frame(min((line.left for line in page), default=0), rights[len(rights) * 9 // 10], leading)


def _leading(pages: list[list[Line]]) -> dict[float, float]:
    steps = Counter(
        (above.size, round(above.y - below.y))
        for page in pages
        for above, below in pairwise(page)
        if below.text[0].islower() and not closes(above.text)
    )
    return {size: step for (size, step), _ in reversed(steps.most_common())}


def _breaks(earlier: Line | None, above: Line, frame: Frame, below: Line, next_frame: Frame) -> bool:
    """`earlier` is the line before `above`, if they are in one paragraph."""
    if runs_on(above.text, below.text) and not (earlier and is_marker(above.text)):
        return False
    turned = frame is not next_frame or below.y > above.y
    step = 0 if turned else above.y - below.y
    usual = earlier.y - above.y if earlier and earlier.y > above.y else frame.leading.get(above.size, 1.5 * above.size)
    spaced = step > 1.2 * usual + 1
    narrowed = earlier is not None and abs(earlier.right - above.right) < above.size  # a full line of a quotation
    room = 0 if narrowed else frame.room(above, below)
    indent = (below.left - next_frame.left) - (above.left - frame.left)
    if starts_item(below.text):
        return _opens_item(above, below, spaced or room > 0.1, indent)
    if below.text[0].islower() or dangles(above.text):
        return spaced and not dangles(above.text)
    if closes(above.text):
        return spaced or room > 0.1 or (earlier is not None and indent > above.size / 2)
    if (
        spaced
        or (earlier is None and opinion_opened_by(below.text) is not None)
        or (above.text.isupper() and not below.text.isupper() and earlier is None)
    ):
        return True
    return (
        not above.text.endswith(",")
        and room > (0.3 if earlier or above.text.isupper() else 0.15)
        and not (above.text.isupper() and below.text.isupper() and earlier and not turned)
    )


def _opens_item(above: Line, below: Line, apart: bool, indent: float) -> bool:
    if apart:
        return not dangles(above.text) or above.text.endswith(("; and", "; or"))
    if above.text.endswith((";", "; and", "; or")):
        return True
    initial = below.text[0].isupper() and below.text[1:2] == "."
    after_abbreviation = above.text.endswith(".") and len(above.text.rsplit(None, 1)[-1]) <= 4
    return closes(above.text) and (abs(indent) > above.size / 2 or not (initial or after_abbreviation))
