"""Judges' names, known by the titles and offices that the courts' styles list."""

from __future__ import annotations

import re
import unicodedata
from functools import cache

from rrl_cli.law.courts import styles

CAPITAL = "A-ZÀ-ÖØ-ÞĀĆČĎĐĒĢĪİĶĻĽŁŅŇŐŘŚŞŠȘŢŤȚŪŰŹŻŽ"
PARTICLE = r"(?:de|du|da|di|la|le|van|von|der|den|ter|bin)"
SEPARATOR = re.compile(r"\.?(?:,? (?i:and|&) |, ?)")
WORD_START = re.compile(rf"(?<![\w.'’-])[{CAPITAL}]|\bthe Chief")
PLURAL = re.compile(r"J\.? ?J|[sS]$")
LARGEST_BENCH = 17


def pooled(key: str) -> str:
    """Every court's patterns under `key`, as one."""
    return "|".join(_patterns(key))


@cache
def cue(key: str, flags: int = 0) -> re.Pattern[str]:
    return re.compile(pooled(key), flags)


@cache
def wordings(key: str) -> list[re.Pattern[str]]:
    """Every court's patterns under `key`, each by itself, for those that have groups."""
    return [re.compile(pattern) for pattern in _patterns(key)]


def _patterns(key: str) -> list[str]:
    """A long pattern may go on over several lines, whose breaks and indents are no part of it."""
    return [re.sub(r"\n *", "", pattern) for style in styles("opinions").values() for pattern in style.get(key, ())]


@cache
def _judge() -> re.Pattern[str]:
    offices = "|".join(sorted(_patterns("offices"), key=len, reverse=True))
    office = rf"(?:{offices})(?![\w'’]|\.[A-Z]\b)"
    honour = rf"(?:{pooled('honours')})\b"
    barred = rf"(?!(?i:{pooled('not_names')})(?![\w'’-])|{honour}|{office})"
    initials = rf"(?:[{CAPITAL}](?:\. ?| )|(?:D[Rr]|S[Tt])\.? ?|{PARTICLE} ){{0,4}}"
    word = rf"{initials}{barred}[{CAPITAL}][\w'’‑\u0300-\u036f-]{{1,30}}+"
    name = rf"(?P<name>{word}(?: {word}){{0,4}}(?:,? (?:J[Rr]\.?|III))?)"
    style = r"(?i:(?:the )?(?:(?:right|rt\.?) )?hon(?:ou?rable|['’]ble|\.)? )?"
    title = rf"(?i:(?P<title>{pooled('titles')}) |(?P<rank>{pooled('ranks')}) |(?:mrs?|ms|miss)\.? )?"
    seat = r"(?(rank)(?: (?i:of) [A-Z][\w'’-]+(?: (?:and |AND )?[A-Z][a-zA-Z]+(?=:| :| \(|$))?)?)"
    before_office = r"(?:, ?|[.;] (?=J[A-Z]{2})|[ .])"
    return re.compile(
        rf"{style}(?:(?P<president>(?i:{pooled('presidents')})\b)"
        rf"|(?=[{CAPITAL}]|{PARTICLE} ){title}{name}{seat}(?:,? {honour})*(?P<office>{before_office}{office})?)"
    )


def judges_at(text: str, start: int = 0, *, titled: bool = False) -> tuple[tuple[str, ...], int]:
    """The judges named from `start` on, and where the last name ends.

    Unless `titled`, a name needs a title or office.
    """
    names: list[str] = []
    sure, end = 0, start
    while len(names) < LARGEST_BENCH and (found := _judge().match(text, start)):
        names.append(_written(found["president"] or " ".join(filter(None, (found["rank"], found["name"])))))
        titled = titled or (found["title"] or "").lower().endswith("s")
        if titled or any(found.group("president", "title", "rank", "office")):
            if len(names) > sure + 1 and not titled and not PLURAL.search(found["office"] or ""):
                break  # as in "However, Oke J.": only "JJ." and the like reach back to the names before
            sure, end = len(names), found.end()
        if not (separator := SEPARATOR.match(text, found.end())):
            break
        start = separator.end()
    return tuple(names[:sure]), end


def named_in(text: str) -> tuple[str, ...]:
    """Every judge named in a phrase such as "with whom Lord Oke and Lady Rao agree"."""
    names: tuple[str, ...] = ()
    end = 0
    for word in WORD_START.finditer(text):
        if word.start() >= end:
            found, end = judges_at(text, word.start())
            names += found
    return names


def _written(name: str) -> str:
    """The name without the capitals of a heading: "McLACHLIN" is "McLachlin"."""
    name = re.sub(r"[^\W\d_]{2,}", lambda word: _word(word[0]), unicodedata.normalize("NFC", name))
    return name[0].upper() + name[1:] if name.startswith("the ") else name


def _word(word: str) -> str:
    if prefix := re.fullmatch(r"(M[Cc]|Mac|De|Le|La)([^a-z]{3,})", word):
        return prefix[1].capitalize() + prefix[2].capitalize()
    return word.capitalize() if word[:2].isupper() and word != "III" else word


def surname(name: str) -> str:
    """A judge's surname in lower case, for matching the mentions of one judge."""
    return re.split(r"[ .]", re.sub(r",? (?:Jr\.?|III)$", "", name))[-1].lower()
