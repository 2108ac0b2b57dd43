"""A judgment's own citation and docket number."""

from __future__ import annotations

import re

from rrl_cli.law.case.cover import Cover
from rrl_cli.law.case.style import Style, court_cited
from rrl_cli.law.citations import located
from rrl_cli.law.citations.shapes import Cited

LABEL = re.compile(
    r"(?im)(?:\bcitations?(?: numbers?| no\.?)?|\bcite as|\bNCN|^report|slip opinion no\.|opinion number)\W{0,3}\Z"
    r"|(?:\bcitation ?:|\bcited? as\b)\s?[^\n:;]{3,250}\s?\Z"
)
NOT_OF_A_JUDGMENT = re.compile(r"§|^Application no|^[CTF]-|^Case |Stat\.|Reg\.|^Series")
AFTER = re.compile(r"\W{0,3}(?:\([^()]{2,30}\)\W{0,2}|\[[^\[\]]{2,30}\]){0,2}$")
LII_TITLE = re.compile(r"; .{1,80} \(\d{1,2} [A-Z][a-z]+ \d{4}\)$")  # after the citation, a docket and the date
NEUTRAL = re.compile(r"\[\d{4}\] [A-Z]{4}")  # of a court that no file lists
ANY_DOCKET = re.compile(r"(?i)\b(?:case|appeal)(?: no\b\.?)? ?:? ?(?:[a-z-]{1,8} ?)?\d+/\d{2,4}\b(?!/)")
FIRST_LINES = 4


def own_citation(cover: Cover) -> Cited | None:
    """The judgment's own citation, preferring a neutral one.

    It must be labelled as the citation, stand alone on its line, or follow a name at the very top.
    """
    found = [
        cited._replace(start=line.start + cited.start, end=line.start + cited.end)
        for line, cites in zip(cover.lines, located([line.text for line in cover.lines]), strict=True)
        for cited in cites
    ]
    found = [cited for cited in found if _is_own(cited, cover)]
    return next((cited for cited in found if court_cited(cited.name)), None) or next(iter(found), None)


def _is_own(cited: Cited, cover: Cover) -> bool:
    if NOT_OF_A_JUDGMENT.search(cited.name) or cover.is_below(cited.start):
        return False
    if LABEL.search(cover.text, max(0, cited.start - 270), cited.start):
        return True
    line = cover.line_at(cited.start)
    before, after = line.text[: cited.start - line.start], line.text[cited.end - line.start :]
    if cited.start > cover.body or not (AFTER.match(after) or (not line.start and LII_TITLE.match(after))):
        return False
    if not any(map(str.isalpha, before)):
        return True
    neutral = court_cited(cited.name) or NEUTRAL.match(cited.name)
    return cover.text.count("\n", 0, cited.start) < FIRST_LINES or (bool(neutral) and " v" not in before)


def docket_of(cover: Cover, style: Style) -> str:
    """The first number on the page. A small one, which may be the case's place on a calendar, yields to a "Docket"."""
    found = [match for pattern in style.docket if (match := next(cover.own(pattern), None))]
    if any("docket" in match[0].lower() and not _is_small(match[1]) for match in found):
        found = [match for match in found if not _is_small(match[1])]
    first = min(found, key=lambda match: (match.start(1), -len(match[1])), default=None)
    if first is None or any(unread.end() < first.start() for unread in cover.own(ANY_DOCKET)):
        return ""  # a later number is mostly that of the court below
    if first[1].count(")") > first[1].count("("):
        return ""  # so is one in brackets
    return re.sub(" ?[‑–-] ?", "-", " ".join(first[1].split()))


def _is_small(number: str) -> bool:
    return number.isdecimal() and len(number) <= 4
