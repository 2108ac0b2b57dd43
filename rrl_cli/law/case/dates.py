"""The day on which a judgment was given."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date

from rrl_cli.law.case.cover import Cover
from rrl_cli.law.case.patterns import compiled
from rrl_cli.law.case.style import Style, court_cited

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
LABELLED = r"^dated?(?: of order)?\s?[:-]{0,2}\s?<DATE>"
BARE = r"^[\[(]?<DATE>[\]).]{0,2}$"
HANDED_DOWN = (
    r"\bthis judgment (?:was|is) handed[ -]down\b[\s\S]{0,300}?\b(?:deemed|remotely at)\b\D{0,12}.{0,16}?<DATE>"
)
OF_ANOTHER = re.compile(r"(?i)\b(?:order|judge?ment|decree|award|notice|hearing)\W{0,2}\Z")
OTHER_DAY = re.compile(
    r"(?i)\b(?:hear\w*|argu\w+|reserv\w+|submi\w+|final|trial|sitting|revis\w+|correct\w+|amended|modified|rehearing|"
    r"denied|offence|filing|institution|order of|published|updated|\d{1,2},|and)\b[^\n\d]{0,30}\s?\Z"
)
AS_OF_ANOTHER = re.compile(
    r"(?i)\b(?:rehearing|petition|complaint|brief|motion|amended|corrected|appeal(?! heard)|was|were)\b[^\n\d.]{0,20}\Z"
)


def date_of(cover: Cover, ending: str, style: Style, citation: str) -> str:
    """The judgment's date in ISO form, or "". A date more than a year from the neutral citation's is left out."""
    day = next(_candidates(cover, ending, style), "")
    year = re.search(r"\d{4}", citation) if court_cited(citation) else None
    return "" if day and year and abs(int(day[:4]) - int(year[0])) > 1 else day


def _candidates(cover: Cover, ending: str, style: Style) -> Iterator[str]:
    """Possible dates, most reliable first. An unreadable one yields "", so that no weaker one is used instead."""
    for pattern in style.date:
        yield from (_iso(match, style.order) for match in cover.own(pattern) if not _follows(AS_OF_ANOTHER, match))
    if "down" in cover.text:
        yield from (_iso(match, style.order) for match in compiled(HANDED_DOWN).finditer(cover.text))
    yield from (_iso(match, style.order) for match in cover.own(compiled(LABELLED)) if not _follows(OF_ANOTHER, match))
    for pattern in style.signed:
        yield from (_iso(match, style.order) for match in reversed(list(pattern.finditer(ending))))
    alone = (match for match in cover.own(compiled(BARE)) if match.start() < cover.body)
    bare = [_iso(match, style.order) for match in alone if not _follows(OTHER_DAY, match)]
    if bare and (style.bare_date or len(set(bare)) == 1):
        yield bare[-1 if style.bare_date == "last" else 0]


def _follows(pattern: re.Pattern[str], match: re.Match[str]) -> bool:
    return pattern.search(match.string, max(0, match.start() - 60), match.start()) is not None


def _iso(match: re.Match[str], order: str) -> str:
    parts = match.groupdict()
    text = parts.get("date") or f"{parts['year']}-{parts['month']}-{parts['day']}"
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    words = re.findall(r"[a-z]{3,}", text.lower())
    named = [number for word in words for number, name in enumerate(MONTHS, 1) if name.startswith(word)]
    if len(numbers) == 2 and named:
        readings = {(max(numbers), named[0], min(numbers))}
    elif len(numbers) != 3:
        return ""
    elif numbers[0] > 31:
        readings = {(numbers[0], numbers[1], numbers[2])}
    else:
        first, second, year = numbers
        both = {"day first": (year, second, first), "month first": (year, first, second)}
        readings = {both[order]} if order else {reading for reading in both.values() if reading[1] <= 12}
    try:
        return date(*readings.pop()).isoformat() if len(readings) == 1 else ""
    except ValueError:
        return ""
