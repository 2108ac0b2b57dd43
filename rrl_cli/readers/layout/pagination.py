"""Running heads and page numbers in plain text, where nothing but their repetition gives them away."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise, takewhile

from rrl_cli.readers.layout import heads
from rrl_cli.readers.layout.cues import closes, is_marker
from rrl_cli.readers.layout.lines import Line

DEPTH = 4  # the most lines that a head has on one side of its page number
SMALLEST_PAGE = 250  # characters
EDGE_NUMBER = re.compile(r"^\d{1,4}(?![\d.)])|(?<![\d.,/])\d{1,4}[\])]?$")


def find_heads(lines: list[Line]) -> set[int]:
    """The indices of the lines that are page furniture."""
    numbered = _certain(lines) | _counting(lines)
    found = set(numbered)
    feeds = [index for index, line in enumerate(lines) if line.after_form_feed]
    for step in (1, -1):
        found |= _repeated_beside(lines, [index + step for index in _one_a_page(numbered)], step, found)
        found |= _repeated_beside(
            lines, [0, *feeds] if step > 0 else [index - 1 for index in [*feeds, len(lines)]], step, found
        )
    found |= {i for feed in feeds for i in (feed - 1, feed) if i >= 0 and heads.BARE_NUMBER.fullmatch(lines[i].text)}
    return found | _slip_heads(lines, found)


def _certain(lines: list[Line]) -> set[int]:
    return {index for index, line in enumerate(lines) if heads.is_certain(line.text)}


def _counting(lines: list[Line]) -> set[int]:
    """Lines that recur with a rising number, and that either call it a page or cut sentences in two."""
    series: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for index, line in enumerate(lines):
        if len(line.text) <= heads.LONGEST and (number := _page_number(line.text)):
            series[heads.NUMBER.sub("#", line.text)].append((index, number))
    counts = Counter(line.text for line in lines)
    found: set[int] = set()
    for members in series.values():
        run = _rising(lines, members)
        cuts = sum(_interrupts(lines, index, counts) for index in run)
        if run and (cuts * 3 >= len(run) or _says_page(lines[run[0]].text)):
            found.update(run)
        elif len(members) == 1 and members[0][1] <= 2 and lines[members[0][0]].text.isdigit():
            found.update(index for index, _ in members if _stands_apart(lines, index, counts))
    return found


def _page_number(text: str) -> int:
    if "age" in text or "AGE" in text or "|" in text:
        label = heads.PAGE_LABEL.search(text)
        if label and (_says_page(text) or label.end() == len(text)):
            return int(label[1] or label[2])
    if not (text[0].isdigit() or text.rstrip("])-: ")[-1:].isdigit()):
        return 0
    match = heads.BARE_NUMBER.fullmatch(text) or EDGE_NUMBER.search(text)
    number = heads.NUMBER.search(match[0]) if match and not is_marker(text) and not closes(text) else None
    return int(number[0]) if number else 0


def _says_page(text: str) -> bool:
    label = heads.PAGE_LABEL.search(text)
    return label is not None and not label[0].startswith("page") and not text.endswith((".", ",")) and text[0] != "("


def _rising(lines: list[Line], members: list[tuple[int, int]]) -> list[int]:
    """The lines of a series whose number is one or two from a neighbour's, with about a page of text between them."""
    run: set[int] = set()
    for (first, low), (second, high) in pairwise(members):
        room = (
            sum(len(line.text) for line in lines[first + 1 : min(second, first + 100)]) if 0 < high - low <= 2 else -1
        )
        if room >= (0 if _says_page(lines[first].text) else SMALLEST_PAGE):
            run |= {first, second}
    return sorted(run)


def _interrupts(lines: list[Line], index: int, counts: Counter[str]) -> bool:
    """Whether the nearest lines that are no heads, above and below, are parts of one sentence."""
    above = (line.text for line in reversed(lines[max(0, index - DEPTH) : index]) if counts[line.text] == 1)
    below = (line.text for line in lines[index + 1 : index + 1 + DEPTH] if counts[line.text] == 1)
    return not closes(next(above, ".")) and next(below, ".")[0].islower()


def _stands_apart(lines: list[Line], index: int, counts: Counter[str]) -> bool:
    return _interrupts(lines, index, counts) and lines[index].after_blank and lines[index + 1].after_blank


def _one_a_page(numbered: set[int]) -> list[int]:
    order = sorted(numbered)
    return [index for before, index in pairwise([-2, *order]) if index - before > 1]


def _repeated_beside(lines: list[Line], edges: list[int], step: int, known: set[int]) -> set[int]:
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
            if not any(counts[key] >= enough for key in keys) or not _could_be_head(lines[index].text):
                break
            found.add(index)
    return found


def _outward(count: int, edge: int, step: int, edges: set[int]) -> Iterator[int]:
    """The lines from `edge` on, short of the next page's."""
    indices = range(edge, edge + step * DEPTH, step)
    return takewhile(lambda index: 0 <= index < count and (index == edge or index not in edges), indices)


def _could_be_head(text: str) -> bool:
    last = text.rsplit(None, 1)[-1]
    prose = text[0].islower() and not text.startswith(("http", "www")) and not heads.NUMBER.search(text)
    sentence = closes(text) and (last.islower() or not text.isupper()) and not re.search(r" (?:v|vs|Vs|No)\.? ", text)
    return not (prose or sentence or is_marker(text) or text.startswith("——"))


def _slip_heads(lines: list[Line], found: set[int]) -> set[int]:
    """The US Supreme Court's heads, which change too often to be known by repetition."""
    if not any("Cite as:" in lines[index].text for index in found):
        return set()
    slip = set()
    for index, (line, below) in enumerate(pairwise(lines)):
        if heads.OPINION_HEAD.fullmatch(below.text) and (index in found or heads.SLIP_TITLE.fullmatch(line.text)):
            slip |= {index, index + 1}
    return slip
