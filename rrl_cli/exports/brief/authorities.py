"""What the court cited, where, and under which role."""

from __future__ import annotations

import re
from itertools import dropwhile, takewhile
from typing import NamedTuple

from rrl_cli.exports.brief.parts import Line, Part, place
from rrl_cli.exports.roles import Palette
from rrl_cli.exports.rows import Row
from rrl_cli.law.citations import located

PRECEDENT = ("PRE_RELIED", "PRE_NOT_RELIED", "RATIO")
VERSUS = {"v", "v.", "vs", "vs."}
JOINING = {"of", "the", "and", "for", "&", "de", "plc", "ex", "rel.", "p", "parte", "on", "application", "others"}
LEADING = {"In", "See", "Cf", "Cf.", "But", "And", "As", "Thus", "Under", "Following", "Since", "Unlike", "Compare"}
COMPANY = re.compile(r", (?=(?:Inc|Ltd|LLC|Co|Corp)\b)")


class Authority(NamedTuple):
    """A cited case or statute. `places` has each place that cites it, with the role of the sentence there."""

    name: str
    places: list[str]

    def in_full(self) -> Line:
        return Line("; ".join(self.places), self.name)

    def in_short(self) -> Line:
        more = len(self.places) - 1
        return Line(self.places[0] + (f"; {more} more" if more else ""), self.name)


def authorities(rows: list[Row], own_citation: str) -> list[Authority]:
    """The authorities that the rows cite, most cited first. A citation as precedent counts twice."""
    citing: dict[str, list[Row]] = {}
    for row in rows:
        for citation in row.citations:
            if citation != own_citation:
                citing.setdefault(citation, []).append(row)
    ranked = sorted(citing.items(), key=lambda item: -sum(1 + (row.label in PRECEDENT) for row in item[1]))
    names = _names([row.text for row in rows if row.citations])
    return [Authority(f"{names.get(citation, '')} {citation}".lstrip(), _places(found)) for citation, found in ranked]


def cited(sources: list[Authority], budget: int) -> list[Part]:
    """The brief's Cited section, in `budget` words, or nothing if none fits.

    If the whole list is too long, it has as many authorities as fit, each with its first place only, and its heading
    says how many that is.
    """
    if sources and (whole := Part("Cited", [source.in_full() for source in sources])).words <= budget:
        return [whole]
    budget -= Part("Cited (1 of 2)", []).words
    kept = [line for line in map(Authority.in_short, sources) if (budget := budget - line.words) >= 0]
    return [Part(f"Cited ({len(kept)} of {len(sources)})", kept)] if kept else []


def _places(rows: list[Row]) -> list[str]:
    role = Palette().role
    return list(dict.fromkeys(f"{place(row)}: {role(row.label).title}{', doubtful' * row.review}" for row in rows))


def _names(texts: list[str]) -> dict[str, str]:
    """For each citation, the name of the case ("A v B") that stands before it, where one does."""
    names: dict[str, str] = {}
    for text, found in zip(texts, located(texts), strict=True):
        for start, _, citation in found:
            if not names.get(citation):
                names[citation] = _parties(text[max(0, start - 200) : start])
    return names


def _parties(before: str) -> str:
    """The case name ("A v B") at the end of `before`, or "" if it is not clear where the name starts."""
    words = COMPANY.sub(" ", before.rstrip(" ,(")).split()
    name = list(takewhile(_may_name, reversed(words)))[::-1]
    name = list(dropwhile(lambda word: word.lstrip("(") in LEADING or word in JOINING, name))
    versus = [number for number, word in enumerate(name) if word in VERSUS]
    parties = " ".join(name).lstrip("(")
    whole = len(versus) == 1 and 0 < versus[0] < len(name) - 1 and parties.count("(") == parties.count(")")
    return parties if whole else ""


def _may_name(word: str) -> bool:
    bare = word.strip("()")
    return not word.endswith((",", ";", ":")) and (bare[:1].isupper() or bare in JOINING or bare in VERSUS)
