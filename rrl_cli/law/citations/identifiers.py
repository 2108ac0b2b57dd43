"""Authorities that are known by a number of their own: ECLI, European cases and paragraphs of looseleaf services."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from rrl_cli.law.citations.shapes import Cited
from rrl_cli.law.courts import styles

ECLI = re.compile(r"(?:ECLI: ?([A-Z]{2}:[A-Z][A-Z0-9]{0,6})|\b(EU:[CTF])):([0-9]{4}:[A-Z0-9.]{0,24}[A-Z0-9])")
INDIAN = re.compile(
    r"\b20[0-9]{2}:[A-Z]{3,6}(?:-[A-Z]{1,4})?:[0-9]{1,6}(?:-[DF]B)?\b|\bMANU/[A-Z]{2,4}/[0-9]{4}/[0-9]{4}"
)
NUMBERED = re.compile(r"/[0-9]{2}(?![0-9/])")
LUXEMBOURG = re.compile(r"\b([CTF]) ?[-‑–‐] ?([0-9]{1,4}/[0-9]{2})(?![0-9/])( P(?:PU)?\b(?!\.\w))?")
OF_LUXEMBOURG = re.compile(
    r"\b[Cc]ases? \(?[CTF] ?[-‑–‐]|EU:[CTF]|E\.?C\.?R|[CTF]‑[0-9]|\bv\b|CJEU|ECJ|Court of Justice"
)
EARLY = re.compile(r"\bCases? ([0-9]{1,3}/[5-8][0-9])(?![0-9/])|, ([0-9]{1,3}/[5-8][0-9])(?=, (?:ECLI:)?EU:C)")
OF_ANOTHER_KIND = re.compile(r"\b(?!In |See |Joined )[A-Z][\w.]* $")  # as in "Sessions Case 12/85"
APPLICATION = re.compile(r"[0-9]{1,6}/[0-9]{2}")
APPLICATIONS = re.compile(
    rf"\b(?:[Nn]os?\.?|[Aa]pplications?) ?"
    rf"({APPLICATION.pattern}(?:(?:,|,? and) {APPLICATION.pattern}){{0,30}})(?![0-9/])"
)
SERIES_A = re.compile(r"Series A,? [Nn]o\.? ?([0-9]{1,3})(?:[-‑–]([A-Z])\b)?")
PUBLISHER = r"\((?:CCH|BNA|RIA|P-H|CBC|LRP|MB)\)"
LOOSELEAF = re.compile(
    r"\b(?P<volume>[0-9]{1,4}(?:[-–][0-9]{1,4})? )?(?P<service>(?:(?!See )[A-Z][A-Za-z.'’]{0,14}+ |& ){1,7}(?:[23]d )?)"
    rf"(?P<publisher>{PUBLISHER} )?(?:¶|P|para\.) ?(?P<number>[0-9]{{1,3}}(?:,[0-9]{{3}})|[0-9]{{1,6}})\b"
)
OF_LOOSELEAF = re.compile(rf"{PUBLISHER} [¶Pp]|¶ ?[0-9]+,?[0-9]{{3}}")
REACH = 90  # from the "v." of a case's name to its application number


def identifiers(text: str) -> list[Cited]:
    found: list[Cited] = []
    if ":" in text and ("EU:" in text or "ECLI" in text):
        found += (Cited(*m.span(), f"ECLI:{m[1] or m[2]}:{m[3]}") for m in ECLI.finditer(text))
    if "HC:" in text or "HC-" in text or "MANU/" in text:
        found += (Cited(*m.span(), m[0]) for m in INDIAN.finditer(text))
    if "/" in text and NUMBERED.search(text):
        found += [*_luxembourg(text), *_strasbourg(text)]
    if "Series A" in text:
        found += (
            Cited(*m.span(), "-".join(filter(None, [f"Series A no. {m[1]}", m[2]]))) for m in SERIES_A.finditer(text)
        )
    if ("¶" in text or ") P" in text or ") para" in text) and OF_LOOSELEAF.search(text):
        found += _looseleaf(text)
    return found


def _looseleaf(text: str) -> Iterator[Cited]:
    """Cases in a service that numbers them as paragraphs. It is known by its publisher, or a volume such as 1991-1."""
    for m in LOOSELEAF.finditer(text):
        volume = (m["volume"] or "").replace("–", "-")
        if m["publisher"] or "-" in volume:
            yield Cited(*m.span(), f"{volume}{m['service']}¶ {m['number']}")


def _luxembourg(text: str) -> Iterator[Cited]:
    """Case numbers of the EU's courts. "C-12/45" can be an address, so the sentence must mention a case."""
    numbers = list(LUXEMBOURG.finditer(text))
    if numbers and OF_LUXEMBOURG.search(text):
        yield from (Cited(*m.span(), f"{m[1]}-{m[2]}{m[3] or ''}") for m in numbers)
    if "Case" in text or "EU:C" in text:
        for m in EARLY.finditer(text):
            if m[2] or not OF_ANOTHER_KIND.search(text, max(0, m.start() - 20), m.start()):
                yield Cited(*m.span(), f"Case {m[1] or m[2]}")


def _strasbourg(text: str) -> Iterator[Cited]:
    """Strasbourg's application numbers. National laws look the same, so a name such as "v. Malta" must precede."""
    for listing in APPLICATIONS.finditer(text):
        if _against_state().search(text, max(0, listing.start() - REACH), listing.start()):
            for number in APPLICATION.finditer(text, *listing.span(1)):
                yield Cited(*number.span(), f"Application no. {number[0]}")


@cache
def _against_state() -> re.Pattern[str]:
    states = "|".join(styles("case")["echr"]["states"])
    return re.compile(rf"\b[vc]\.? (?:[Tt]he )?[“\"]?(?:{states})\b[^;§]*$")
