"""Where the pages of a plain text turn: at lines that come back at even distances, and that cut sentences in two."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate, pairwise
from statistics import median
from typing import NamedTuple

from rrl_cli.readers.layout import heads
from rrl_cli.readers.layout.cues import ORDINAL_ENDINGS, closes, is_marker
from rrl_cli.readers.layout.headings import is_prose
from rrl_cli.readers.layout.lines import TextLine, is_dense

DEPTH = 4  # the most lines that a head has on one side of its page number
SMALLEST_PAGE, FULL_PAGE, LARGEST_PAGE = 250, 800, 9000  # characters
LONGEST_SKIP = 3  # pages
MOST_RESTARTS = 4  # deep, as each opinion may count its own pages
FIRST_NUMBER = re.compile(r"(?:[-–] ?)?(\d{1,4})(?: ?[-–])? (.*)")
LAST_NUMBER = re.compile(r"(?<![^\s\[(])(\d{1,4})[\])]?$")
IBID = re.compile(r"(?i)^\d+ (?:id|ibid|see|supra|at)\b")
VERSUS = re.compile(r" (?:v|vs|V|Vs|No)\.? ")


class Page(NamedTuple):
    """A line that may number a page, and the best series that ends in it."""

    score: float
    line: int
    number: int
    before: Page | None


class Turns:
    def __init__(self, lines: list[TextLine]) -> None:
        self._lines = lines
        self._texts = [line.text for line in lines]
        self._counts = Counter(self._texts)
        self._offsets = list(accumulate(map(len, self._texts), initial=0))
        self._dense = is_dense(lines)

    def numbered(self) -> set[int]:
        """The lines that count the pages, with or without the same words beside the number."""
        series: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
        for index, text in enumerate(self._texts):
            if len(text) <= heads.LONGEST and (
                text[0] in "0123456789-–" or not text[-1].isalpha() or "age" in text.lower()
            ):
                for words, number in _page_numbers(text):
                    if ORDINAL_ENDINGS.isdisjoint(self._texts[index + 1 : index + 2]):
                        series[words].append((index, number))
        found: set[int] = set()
        for words, members in series.items():
            if len(members) > 1:
                found.update(self._counted(members, MOST_RESTARTS))
            elif not words and members[0][1] <= 2 and self._is_lone_number(members[0][0]):
                found.add(members[0][0])
        return found

    def recurring(self, numbered: set[int]) -> set[int]:
        """The lines that head page after page without a number. One above all the prose is the caption's."""
        start = next((index for index, text in enumerate(self._texts) if is_prose(text)), 0)
        places = defaultdict(list)
        for index, text in enumerate(self._texts[start:], start):
            if self._counts[text] > 1 and 7 <= len(text) <= heads.LONGEST and index not in numbered:
                places[text].append(index)
        found: set[int] = set()
        for text, run in places.items():
            if len(run) > 1 and not text[0].islower() and could_be_head(text) and self._heads_pages(text, run):
                found.update(run)
        return found

    def _heads_pages(self, text: str, run: list[int]) -> bool:
        """Names in italics also get lines of their own in mid-sentence, but not one on every page."""
        rooms = self._rooms(run)
        if not FULL_PAGE <= median(rooms) <= LARGEST_PAGE or min(rooms) < SMALLEST_PAGE:
            return False
        if any(below[0] in ",.;)" for index in run for below in self._texts[index + 1 : index + 2]):
            return False
        cuts = sum(map(self._cuts, run))
        names_case = VERSUS.search(f" {text}") or heads.NUMBER.search(text) or text.isupper()
        if is_prose(text) and 2 * sum(map(str.islower, text.split())) > len(text.split()):
            return False
        if self._dense and names_case and cuts and all(self._lines[index].after_blank for index in run):
            return True
        spread = 2 * sum(rooms) > self._offsets[-1]
        return _is_even(rooms, 2 if names_case else 3) and spread and cuts * 4 >= len(run)

    def _counted(self, members: list[tuple[int, int]], restarts: int) -> Iterator[int]:
        run = self._best_series(members)
        if len(run) > 1 and self._are_pages(run):
            yield from run
            if restarts:
                yield from self._counted([member for member in members if member[0] < run[0]], restarts - 1)
                yield from self._counted([member for member in members if member[0] > run[-1]], restarts - 1)

    def _best_series(self, members: list[tuple[int, int]]) -> list[int]:
        """The rising numbers that look most like pages'. Those of paragraphs, notes and tables may lie among them."""
        ending_at: defaultdict[int, list[Page]] = defaultdict(list)
        best = None
        for index, number in members:
            smallest = 0 if _says_page(self._texts[index]) or self._ends_page(index) else SMALLEST_PAGE
            options: list[tuple[float, Page | None]] = [(0, None)]
            for step in range(1, LONGEST_SKIP + 1):
                for page in ending_at[number - step][-3:]:
                    room = (self._offsets[index] - self._offsets[page.line + 1]) / step
                    if smallest <= room <= LARGEST_PAGE:
                        options.append((page.score + (0.5 if room >= FULL_PAGE else 0.1) / step, page))
            score, before = max(options, key=lambda option: option[0])
            ending_at[number].append(
                page := Page(score + self._cuts(index) + self._is_set_off(index), index, number, before)
            )
            if before and (best is None or page.score > best.score):
                best = page
        run = []
        while best:
            run.append(best.line)
            best = best.before
        if run and 4 * sum(map(self._is_set_off, run)) >= 3 * len(run):  # then one that is not is a paragraph's
            return [i for i in reversed(run) if self._is_set_off(i) or self._cuts(i) or not self._texts[i].isdigit()]
        return run[::-1]

    def _are_pages(self, run: list[int]) -> bool:
        text, rooms = self._texts[run[0]], self._rooms(run)
        if _says_page(text):
            return True
        bare = heads.BARE_NUMBER.fullmatch(text)
        if not bare and (not could_be_head(text) or IBID.search(text)):
            return False
        if 4 * sum(map(self._cuts, run)) >= len(run):
            return True
        if not bare:  # a docket beside the number makes a head, but "Issue 2" is none
            return len(run) > 2 and median(rooms) >= FULL_PAGE and len(re.findall(r"\d+", text)) > 1 and _is_even(rooms)
        set_off = 4 * sum(map(self._is_set_off, run)) >= 3 * len(run)
        if all(map(self._ends_page, run)) and self._offsets[run[-1]] > FULL_PAGE * len(run) / 2:
            return True
        return median(rooms) >= FULL_PAGE and (_is_even(rooms, 4) or (set_off and (len(run) < 6 or _is_even(rooms))))

    def _rooms(self, run: list[int]) -> list[int]:
        return [self._offsets[below] - self._offsets[above + 1] for above, below in pairwise(run)]

    def _cuts(self, index: int) -> bool:
        """Whether the nearest lines that are no heads, above or below, are in mid-sentence."""
        texts, counts = self._texts, self._counts
        above = next((text for text in reversed(texts[max(0, index - DEPTH) : index]) if counts[text] == 1), ".")
        below = next((text for text in texts[index + 1 : index + 1 + DEPTH] if counts[text] == 1), ".")
        if below[0].islower() and below[1:2] not in ".)":
            return True
        last = above.rpartition(" ")[2].rstrip(",")
        return len(above) > 50 and last.isalpha() and last.islower() and is_prose(above)

    def _is_set_off(self, index: int) -> bool:
        """Whether it ends the text, or has one of the few blank lines below it, or a recurring line beside it."""
        if index + 1 == len(self._lines) or (self._dense and self._lines[index + 1].after_blank):
            return True
        return any(self._counts[text] > 2 and len(text) > 6 for text in self._texts[max(0, index - 1) : index + 2 : 2])

    def _ends_page(self, index: int) -> bool:
        """Whether it ends the text, or stands under the last line of a page and above a blank one."""
        if index + 1 == len(self._lines):
            return True
        return self._dense and self._lines[index + 1].after_blank and not self._lines[index].after_blank

    def _is_lone_number(self, index: int) -> bool:
        if index + 1 == len(self._lines):
            return self._offsets[index] > FULL_PAGE and closes(self._texts[index - 1])
        return (
            self._cuts(index) and self._lines[index + 1].after_blank and (self._dense or self._lines[index].after_blank)
        )


