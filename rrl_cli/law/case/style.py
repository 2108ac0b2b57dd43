"""Which court gave a judgment, and that court's way of laying out a first page."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from rrl_cli.law.case.cover import Cover, CoverLine
from rrl_cli.law.case.patterns import compiled
from rrl_cli.law.citations.shapes import shapes
from rrl_cli.law.courts import styles

OPENING = re.compile(r"(?i)[\W\d]{0,8}(?:(?:in|before)\s)?(?:the\s)?(?:hon.ble\s)?")
WHOLE_LINE = re.compile(
    r"(?:IN|In|BEFORE(?=.*(?:TRIBUNAL|AUTHORITY)$)) (?:THE|the) (?!MATTER|Matter)"
    r"((?:[A-Z][A-Za-z’']+ ){0,4}(?:COURT|Court|TRIBUNAL|AUTHORITY)\b[^\d:(]{0,70})"
)
BELOW = re.compile(r"(?i) on appeal\b")
SEAT = re.compile(r"(?i)court|tribunal|commission|board|committee|authority|cent(?:er|re)")
IS_COURT = re.compile(r"(?i)court|tribunal")
MENTIONED = re.compile(
    r"(?:(?i:\b(?:vs?|versus|and|between|by|of|to|from|at)\W{1,3}(?:the )?)|\(|\b[a-z]{2,} (?:\w+, |\w+ the ))$"
)
TOP = 6  # lines. A commission or a board that is named further down is more likely a party
ACRONYMS = re.compile(r"\b(?:Efta|Oecd|Nato|Wipo|Fsm|Ilo|Sadc|Ecowas)\b")
UNFINISHED = re.compile(r"(?i)\b(?:of|the|for|at|and|addl|prl)\W*$")
SMALL_WORDS = re.compile(r"(?<= )(?:Of|The|For|And|At|In|On|Against)\b|(?<=['’])S\b")


class Court(NamedTuple):
    name: str
    style: str


class Style(NamedTuple):
    """A court's patterns for its first page. `courts/common.toml` explains the fields."""

    order: str
    name: list[re.Pattern[str]]
    docket: list[re.Pattern[str]]
    date: list[re.Pattern[str]]
    signed: list[re.Pattern[str]]


@cache
def style_of(court: str) -> Style:
    own, common = styles("case").get(court, {}), styles("case")["common"]
    patterns = (
        [compiled(pattern) for pattern in [*own.get(key, ()), *common.get(key, ())]] for key in Style._fields[1:]
    )
    return Style(own.get("order", ""), *patterns)


def court_and_style(cover: Cover, citation: str, known: str) -> tuple[str, Style]:
    """The court's name, or "", and its style. `known` is the name that the format's metadata gives."""
    court = court_cited(citation) or court_on(cover) or court_on(Cover([(known, False)]))
    return court.name if court else "", style_of((court and court.style) or style_shown(cover))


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
        if (whole := WHOLE_LINE.fullmatch(line.text)) and not UNFINISHED.search(whole[1]) and not _runs_on(line.text):
            return Court(_placed(BELOW.split(whole[1])[0].strip(" .,"), cover), "")
    names = [(number, name) for number, line in enumerate(cover.lines) for name in _courts_in(cover, line)]
    courts = [name for _, name in names if IS_COURT.search(name)] or [name for number, name in names if number < TOP]
    placed = [name for name in courts if name.lower().startswith(courts[0].lower()) and _has_place(name)]
    return Court(_placed((placed or courts)[0], cover), "") if courts else None


def _courts_in(cover: Cover, line: CoverLine) -> Iterator[str]:
    """Names of unlisted courts. Lines are often joined, so a name ends with the last word that such names have."""
    reached = line.start <= cover.body or line.text[:20].isupper()
    text = cover.text[line.start : line.start + len(line.text) + 80] if reached and SEAT.search(line.text) else ""
    for match in compiled("<ANYCOURT>").finditer(text):
        if match.start() >= len(line.text) or not cover.is_own(line.start + match.start()):
            return
        party = compiled(r"\W*(?:<VERSUS>|<ROLES>)").match(text, match.end())
        if match[0][0].isupper() and " " in match[0] and not (party or MENTIONED.search(text, 0, match.start())):
            yield match[0]


def _placed(name: str, cover: Cover) -> str:
    """The name, with the country if that stands alone at the top of the page."""
    tops = () if _has_place(name) else (line.text for line in cover.lines[:TOP])
    return _titled(", ".join([name, *islice(filter(compiled("<REALM>").fullmatch, tops), 1)]))


def _runs_on(line: str) -> bool:
    """Whether a place is named after the court, since more than the court's name may then follow."""
    seat = SEAT.search(line)
    return _has_place(line[seat.end() :]) if seat else False


def _has_place(name: str) -> bool:
    return bool(compiled(r"\b<ANYPLACE>\b").search(name))


def style_shown(cover: Cover) -> str:
    """The name of the court's file whose `signs` match a cover that names no listed court, or ""."""
    signs = ((court, style["signs"]) for court, style in styles("case").items() if "signs" in style)
    return next((court for court, pattern in signs if compiled(pattern).search(cover.text, 0, cover.body)), "")


def _titled(words: str) -> str:
    titled = SMALL_WORDS.sub(lambda word: word[0].lower(), " ".join(words.split()).title())
    return ACRONYMS.sub(lambda word: word[0].upper(), titled)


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
