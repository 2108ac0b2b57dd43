"""What has the shape of a citation: a year or a volume, an abbreviation, and a number."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

Shape = re.Match[str]
"""Has the groups `year`, `supplement`, `volume`, `series`, `pin` and `page`. It ends where the page begins."""


class Cited(NamedTuple):
    start: int
    end: int
    name: str


YEAR = r"(?:1[5-9]|20)[0-9]{2}"
WORD = (
    r"(?:(?!II?[-‑–] ?[0-9])[A-Z][A-Za-z'’]{0,14}+(?:-[A-Z][a-z]{1,9}+|(?<=[A-Za-z]{3})[0-9][A-Z]{1,2}(?=[ ][0-9]))?"
    r"|&|[2-9](?:d|nd|rd|th)\b|\([A-Z0-9][A-Za-z0-9.& ]{0,12}\))"
)
LIKELY = re.compile(r"[0-9][\])]?,? ?-?(?:\(?[Ss]upp|[A-Z])[A-Za-z.,&'’() ‑–-]{0,50}+[0-9]")
SHAPE = re.compile(
    rf"""
    (?=[\[(0-9])
    (?:(?P<year>[\[(]\ ?{YEAR}(?:[-–][0-9]{{2,4}})?\ ?[\])](?!,?\ {YEAR}\ [A-Z])|\b{YEAR}(?![0-9]|,\ ?[0-9])),?\ ?
       (?P<supplement>\(?(?i:supp?l?)\b\.?\)?\ ?|L\.?\ ?R\.?\ ?(?=[0-9]))?)?
    (?:(?P<volume>(?<![0-9])(?<![0-9][./:])[0-9]{{1,4}}|(?(year)\([0-9]{{1,3}}\)|(?!)))\ ?)?
    (?(year)|(?(volume)|(?!)))
    -?(?P<series>(?=[A-Z]){WORD}(?:\.?\ ?{WORD}){{0,6}}\.?)
    (?:(?P<pin>,?\ at\ (?:pp?\.\ ?)?)|,?\ (?:p\.\ ?|[Pp]age\ )?|-|(?<=[.)A-Z]))
    (?=(?P<page>(?:I{{1,2}}[-‑–]\ ?)?[0-9]{{1,8}}+)(?![a-z]|[./][0-9]{{1,2}}[./][0-9]|[/:][0-9]))
    """,
    re.VERBOSE,
)
LONGEST_LEAD = 24
ASIDE = re.compile(r"\([^)]*\)?|\b(?i:supp?l?)\b")


def shapes(text: str, first_digit: int = 0) -> list[Shape]:
    likely = LIKELY.search(text, first_digit)
    return list(SHAPE.finditer(text, max(0, likely.start() - LONGEST_LEAD))) if likely else []


@lru_cache(maxsize=4096)
def letters(series: str) -> str:
    """A series reduced to its letters and digits, for comparing: "S. C. R. (Supp.)" and "SCR" both give "SCR"."""
    return "".join(filter(str.isalnum, ASIDE.sub("", series)))