def could_be_head(text: str) -> bool:
    last = text.rsplit(None, 1)[-1]
    prose = text[0].islower() and not text.startswith(("http", "www")) and not heads.NUMBER.search(text)
    sentence = closes(text) and (last.islower() or not text.isupper()) and not VERSUS.search(text)
    return not (prose or sentence or is_marker(text) or text.startswith("——"))


def _is_even(rooms: list[int], fewest: int = 1) -> bool:
    usual = median(rooms)
    return len(rooms) >= fewest and 3 * sum(0.7 * usual < room < 1.3 * usual for room in rooms) >= 2 * len(rooms)


def _page_numbers(text: str) -> Iterator[tuple[str, int]]:
    """Each number that could be the page's, after the words that the same head has on other pages."""
    label = heads.PAGE_LABEL.search(text) if "age" in text or "AGE" in text or "|" in text else None
    if label and (_says_page(text) or label.end() == len(text)):
        yield heads.NUMBER.sub("#", text).replace(" ", ""), int(label[1] or label[2])
        return
    if len(text) < 20 and (bare := heads.BARE_NUMBER.fullmatch(text)):
        if not is_marker(text):
            yield heads.NUMBER.sub("#", text).replace(" ", "") if not text.isdigit() else "", int(bare[1])
        return
    if first := FIRST_NUMBER.match(text):
        yield first[2].replace(" ", ""), int(first[1])
    if last := LAST_NUMBER.search(text, max(0, len(text) - 5)):
        yield text[: last.start()].replace(" ", ""), int(last[1])


def _says_page(text: str) -> bool:
    label = heads.PAGE_LABEL.search(text)
    return label is not None and not label[0].startswith("page") and not text.endswith((".", ",")) and text[0] != "("
