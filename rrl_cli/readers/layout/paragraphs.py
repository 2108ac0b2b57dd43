"""Paragraphs in plain text, whether it is hard-wrapped, double-spaced or written a paragraph to a line."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import pairwise

from rrl_cli.readers.layout.cues import closes, dangles, is_marker, runs_on, starts_item
from rrl_cli.readers.layout.headings import is_prose, looks_like_heading
from rrl_cli.readers.layout.items import Items, bare_numbers
from rrl_cli.readers.layout.lines import TextLine
from rrl_cli.readers.layout.opinions import byline, opinion_opened_by
from rrl_cli.readers.layout.titles import title_edges

WIDEST_WRAP = 140
PLAIN_WORD = re.compile(r"[a-z]+[ ,]")
NUMBERED = re.compile(r"[\[{¶ ]{0,3}\d")
LEAD_IN = re.compile(r"(?:: ?[-–—\xad]?|;(?: and| or)?)$")


@dataclass(frozen=True, slots=True)
class Wrapping:
    width: int
    double_spaced: bool
    even: bool  # whether nearly all wrapped lines are about full

    @classmethod
    def of(cls, lines: list[TextLine]) -> Wrapping:
        lengths = sorted(len(line.text) for line in lines)
        broken = [(a, b) for a, b in pairwise(lines) if b.text[0].islower() and not closes(a.text)]
        wrapped = sorted(len(above.text) for above, _ in broken)
        is_wrapped = len(wrapped) * 8 >= len(lines) and wrapped[len(wrapped) // 2] <= WIDEST_WRAP
        width = wrapped[len(wrapped) * 2 // 3] if is_wrapped else lengths[len(lengths) * 9 // 10]
        spaced = sum(below.after_blank and not below.after_furniture for _, below in broken)
        return cls(
            width,
            is_wrapped and spaced >= max(3, len(broken) / 2),
            is_wrapped and wrapped[len(wrapped) // 12] > 0.6 * width,
        )

    def fill(self, above: TextLine, below: TextLine) -> float:
        """How full the line above would be with the next word on it. Wrapping breaks only lines that are full."""
        if len(above.text) > WIDEST_WRAP:
            return 0
        return (len(above.text) + 1 + len(below.text.partition(" ")[0])) / self.width


def paragraphs(lines: list[TextLine]) -> list[list[TextLine]]:
    if not lines:
        return []
    wrapping = Wrapping.of(lines)
    found, items = [[lines[0]]], Items()
    items.saw(lines[0].text)
    edges, numbers = title_edges(lines, wrapping.width, wrapping.even), bare_numbers(lines)
    for index, (above, below) in enumerate(pairwise(lines), 1):
        # Half of all lines part two words in lower case, which needs no more thought.
        wrapped = (
            above.text[-2:].islower()
            and above.text[-1].isalpha()
            and len(above.text) > 2
            and PLAIN_WORD.match(below.text)
        )
        given = below.opens_paragraph or above.heading or index in edges or index in numbers
        alone = len(found[-1]) == 1
        if not (index - 1 in numbers and above.text.isdecimal()) and (
            given or (not wrapped and _breaks(above, below, wrapping, items, alone))
        ):
            found.append([])
            items.saw(below.text)
        found[-1].append(below)
    return found


def _breaks(above: TextLine, below: TextLine, wrapping: Wrapping, items: Items, alone: bool) -> bool:
    turned = below.after_furniture or below.after_form_feed
    spaced = below.after_blank and not turned
    if is_marker(above.text) and not alone:  # a number that ends a sentence, wrapped onto a line of its own
        return spaced or starts_item(below.text)
    if runs_on(above.text, below.text):
        return False
    if at_byline(above.text, below.text, alone):
        return True
    if spaced and not wrapping.double_spaced:
        return True
    if LEAD_IN.search(above.text[-6:]) and not NUMBERED.match(below.text) and not _is_title(above.text):
        return False  # a quotation or list that follows at once is part of the sentence that leads into it
    fill = wrapping.fill(above, below)
    if starts_item(below.text):
        return items.opens(above.text, below.text, apart=fill < 0.75)
    if below.text[0].islower() or dangles(above.text):
        return False
    if closes(above.text):
        indented = not turned and not alone and 1 < below.indent - above.indent < 12
        return fill < 0.75 or indented or bool(opinion_opened_by(below.text))
    if turned and not above.text.isupper() and len(above.text) > 30:
        return False
    return _is_display(above, below, fill, alone)


def at_byline(above: str, below: str, alone: bool) -> bool:
    """Whether one of two lines is a whole byline, such as "LORD OKE:". `alone` says that `above` opens a paragraph."""
    if alone and (above.endswith(":") or above.isupper()) and _is_byline(above):
        return True
    if not (below.endswith(":") or below.isupper()) or dangles(above) or above.endswith(","):
        return False
    return not (above[-1].islower() and above[-20:].split()[-1].islower()) and _is_byline(below)


def _is_byline(line: str) -> bool:
    found = byline(line)
    return found is not None and not found.runs_in and (found.form == "signed" or line.isupper())


def _is_title(text: str) -> bool:
    return text.endswith(":") and (looks_like_heading(text) or opinion_opened_by(text) is not None)


def _is_display(above: TextLine, below: TextLine, fill: float, alone: bool) -> bool:
    """Whether a line without a full stop stands by itself. The lines of a caption or an address stay together."""
    if above.text.endswith(","):
        return False
    if fill == 0 or opinion_opened_by(below.text) is not None:
        return fill < 0.75
    if not is_prose(below.text) and not looks_like_heading(above.text):
        return False
    return alone and (fill < 0.6 or (above.text.isupper() and fill < 0.9 and not below.text[:12].isupper()))
