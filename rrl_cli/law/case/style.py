"""Which court gave a judgment, and that court's way of laying out a first page."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from rrl_cli.law.case.cover import Cover
from rrl_cli.law.case.patterns import compiled
from rrl_cli.law.citations.shapes import shapes
from rrl_cli.law.courts import styles

OPENING = re.compile(r"(?i)[\W\d]{0,8}(?:(?:in|before)\s)?(?:the\s)?(?:hon.ble\s)?")
ANY_COURT = re.compile(
    r"(?:IN|In|BEFORE(?=.*TRIBUNAL$)) (?:THE|the) ((?:[A-Z][A-Za-z’']+ ){0,4}(?:COURT|Court|TRIBUNAL)\b[^\d:(]{0,70})"
)
UNFINISHED = re.compile(r"(?i)\b(?:of|the|for|at|and|addl|prl)\W*$")
SMALL_WORDS = re.compile(r"(?<= )(?:Of|The|For|And|At|In)\b|(?<=['’])S\b")


class Court(NamedTuple):
    name: str
    style: str


class Style(NamedTuple):
    """A court's patterns for its first page. `courts/common.toml` explains the fields."""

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


def court_cited(citation: str) -> Court | None:
    """The court that a neutral citation names, or None. A code listed as "[CODE]" needs a year in square brackets."""
    for shape in shapes(citation)[:1]:
        courts = _neutral()
        code = citation.rpartition("(")[2].rstrip(")") if shape["series"] == "CanLII" else shape["series"]
        if shape["year"] and not shape["volume"] and shape.start() == 0 and shape["year"][0] != "(":
            return (courts.get(f"[{code}]") if shape["year"][0] == "[" else None) or courts.get(code)
    return None


def court_on(cover: Cover) -> Court | None:
    """The first court whose name starts a line of the cover. One that no file lists is given as it is written."""
    for line in cover.lines:
        if not cover.is_own(line.start) or (line.start > cover.body and not line.text[:20].isupper()):
            continue
        opening = OPENING.match(cover.text, line.start)
        for style, name, pattern in _courts():
            if opening and (match := pattern.match(cover.text, opening.end())):
                return Court(name.format("", *map(_titled, match.groups())), style)
        if (match := ANY_COURT.fullmatch(line.text)) and not UNFINISHED.search(match[1]):
            return Court(_titled(match[1].strip(" .,")), "")
    return None


def style_shown(cover: Cover) -> str:
    """The name of the court's file whose `signs` match a cover that names no listed court, or ""."""
    signs = ((court, style["signs"]) for court, style in styles("case").items() if "signs" in style)
    return next((court for court, pattern in signs if compiled(pattern).search(cover.text, 0, cover.body)), "")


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
