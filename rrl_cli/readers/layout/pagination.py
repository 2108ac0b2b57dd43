"""Running heads and page numbers in plain text, where nothing but their repetition gives them away."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import pairwise, takewhile

from rrl_cli.readers.layout import heads
from rrl_cli.readers.layout.cues import closes
from rrl_cli.readers.layout.headings import is_prose
from rrl_cli.readers.layout.lines import TextLine
from rrl_cli.readers.layout.opinions import byline
from rrl_cli.readers.layout.turns import DEPTH, Turns, could_be_head

LIKENESS = 0.7


def find_heads(lines: list[TextLine]) -> set[int]:
    """The indices of the lines that are page furniture."""
    turns = Turns(lines)
    numbered = {index for index, line in enumerate(lines) if heads.is_certain(line.text)} | turns.numbered()
    numbered |= turns.recurring(numbered)
    found = set(numbered)
    feeds = [index for index, line in enumerate(lines) if line.after_form_feed]
    for step in (1, -1):
        found |= _repeated_beside(lines, [index + step for index in _one_a_page(numbered)], step, found)
        found |= _repeated_beside(
            lines, [0, *feeds] if step > 0 else [index - 1 for index in [*feeds, len(lines)]], step, found
        )
    found |= {i for feed in feeds for i in (feed - 1, feed) if i >= 0 and heads.BARE_NUMBER.fullmatch(lines[i].text)}
    found |= _unnumbered_heads(lines, found)
    found |= _misread_heads(lines, found)
    return found | _opinion_heads(lines, found)


def _unnumbered_heads(lines: list[TextLine], found: set[int]) -> set[int]:
    """The head of other pages where it stands amid prose with no page number, as it does after a first page."""
    known = {text for text, count in Counter(lines[index].text for index in found).items() if count > 1}
    more = set()
    for index, line in enumerate(lines[:-1] if known else ()):
        if line.text in known and index not in found and any(map(str.isalpha, line.text)):
            sides = lines[max(0, index - 2) : index], lines[index + 1 : index + DEPTH]
            if all(any(is_prose(other.text) for other in side) for side in sides):
                more |= {index, index + 1} if heads.OPINION_HEAD.fullmatch(lines[index + 1].text) else {index}
    return more


def _misread_heads(lines: list[TextLine], found: set[int]) -> set[int]:
    """What a scan made of a head: lines close to one that are much like another, and a number between two."""
    counts = Counter(lines[index].text for index in found)
    known = [text for text, count in counts.most_common(DEPTH) if count > 2 and len(text) > 5]
    beside = {index + step for index in found for step in (-2, -1, 1, 2)} - found if known else set()
    more = set()
    for index in beside:
        text = lines[index].text if 0 < index < len(lines) else ""
        alike = [head for head in known if abs(len(head) - len(text)) <= 6 and text != head and not closes(text or ".")]
        if alike and not is_prose(text) and get_close_matches(text, alike, 1, LIKENESS) and not byline(text):
            more.add(index)
    every = found | more
    return more | {index for index in beside if {index - 1, index + 1} <= every and lines[index].text.isdecimal()}


def _one_a_page(numbered: set[int]) -> list[int]:
    order = sorted(numbered)
    return [index for before, index in pairwise([-2, *order]) if index - before > 1]


def _repeated_beside(lines: list[TextLine], edges: list[int], step: int, known: set[int]) -> set[int]:
    """The lines that recur from page to page, going from each of `edges` in the direction of `step`."""
    stops = set(edges)
    rows = [
        [(i, heads.signatures(lines[i].text, page)) for i in _outward(len(lines), edge, step, stops) if i not in known]
        for page, edge in enumerate(sorted(stops))
    ]
    counts = Counter(key for row in rows for key in set().union(*(keys for _, keys in row)))
    enough = max(2, min(4, (len(edges) + 1) // 2))
    found = set()
    for row in rows:
        for index, keys in row:
            count = max((counts[key] for key in keys), default=0)
            if count < enough or not (could_be_head(lines[index].text) or count >= max(4, 0.8 * len(edges))):
                break
            found.add(index)
    return found


def _outward(count: int, edge: int, step: int, edges: set[int]) -> Iterator[int]:
    """The lines from `edge` on, short of the next page's."""
    indices = range(edge, edge + step * DEPTH, step)
    return takewhile(lambda index: 0 <= index < count and (index == edge or index not in edges), indices)


def _opinion_heads(lines: list[TextLine], found: set[int]) -> set[int]:
    """Heads that name the opinion, as US reports have them, which change too often to be known by repetition."""
    texts = {lines[index].text for index in found}
    if not any("Cite as:" in text or heads.OPINION_HEAD.fullmatch(text) for text in texts):
        return set()
    named = set()
    for index, (line, below) in enumerate(pairwise(lines)):
        titled = (index in found and not heads.BARE_NUMBER.fullmatch(line.text)) or heads.SLIP_TITLE.fullmatch(
            line.text
        )
        if titled and heads.OPINION_HEAD.fullmatch(below.text):
            named |= {index, index + 1}
    return named
