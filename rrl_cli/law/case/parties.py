"""A case's name, from the surest place on the first page that gives it."""

from __future__ import annotations

import re

from rrl_cli.law.case.caption import name_in_caption
from rrl_cli.law.case.cover import Cover
from rrl_cli.law.case.names import UNFINISHED, cleaned, is_no_party
from rrl_cli.law.case.patterns import compiled
from rrl_cli.law.case.style import Style
from rrl_cli.law.citations.shapes import Cited

VERSUS = re.compile(r" (?:v|vs|versus|Vs|VS)\.? ")
MATTER = r"^(?:in re|re(?!:)|ex parte|(?:in the )?matter of|reference re):? \w.{1,150}$"
LABEL = re.compile(r"(?i)^(?:neutral )?citation ?: ?")
BEFORE_CAPITALS = re.compile(r"^.*\b[A-Z][a-z]{3,} (?=[A-Z]{3}[^a-z]* vs?\.? [A-Z]{3}[^a-z]*$)")
STATUTE = re.compile(r"(?i)\b(?:act|ordinance|rules|regulations)\b")
LONGEST = 300


def name_of(cover: Cover, style: Style, cited: Cited | None) -> str:
    for pattern in style.name:
        if match := pattern.search(cover.text):
            return cleaned(" ".join(match.groups()))
    return (cited and _before_citation(cover, cited)) or _on_one_line(cover) or name_in_caption(cover) or _matter(cover)


def _before_citation(cover: Cover, cited: Cited) -> str:
    written = cover.text[cited.start : cited.end]
    for above, line in zip(["", *(line.text for line in cover.lines)], cover.lines, strict=False):
        before, found, _ = line.text.partition(written)
        if found and cover.is_own(line.start):
            name = cleaned(LABEL.sub("", before or (above if above.endswith(",") else ""))[-LONGEST:])
            if ":" not in name and len(before) < LONGEST and (VERSUS.search(name) or compiled(MATTER).match(name)):
                return name
    return ""


def _on_one_line(cover: Cover) -> str:
    """The case's name, if the page's first "v" has both parties on its line. A later "v" is another case's."""
    first = next(cover.own(compiled("<VERSUS>")), None)
    if first is None or first.start() > cover.body:
        return ""
    line = cover.line_at(first.start())
    bracketed = compiled(r"(?=\()<ROLES>(?<=\))")
    end = max((side.end() for side in bracketed.finditer(line.text, first.end() - line.start)), default=None)
    name = line.text[:end]
    if len(name) > LONGEST or compiled("<ROLES>").search(bracketed.sub("", name)):
        return ""
    above = cover.line_at(line.start - 1).text if line.start else ""
    if above.isupper() and name[:3].isupper() and not (is_no_party(above) or compiled("<ROLES>|between").search(above)):
        name = f"{above} {name}"
    below = cover.line_at(line.start + len(line.text) + 1)
    if name.replace(" v. ", "").isupper():
        wraps = UNFINISHED.search(name) or (below.text.endswith("ET AL.") and not name.endswith("ET AL."))
        name = f"{name} {below.text}" if wraps and below is not line and below.text.isupper() else name
    name = BEFORE_CAPITALS.sub("", cleaned(name))
    return name if len(VERSUS.findall(name)) == 1 and not is_no_party(name) and not UNFINISHED.search(name) else ""


def _matter(cover: Cover) -> str:
    match = None if next(cover.own(compiled("<VERSUS>")), None) else next(cover.own(compiled(MATTER)), None)
    name = cleaned(match[0]) if match and match.start() < cover.body else ""
    return "" if UNFINISHED.search(name) or STATUTE.search(name) or is_no_party(name) else name
