"""Lines to paragraphs, by the space between them, their indents and how full they are."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from rrl_cli.readers.judgments.pdf.lines import PdfLine
from rrl_cli.readers.judgments.pdf.quotations import Placed, indented
from rrl_cli.readers.layout.cues import closes, dangles, is_marker, runs_on, starts_item
from rrl_cli.readers.layout.headings import is_prose, looks_like_heading
from rrl_cli.readers.layout.indents import mark_indents
from rrl_cli.readers.layout.items import Items
from rrl_cli.readers.layout.opinions import opinion_opened_by
from rrl_cli.readers.layout.outline import SourceParagraph
from rrl_cli.readers.layout.paragraphs import at_byline


@dataclass(frozen=True, slots=True)
class Frame:
    """The edges of a page's or a column's text, and the usual distance between a paragraph's lines, by type size."""

    left: float
    right: float
    leading: dict[float, float]

    def room(self, above: PdfLine, below: PdfLine) -> float:
        """The share of the text's width that would still be free if `below`'s first word were on the line above."""
        return (self.right - above.right - below.first_word()) / max(1, self.right - self.left)


@dataclass(frozen=True, slots=True)
class Joint:
    """The place between two lines. `earlier` is the line before `above`, if they are in one paragraph."""

    earlier: PdfLine | None
    above: PdfLine
    below: PdfLine
    frame: Frame
    next_frame: Frame

    @property
    def spaced(self) -> bool:
        if self.frame is not self.next_frame:
            return False
        usual = self.frame.leading.get(self.above.size, 1.5 * self.above.size)
        if self.earlier and self.earlier.y > self.above.y:
            usual = self.earlier.y - self.above.y
        return self.above.y - self.below.y > 1.2 * usual + 1

    @property
    def room(self) -> float:
        if self.earlier and abs(self.earlier.right - self.above.right) < self.above.size:
            return 0  # a full line of a quotation, which is narrower than the page
        return self.frame.room(self.above, self.below)

    @property
    def indented(self) -> bool:
        indent = (self.below.left - self.next_frame.left) - (self.above.left - self.frame.left)
        return self.earlier is not None and indent > self.above.size / 2


def paragraphs(pages: list[list[PdfLine]], body_size: float) -> list[SourceParagraph]:
    """Groups the pages' lines into paragraphs. A form feed in a paragraph's text marks the start of a page."""
    groups = _groups(pages)
    found, turned = [], 0
    for group in groups:
        texts = []
        for line, page in group:
            texts.append("\f" * (page - turned) + line.text)
            turned = page
        found.append(SourceParagraph("\n".join(texts)))
    mark_indents(found, indented(groups, body_size))
    return found


def _groups(pages: list[list[PdfLine]]) -> list[Placed]:
    leading = _leading(pages)
    frames = {
        (number, column): _frame([line for line in page if line.column == column], leading)
        for number, page in enumerate(pages)
        for column in {line.column for line in page}
    }
    placed = [(line, number) for number, page in enumerate(pages) for line in page]
    if not placed:
        return []
    groups, items, earlier = [[placed[0]]], Items(), None
    items.saw(placed[0][0].text)
    for (above, page), (below, next_page) in pairwise(placed):
        if _breaks(Joint(earlier, above, below, frames[page, above.column], frames[next_page, below.column]), items):
            groups.append([])
            items.saw(below.text)
        earlier = above if groups[-1] else None
        groups[-1].append((below, next_page))
    return groups


def _frame(page: list[PdfLine], leading: dict[float, float]) -> Frame:
    rights = sorted(line.right for line in page) or [0]
    return Frame(min((line.left for line in page), default=0), rights[len(rights) * 9 // 10], leading)


def _leading(pages: list[list[PdfLine]]) -> dict[float, float]:
    steps = Counter(
        (above.size, round(above.y - below.y))
        for page in pages
        for above, below in pairwise(page)
        if below.text[0].islower() and not closes(above.text)
    )
    most = {size: count for (size, _), count in reversed(steps.most_common())}
    # Quotations are set closer than the text, and may outnumber it; so of the common steps the widest is taken.
    return {size: step for (size, step), count in sorted(steps.items()) if count * 4 >= most[size]}


def _breaks(joint: Joint, items: Items) -> bool:
    above, below = joint.above.text, joint.below.text
    if runs_on(above, below) and not (joint.earlier and is_marker(above)):
        return False
    if at_byline(above, below, alone=joint.earlier is None):
        return True
    if starts_item(below):
        return items.opens(above, below, joint.spaced or joint.room > 0.1 or (joint.indented and closes(above)))
    if dangles(above):
        return False
    if below[0].islower():
        return joint.spaced
    if closes(above):
        return joint.spaced or joint.room > 0.1 or joint.indented or bool(opinion_opened_by(below))
    return _stops_short(joint)


def _stops_short(joint: Joint) -> bool:
    """Whether a line with no full stop ends its paragraph all the same, as a heading does."""
    above, below = joint.above.text, joint.below.text
    if joint.room < 0.05 and is_prose(above) and not looks_like_heading(above):
        return False
    if joint.spaced:
        return True
    if joint.earlier is None and (opinion_opened_by(below) is not None or (above.isupper() and not below.isupper())):
        return True
    if above.endswith(",") or (joint.earlier and above.isupper() and below.isupper()):
        return False
    return joint.room > (0.3 if joint.earlier or above.isupper() else 0.15)
