"""Which court gave a judgment, and that court's way of laying out a first page."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from rrl_cli.law.case.cover import Cover
from rrl_cli.law.citations.shapes import shapes
from rrl_cli.law.courts import styles

FLAGS = re.IGNORECASE | re.MULTILINE
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}+"
DAY = r"[0-9]{1,2}(?: ?(?:st|nd|rd|th))?"
WORDS = {
    "DATE": rf"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day,?\s)?(?:the\s)?(?P<date>(?<![0-9])(?:{DAY}\s?(?:day\s)?(?:of\s)?"
    rf"{MONTH}\.?\s?,?\s?[0-9]{{4}}|\b{MONTH}\.?\s{DAY}\s?,?\s?[0-9]{{4}}|[0-9]{{1,2}}[./-][0-9]{{1,2}}[./-][0-9]{{4}}"
    r"|[0-9]{4}-[0-9]{2}-[0-9]{2})(?![0-9]))",
    "NUMBER": r"((?-i:(?:[A-Z][A-Z.]{0,5} ){0,2})(?=[^\s,;]{0,20}[0-9])[A-Z0-9](?:[\w/:.()‑–-]{0,30}[\w)])?"
    r"(?: of [0-9]{4}| (?-i:[A-Z]{1,3})$)?)",
}
OPENING = re.compile(
    r"(?:^[\W\d]{0,8}|(?:^|\b(?-i:IN THE|In the)\s)(?:\W{0,3})|^(?:before )?the\s|\bin\sthe\s(?-i:(?=[A-Z]{3})))(?:hon.ble\s)?\Z",
    FLAGS,
)
ANY_COURT = re.compile(
    r"^(?:IN|In|BEFORE) (?:THE|the)\s((?:[A-Z][A-Za-z’']+ ){0,4}(?:COURT|Court|TRIBUNAL)\b[^\n\d:(]{0,70})$",
    re.MULTILINE,
)
UNFINISHED = re.compile(r"(?i)\b(?:of|the|for|at|and|addl|prl)\W*$")
SMALL_WORDS = re.compile(r"(?<= )(?:Of|The|For|And|At|In)\b|(?<=['’])S\b")


class Court(NamedTuple):
    name: str
    style: str


class Style(NamedTuple):
    """The keys are explained in the file of what the courts have in common."""

    order: str
    bare_date: str
    name: list[re.Pattern[str]]
    docket: list[re.Pattern[str]]
    date: list[re.Pattern[str]]
    signed: list[re.Pattern[str]]


@cache
def style_of(court: str) -> Style:
    own, common = styles("case").get(court, {}), styles("case")["common"]
    patterns = (
        [compiled(pattern) for pattern in [*own.get(key, ()), *common.get(key, ())]] for key in Style._fields[2:]
    )
    return Style(own.get("order", ""), own.get("bare_date", ""), *patterns)


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    for style in styles("case").values():
        for word, meaning in style.get("words", {}).items():
            pattern = pattern.replace(word, f"(?:{meaning})")
    return re.compile(re.sub("DATE|NUMBER", lambda word: WORDS[word[0]], pattern), FLAGS)


def court_cited(citation: str) -> Court | None:
    """The court that a neutral citation names. A code in square brackets holds only after a year in such brackets."""
    for shape in shapes(citation)[:1]:
        code, courts = shape["series"], _neutral()
        if shape["year"] and not shape["volume"] and shape.start() == 0 and shape["year"][0] != "(":
            return (courts.get(f"[{code}]") if shape["year"][0] == "[" else None) or courts.get(code)
    return None


def court_on(cover: Cover) -> Court | None:
    """The first court that heads a line."""
    found = [
        (match.start(), Court(name.format("", *map(_titled, match.groups())), style))
        for style, name, pattern in _courts()
        for match in cover.own(pattern)
        if _opens(cover.text, match.start())
    ]
    for match in cover.own(ANY_COURT):
        if not found and not UNFINISHED.search(match[1]):
            return Court(_titled(match[1].strip(" .,")), "")
    return min(found, key=lambda item: item[0])[1] if found else None


def _opens(text: str, position: int) -> bool:
    return OPENING.search(text, max(0, position - 20), position) is not None


def _titled(words: str) -> str:
    return SMALL_WORDS.sub(lambda word: word[0].lower(), " ".join(words.split()).title())


@cache
def _courts() -> list[tuple[str, str, re.Pattern[str]]]:
    return [
        (court, name, compiled(pattern))
        for court, style in styles("case").items()
        for name, pattern in style.get("courts", {}).items()
    ]


@cache
def _neutral() -> dict[str, Court]:
    return {
        code: Court(name, court)
        for court, style in styles("case").items()
        for code, name in style.get("neutral", {}).items()
    }
