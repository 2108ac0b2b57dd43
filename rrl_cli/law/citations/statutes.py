"""Sections of the codes of the United States and of its states, without their subsections."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from rrl_cli.law.citations.shapes import Cited, letters
from rrl_cli.law.courts import styles

NUMBER = r"[0-9]{1,6}[A-Za-z]?(?:[-–.:][0-9]{1,6}[A-Za-z]?){0,3}"
SIGN = r"\.?,? ?(?:§§?|[Ss]ec(?:tions?|s?\.)|[Ss]\.)? ?"
FEDERAL = {
    "U.S.C.": re.compile(
        rf"\b([0-9]{{1,2}}) U\.? ?S\.? ?C(?:\.? ?[AS]\b)?{SIGN}"
        r"([0-9]{1,6}(?:([a-z])\3{0,2}\b(?:[-–][0-9]{1,3}[a-z]?)?|[A-Z]\b)?)"
    ),
    "C.F.R.": re.compile(rf"\b([0-9]{{1,2}}) C\.? ?F\.? ?R{SIGN}([0-9]{{1,5}}(?:\.[0-9]{{1,5}}[a-z]?\b)?)"),
}
OF_FEDERAL = re.compile(r"U\.? ?S\.? ?C|C\.? ?F\.? ?R")
SECTION = re.compile(rf"§§? ?({NUMBER})")
CODE = re.compile(
    r"(?:\b[A-Z][A-Za-z'’]{0,12}+\.? ?|& ){1,8}(?:,? ?(?:(?:ch|c|tit|art)\. [0-9]{1,4}[A-Z]?|[0-9]{4}))?,? ?$"
)
OF_LAWS = re.compile(r"\b(?:Code|Stats?|Statutes|Laws?|Ann|Regs?)\b")
REACH = 60  # characters


def statutes(text: str) -> Iterator[Cited]:
    if OF_FEDERAL.search(text):
        for code, pattern in FEDERAL.items():
            yield from (_section(*match.span(), f"{match[1]} {code}", match[2]) for match in pattern.finditer(text))
    for match in _initialled().finditer(text):
        yield _section(*match.span(), match[1], match[2])
    for section in SECTION.finditer(text) if "§" in text else ():
        lead = text[max(0, section.start() - REACH) : section.start()]
        if OF_LAWS.search(lead) and (words := CODE.search(lead)) and (code := _state_code(words[0].strip(", "))):
            yield _section(section.start() - len(lead) + lead.rindex(code), section.end(), code, section[1])


def _section(start: int, end: int, code: str, number: str) -> Cited:
    return Cited(start, end, f"{code} § {number.replace('–', '-')}")


@lru_cache(maxsize=4096)
def _state_code(words: str) -> str:
    """The name of a state's code within `words`, from the state's name on, or "" if there is none."""
    for word in re.finditer(r"(?:[A-Z]\. ?){2}|(?:[A-Z]\. ?)?[A-Z][a-z]+", words):
        if _states().fullmatch(letters(word[0])) and OF_LAWS.search(words, word.end()):
            return words[word.start() :]
    return ""


@cache
def _states() -> re.Pattern[str]:
    style = styles("case")["us"]
    return re.compile(f"{style['states']}|(?i:{style['words']['STATE']})")


@cache
def _initialled() -> re.Pattern[str]:
    codes = "|".join(map(re.escape, styles("case")["us"]["statutes"]))
    return re.compile(rf"({codes})(?<![A-Za-z.]R\.C\.),? (?:§§? ?|Sections? )?(?=[0-9]+[A-Za-z]?[-–.:][0-9])({NUMBER})")
