"""What the court cited, where, and under which role."""

from __future__ import annotations

import re
from itertools import dropwhile, takewhile

from rrl_cli.exports.brief.parts import Line, Part, place
from rrl_cli.exports.roles import Palette
from rrl_cli.exports.rows import Row
from rrl_cli.law.citations import located

PRECEDENT = ("PRE_RELIED", "PRE_NOT_RELIED", "RATIO")
PLACES = 3
VERSUS = {"v", "v.", "vs", "vs."}
JOINING = {"of", "the", "and", "for", "&", "de", "plc", "ex", "rel.", "p", "parte", "on", "application", "others"}
LEADING = {"In", "See", "Cf", "Cf.", "But", "And", "As", "Thus", "Under", "Following", "Since", "Unlike", "Compare"}
COMPANY = re.compile(r", (?=(?:Inc|Ltd|LLC|Co|Corp)\b)")


def authorities(rows: list[Row], own_citation: str) -> list[Line]:
    """A line for each authority. Those cited most, and as precedent, come first."""
    citing: dict[str, list[Row]] = {}
    for row in rows:
        for citation in row.citations:
            if citation != own_citation:
                citing.setdefault(citation, []).append(row)
    ranked = sorted(citing.items(), key=lambda item: -sum(1 + (row.label in PRECEDENT) for row in item[1]))
    names = _names([row.text for row in rows if row.citations])
    return [Line(_places(found), f"{names.get(citation, '')} {citation}".lstrip()) for citation, found in ranked]


def cited(lines: list[Line], budget: int) -> list[Part]:
    """As many as fit, under a heading that says if there are more. Nothing, where none fits."""
    if lines and (whole := Part("Cited", lines)).words <= budget:
        return [whole]
    budget -= Part("Cited (1 of 2)", []).words
    kept = [line for line in lines if (budget := budget - line.words) >= 0]
    return [Part(f"Cited ({len(kept)} of {len(lines)})", kept)] if kept else []


def _places(rows: list[Row]) -> str:
    role = Palette().role
    places = list(dict.fromkeys(f"{place(row)}: {role(row.label).title}{', doubtful' * row.review}" for row in rows))
    return "; ".join(places[:PLACES] + [f"{len(places) - PLACES} more"] * (len(places) > PLACES))


def _names(texts: list[str]) -> dict[str, str]:
    """The parties that each citation first follows."""
    names: dict[str, str] = {}
    for text, found in zip(texts, located(texts), strict=True):
        for start, _, citation in found:
            if not names.get(citation):
                names[citation] = _parties(text[max(0, start - 200) : start])
    return names


def _parties(before: str) -> str:
    """The "A v B" that ends these words, or nothing where it is not plain which of them are the name."""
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
