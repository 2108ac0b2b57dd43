"""The marks of footnotes in plain text, where nothing is raised."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict

from rrl_cli.core.records import Span
from rrl_cli.readers.layout.cues import COUNTED

# Each starts with its first digit and then looks back, which is quicker than looking back from every character.
SURE = re.compile(
    r"""\d (?: (?<=[A-Za-z]{2}[a-z]\d) | (?<=[A-Z]{3}\d) | (?<=[)\]”’]\d) | (?<=[.,;?!]["']\d) | (?<=[a-z]"\d)
    | (?<=[A-Za-z][a-z][.,;:?]\d) | (?<=[A-Z]{3}[.,;:]\d) | (?<=[)\]”’"][.,;:]\d) | (?<=\b(?:18|19|20)\d\d\d)
    | (?<=\b(?:18|19|20)\d\d[.,;]\d) ) \d{0,2} (?![\w%]|[.,/-]\d)""",
    re.VERBOSE,
)
LIKELY = re.compile(
    r"""\d (?: (?<=\w[.,;:]\d) | (?<=[a-z]{2}\d) | (?<=[a-z)”’"\d][.,;:”’")][ \n]\d) | (?<=[a-z)”’"\d][ ][.,;:]\d)
    | (?<=[a-z][ \n]\d)(?=\d{0,2}[ ]?[\n.,]) | (?<=[.,;:”’")][ ][ \n]\d) ) \d{0,2} (?=[ ,.;)]?\s|\Z)""",
    re.VERBOSE,
)
SIGN = re.compile(r"[*†‡](?<=[\w.,:;)”’\]][*†‡])(?![\w*])")
WORD_BEFORE = re.compile(r"\b([A-Za-z]+)\.\Z")


class Marks:
    """Finds marks by their label. A `sure` one touches a word. Others follow a number or a space."""

    def __init__(self, view: str) -> None:
        self._view = view
        self._spans: dict[re.Pattern[str], defaultdict[str, list[Span]]] = {}

    def between(self, label: str, start: int, end: int, sure: bool) -> list[Span]:
        pattern = SIGN if not label.isdigit() else SURE if sure else LIKELY
        if pattern not in self._spans:
            self._spans[pattern] = defaultdict(list)
            for match in pattern.finditer(self._view):
                word = WORD_BEFORE.search(self._view, max(0, match.start() - 8), match.start())
                if not (word and (word[1].lower() in COUNTED or word[1] == "n")):
                    self._spans[pattern][match[0]].append(match.span())
        spans = self._spans[pattern][label]
        first = bisect_left(spans, (start, 0))
        return spans[first : min(first + 2, bisect_left(spans, (end, 0)))]
