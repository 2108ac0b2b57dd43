"""Later mentions of a case by part of its name: "in Oke", "Oke, supra", "the Tarn test"."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from rrl_cli.law.citations.names import parties, telling
from rrl_cli.law.courts import styles

CAPITALS = re.compile(r"(?<![\w’'-])[A-Z][^\W\d_]*(?:[-’'](?!s\b)[^\W\d_]+)*(?:(?: (?:of|&|de|van))? [A-Z][^\W\d_]*)*")
OPENER = re.compile(r"(?:In|See|Under|Following|Applying|But|And|As|Because|Unlike|Like|The|Although|Since|While) ")
SURE_AFTER = re.compile(
    r"[_*]?\d{0,3}(?: ?['’]s)?(?: case)? ?,? ?\(?(?:[Ss]upra\b|(?:cited )?above(?: n\b|[,)])|n \d|op\.? cit"
    r"|at (?:\[\d|para|¶|pp?\.? ?\d)|\d+ [A-Z][\w. ]{1,14}?,? at \*?\d)"
)
LIKELY_BEFORE = re.compile(
    r"(?i)(?:\b(?:in|see|also|cf\.|under|cases? of|citing|quoting|(?:rel(?:y|ies|ied|ying|iance)) (?:up)?on|unlike"
    r"|follow(?:s|ed|ing)?|appl(?:y|ies|ied|ying)|distinguish\w*(?: from)?|overrul\w+|disapprov\w+(?: of)?"
    r"|reaffirm|(?:bound|governed|controlled|guided) by|consistent with)) [_*]?$"
)
LIKELY_AFTER = re.compile(
    r"[_*]?\d{0,3} ?(?:['’]s )?(?:case|[Cc]ourt|decision|judgment|test|holding|reasoning|framework|factors)\b"
)
PUBLIC = re.compile(
    r"r|s|rex|regina|reg|queen|king|crown|(?:state|people|commonwealth|republic|government|union)\b.*|united states"
    r"|us|(?:public )?prosecutor|pp|dpp|police|attorney ?general.*|commissi\w+|(?:minister|secretary|director)\b.*"
)
FIRST_PAGE = RECENT = 15  # sentences
NAMESAKES = 5  # the most cases among which one is picked
LONGEST = 6  # words
SHORTEST = 3  # letters

Words = tuple[str, ...]


class ShortNames:
    """The ways in which one document may shorten its cases' names."""

    def __init__(self, texts: Sequence[str], sentences: int, own_name: str) -> None:
        self._texts, self._sentences, self._own = texts, sentences, set(telling(own_name.split()))
        self._meanings: dict[Words, set[int]] = {}
        self._defined: dict[Words, set[int]] = {}
        self._cited_in: dict[int, list[int]] = {}

    def add(self, name: str, case: int, cited_in: list[int]) -> None:
        """A party is shortened to its first words, or, like a person, to its last. `cited_in` lists texts, in order."""
        self._cited_in[case] = cited_in
        for party in [party for party in parties(name) if not is_public(party)]:
            for size in range(1, min(len(party), LONGEST) + 1):
                for words in (party[:size], party[-size:]):
                    if not is_public(words):
                        self._meanings.setdefault(tuple(words), set()).add(case)

    def define(self, name: str, case: int) -> None:
        """Adds a short name that the document itself defines or cites by. It outranks the others."""
        self._defined.setdefault(_words(name), set()).add(case)

    def found(self) -> Iterator[tuple[int, int, int, int, bool]]:
        """The text's number, start, end and case of each use, and whether the words around show it to be a case.

        Without a pinpoint or "supra", words do not count if they name a party here or were in use before the case was
        cited, as "Bermuda" may be before "Bermuda Ferries v Oke". For a case in a footnote, the first page stands in.
        """
        first_used: dict[str, int] = {}
        for number, text in enumerate(self._texts if self._meanings else ()):
            for run in CAPITALS.finditer(text):
                opener = OPENER.match(text, *run.span())
                start, end = opener.end() if opener else run.start(), run.end()
                words = _words(text[start:end])
                used = max((first_used.setdefault(word, number) for word in words), default=0)
                cases = self._defined.get(words) or self._meanings.get(words, set())
                if sum(map(len, words)) < SHORTEST or (case := self._meant(cases, number)) is None:
                    continue
                cited = min(self._cited_in[own][0] for own in cases)
                new = words in self._defined or used >= (cited if cited < self._sentences else FIRST_PAGE)
                likely = LIKELY_AFTER.match(text, end) or LIKELY_BEFORE.search(text, max(0, start - 24), start)
                if (sure := SURE_AFTER.match(text, end)) or (new and not self._own.issuperset(words)):
                    yield number, start, end, case, bool(sure or likely)

    def _meant(self, cases: set[int], text: int) -> int | None:
        """Words that could mean several cases mean the only one of them that was lately cited, or none."""
        if 1 < len(cases) <= NAMESAKES:
            cases = {case for case in cases if self._is_recent(case, text)}
        return min(cases) if len(cases) == 1 else None

    def _is_recent(self, case: int, text: int) -> bool:
        texts = self._cited_in[case]
        return bisect_right(texts, text) > bisect_right(texts, text - RECENT)


@lru_cache(maxsize=8192)
def _words(name: str) -> Words:
    return tuple(telling(name.split()))


def is_public(party: Sequence[str]) -> bool:
    """Whether it is a state or its officer, which is a party to too many cases to name one."""
    return bool(PUBLIC.fullmatch(" ".join(party)) or _states().fullmatch(" ".join(party)))


@cache
def _states() -> re.Pattern[str]:
    style = styles("case")
    return re.compile("|".join([style["us"]["words"]["STATE"], *style["echr"]["states"]]), re.IGNORECASE)
