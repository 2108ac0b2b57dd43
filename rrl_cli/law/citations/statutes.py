"""Sections of the codes of the United States and of its states, without their subsections."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from rrl_cli.law.citations.shapes import Cited, letters
from rrl_cli.law.courts import styles

NUMBER = r"[0-9]{1,6}[A-Za-z]{0,3}(?:[-–.:][0-9]{1,6}[A-Za-z]{0,2}){0,3}"
FEDERAL = re.compile(
    r"([0-9](?<![0-9]{2})[0-9]?) (U\.? ?S\.? ?C(?:\.? ?[AS]\b)?|C\.? ?F\.? ?R)\.?,? ?"
    rf"(?:§§?|[Ss]ec(?:tions?|s?\.)|[Ss]\.)? ?({NUMBER})"
)
SECTION = re.compile(rf"§§? ?({NUMBER})")
CODE = re.compile(
    r"(?:\b[A-Z][A-Za-z'’]{0,12}+\.? ?|& ){1,8}(?:,? ?(?:(?:ch|c|tit|art)\. [0-9]{1,4}[A-Z]?|[0-9]{4}))?,? ?$"
)
OF_LAWS = re.compile(r"\b(?:Code|Stats?|Statutes|Laws?|Ann|Regs?)\b")
REACH = 60  # characters


def names_code(text: str) -> bool:
    """Whether the text cites a section of a code in a way that only American courts do."""
    return "§" in text and any(statutes(text))


def statutes(text: str) -> Iterator[Cited]:
    if "U" in text or "R" in text:
        for match in FEDERAL.finditer(text):
            code = "U.S.C." if match[2][0] == "U" else "C.F.R."
            yield Cited(*match.span(), f"{match[1]} {code} § {match[3].replace('–', '-')}")
    for match in _initialled().finditer(text):
        yield Cited(*match.span(), f"{match[1]} § {match[2].replace('–', '-')}")
    for section in SECTION.finditer(text) if "§" in text else ():
        lead = text[max(0, section.start() - REACH) : section.start()]
        if OF_LAWS.search(lead) and (words := CODE.search(lead)) and (code := _state_code(words[0].strip(", "))):
            yield Cited(
                section.start() - len(lead) + lead.rindex(code),
                section.end(),
                f"{code} § {section[1].replace('–', '-')}",
            )


@lru_cache(maxsize=4096)
def _state_code(words: str) -> str:
    """The words from the name of a state on, if they go on to name its laws."""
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
    return re.compile(rf"({codes}),? (?:§§? ?|Sections? )?(?=[0-9]+[A-Za-z]?[-–.:][0-9])({NUMBER})")
