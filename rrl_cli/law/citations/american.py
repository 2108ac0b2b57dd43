"""Cases of the United States, by the table of reporters in reporters-db, which loads only when one is cited."""

from __future__ import annotations

import re
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from rrl_cli.law.citations.identifiers import PUBLISHER
from rrl_cli.law.citations.shapes import Cited, Shape, letters
from rrl_cli.law.citations.statutes import statutes
from rrl_cli.law.courts import styles

NOMINATIVE = re.compile(r"\(\d+ [A-Za-z. ]+\)$")  # as in 5 U.S. (1 Cranch) 137
CODED = re.compile(r"[.A-Ze] ?§")  # after a code's name, and not as Strasbourg cites a paragraph
SAME = re.compile(r"[Ii]d\.,? at ([0-9]{1,5})\b")
SERIES = re.compile(r"(.+?)([2-9](?:d|th))")
SUFFIX = re.compile(r" ?[\[(]([AU])[\])]|(?<=[0-9]{5})-U?[A-Z]\b")  # of an unreported case: 127(A), 190412-U
OWN_DETAILS = re.compile(r"(?>(?:[^A-Za-z(]|at\b|nn?\.|\((?>(?:[^()]|\([^()]*\))*)\))*)")  # pinpoints, court and year
ANY_SOURCE = re.compile(
    r"\bat \*?[0-9]+(?! ?[a-z:%])\b|[0-9]{4}\)|\bsupra\b|\b[A-Z]\w*\.?,? [§¶]|\b(?:[A-Z][a-z]{0,2}|pp?)\. ?[0-9]"
)
LONGEST_OPINION = 150  # pages
PARALLEL = 3  # the most reporters in which one case is cited at once


class ReportSeries(NamedTuple):
    name: str
    of_cases: bool


def is_american(texts: Sequence[str], candidates: Iterable[Sequence[Shape]]) -> bool:
    return any(
        _is_cue(shape["series"]) and not (shape["year"] or "").startswith("[")
        for found in candidates
        for shape in found
    ) or any(next(statutes(text), None) for text in texts if "§" in text and CODED.search(text))


def is_journal(citation: str) -> bool:
    """Whether a citation, as `American` spells it, is of a law review."""
    volume, _, rest = citation.partition(" ")
    if not (volume.isdigit() and "." in rest):
        return False
    reporter = _reporter(rest.rpartition(" ")[0])
    return reporter is not None and not reporter.of_cases


class American:
    """Finds one document's US citations, in order. It remembers full ones, so that it can resolve short forms."""

    def __init__(self) -> None:
        self._first_pages: dict[tuple[str, str], dict[int, str]] = defaultdict(dict)
        self._pages: dict[str, int] = {}
        self._last: list[str] = []
        self._since_last: list[str] = []

    def reported(self, shape: Shape) -> Cited | None:
        volume, page = shape["volume"] or shape["year"], shape["page"]
        joint = "-" if shape.string[shape.start("series") - 1] == "-" else " "
        if not (volume.isdigit() and page.isdigit()) or (shape["year"] or "").startswith("["):
            return None
        reporter = _reporter(shape["series"])
        if reporter is None or shape["series"] == "O.S.":  # Oklahoma's statutes more often than Ohio's reports
            return None
        end = shape.end("page")
        if shape["pin"] or shape.string.endswith("supra, ", 0, shape.start()):  # Connecticut leaves out the "at"
            name = self._repeated(volume, reporter.name, int(page))
        else:
            name = joint.join([volume, reporter.name, page])
            if suffix := SUFFIX.match(shape.string, end):
                name, end = name + (f"({suffix[1]})" if suffix[1] else suffix[0]), suffix.end()
            if reporter.of_cases:
                self._first_pages[volume, reporter.name][int(page)] = name
                self._pages[name] = int(page)
        return Cited(shape.start(), end, name) if name else None

    def completed(self, text: str, found: list[Cited]) -> list[Cited]:
        """Adds a sentence's statutes to `found`, and the case that "Id., at 153" means if that page could be in it."""
        found = sorted([*found, *statutes(text)])
        for same in SAME.finditer(text) if "d." in text else ():
            place = bisect_left(found, (same.start(),))
            before = self._just_cited(found[max(0, place - PARALLEL) : place], text[: same.start()])
            page = int(same[1])
            fits = {name for name in before if page - LONGEST_OPINION < self._pages.get(name, page + 1) <= page}
            if len(fits) == 1:
                insort(found, Cited(*same.span(), fits.pop()))
        if found:
            self._last, self._since_last = [cited.name for cited in found[-PARALLEL:]], [text[found[-1].end :]]
        elif self._last:
            self._since_last.append(text)
        return found

    def _just_cited(self, found: list[Cited], text: str) -> list[str]:
        """What an "Id." after `text` can mean. It is nothing if a report, a book or the record was cited since."""
        since = text[found[-1].end :] if found else " ".join([*self._since_last, text])
        details = OWN_DETAILS.match(since)
        if details and ANY_SOURCE.search(since, details.end()):
            self._last, self._since_last = [], []
            return []
        return [cited.name for cited in found] or self._last

    def _repeated(self, volume: str, reporter: str, page: int) -> str:
        """The case that a short form means: the one cited from that volume which starts closest before `page`."""
        cases = self._first_pages[volume, reporter]
        return next((cases[first] for first in range(page, page - LONGEST_OPINION, -1) if first in cases), "")


@lru_cache(maxsize=8192)
def _reporter(series: str) -> ReportSeries | None:
    """The reporter that `series` abbreviates, or None. It has its standard name, unless several could be meant."""
    key = _key(NOMINATIVE.sub("", series))
    table = _reporters()
    spellings = (key, letters(key), f"{key}.") if _is_cue(key) else (key,)  # the common ones may have lost their stops
    found = next(filter(None, map(table.get, spellings)), None)
    if not found:  # a later series may be spelt in any way that the first is
        later = SERIES.fullmatch(key)
        first = table.get(later[1], ()) if later else ()
        found = {reporter for one in first if later for reporter in table.get(_key(one.name + later[2]), ())}
    if not found:
        return None
    exact = {reporter for reporter in found if _key(reporter.name).replace(".", "") == key.replace(".", "")} or found
    of_cases = any(reporter.of_cases for reporter in exact)
    names = {reporter.name for reporter in exact}
    return ReportSeries(names.pop() if len(names) == 1 else series, of_cases)


def _key(spelling: str) -> str:
    return spelling.replace(" ", "").replace("’", "'")


@cache
def _reporters() -> dict[str, set[ReportSeries]]:
    """What each spelling can stand for: law reports, journals, and the laws that are cited by volume and page."""
    from reporters_db import JOURNALS, REPORTERS

    table: dict[str, set[ReportSeries]] = defaultdict(set)
    for entry in (entry for entries in REPORTERS.values() for entry in entries):
        for spelling, edition in [*((name, name) for name in entry["editions"]), *entry["variations"].items()]:
            table[_key(spelling)].add(ReportSeries(edition, True))
            if spelling == edition and _is_cue(edition):
                table[letters(edition)].add(ReportSeries(edition, True))
    for name in [*JOURNALS, "Stat.", "Fed. Reg."]:
        table.setdefault(_key(name), {ReportSeries(name, False)})
    return dict(table)


@lru_cache(maxsize=8192)
def _is_cue(series: str) -> bool:
    listed = "|".join(styles("case")["us"]["reporters"])
    return bool(re.fullmatch(listed, letters(series)) or re.search(PUBLISHER, series))
