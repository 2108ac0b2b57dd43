"""A case's name from a caption that sets the parties out one under another: the first party of each side."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from rrl_cli.law.case.cover import Cover
from rrl_cli.law.case.names import UNFINISHED, cleaned, is_no_party, undescribed
from rrl_cli.law.case.patterns import compiled

MARKS = (
    r"(?P<versus><VERSUS>)|(?P<role><ROLES>(?P<then>\W{1,4}and\b:?)?)"
    r"|(?P<both>^\W{0,3}and\W{0,3}$|(?-i:^AND\b(?! (?:OTHERS|ANOTHER|ORS|ANR)\b) ?:?|\bAND ?:)|[-–—] ?and ?[-–—])"
    r"|(?P<between>^(?:in the (?:matter|application|appeal) (?:[a-z]+ ){0,4}?)?b ?e ?t ?w ?e ?e ?n\b ?[:/]?)|\n|\Z"
)
DOCKET = r"^(?:(?:(?:civil action|case|d\.c\.) )?nos?\b\S* ?(?:\S*\d\S*(?: \(\w+\))? ?|$)|\S*\d{4}\S*$)"
FINISHED = re.compile(r"(?i)(?:[,;)]|\b(?:ltd|limited|inc|llc|plc|llp|ors|anr|others|another|al)\.?)$")
ENUMERATION = re.compile(r"^\(?(\d{1,2})[.)] ?")
ADDRESS = re.compile(r"(?i)\d|\b(?:no|road|street|floor|building)\b")
LONGEST = 140  # characters in a party's name
REACH = 12  # pieces from the first party's side to the "versus"


class Piece(NamedTuple):
    """A piece of a caption. `kind` is the name of a group in `MARKS`, or "name", or "other"."""

    kind: str
    text: str


def name_in_caption(cover: Cover) -> str:
    pieces = _pieces(cover)
    kinds = [piece.kind for piece in pieces]
    start = kinds.index("between") if "between" in kinds else 0
    edges = ("versus", "role", "both") if "between" in kinds else ("versus", "role")
    edge = next((index for index in range(start, len(kinds)) if kinds[index] in edges), len(kinds))
    joint = "versus" if "versus" in kinds[edge : edge + REACH] else "both"
    if joint not in kinds[edge : edge + 3 * REACH]:
        return ""
    middle = kinds.index(joint, edge)
    left = _names(reversed(pieces[:edge]))[::-1]
    right = _names(pieces[middle + 1 :])
    if kinds[middle + 1 + len(right) :][:1] == ["versus"]:  # a second case follows, with nothing to part the two
        return ""
    first, second = _first_party(left), _first_party(right)
    word = "v" if joint == "both" or pieces[middle].text.strip(" -–—") == "v" else "v."
    return f"{first} {word} {second}" if first and second and first != second else ""


def _names(pieces: Iterable[Piece]) -> list[str]:
    return [piece.text for piece in takewhile(lambda piece: piece.kind == "name", pieces)]


def _pieces(cover: Cover) -> list[Piece]:
    """The cover cut at its lines and at the words that give a caption its shape."""
    pieces: list[Piece] = []
    position = 0
    for mark in compiled(MARKS).finditer(cover.text):
        text = cover.text[position : mark.start()].strip(" .…_*:>|–—-").lstrip(") ")
        if pieces and pieces[-1].kind in ("versus", "role"):  # a docket number can stand in a second column
            text = compiled(DOCKET).sub("", text)
        if any(map(str.isalpha, text)):
            other = not cover.is_own(position) or is_no_party(undescribed(text))
            pieces.append(Piece("other" if other else "name", text))
        if mark.lastgroup and not cover.line_at(mark.start()).prose:
            pieces += [Piece(mark.lastgroup, mark[0]), *([Piece("both", "")] if mark["then"] else [])]
        position = mark.end()
    return pieces


def _first_party(lines: list[str]) -> str:
    """The first party's name from one side's lines. Two lines are taken for one wrapped name, more for a list."""
    name, *rest = lines or [""]
    if (number := ENUMERATION.match(name)) and int(number[1]) != 1:
        return ""
    for line in rest[:3]:
        if not UNFINISHED.search(name) and (FINISHED.search(name) or ENUMERATION.match(line) or len(rest) > 1):
            break
        name = f"{name} {line}"
    name = cleaned(undescribed(ENUMERATION.sub("", name)))
    if "," in name and ADDRESS.search(name, name.index(",")):
        name = name.partition(",")[0]
    return name if len(name) <= LONGEST and not UNFINISHED.search(name) else ""
