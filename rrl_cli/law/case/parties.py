"""A case's name: as the first page gives it, or else the first party of each side in the caption."""

from __future__ import annotations

import re
from itertools import takewhile

from rrl_cli.law.case.cover import Cover
from rrl_cli.law.case.patterns import compiled
from rrl_cli.law.case.style import Style
from rrl_cli.law.citations.shapes import Cited

ROLE = (
    r"(?:(?:first|second|third|1st|2nd|cross|counter)[ -]{1,2})?"
    r"(?:appell?[ae](?:nt|e)|respondent|petitioner|plaintiff|defendant|applicant|claimant|complainant|accused|relator)"
    r"(?:s\b| s\b| ?\(s\)|/s\b|\b)(?: in error)?"
)
ROLES = rf"\(?(?:\b|(?<=_)){ROLE}(?:(?:[ ,/–—-]{{1,3}}| and ){ROLE}){{0,3}}\)?"
VERSUS = (
    r"(?<![^\s,.)–—-])[-–— ]{0,3}(?:versus|vs|v/s|(?-i:v)|(?<=^)v(?=\.?$)|(?<=-)v(?=-))\.?(?: ?[-–—]{1,3})?(?![^\s])"
)
MARKS = rf"(?P<versus>{VERSUS})|(?P<role>{ROLES}(?P<then>\W{{1,4}}and\b:?)?)|(?P<both>^\W{{0,3}}and\W{{0,3}}$|(?-i:^AND\b ?:?|\bAND ?:)|- ?and ?-)|(?P<between>(?:^|\b(?=(?-i:BETWEEN))|\bin the matter )b ?e ?t ?w ?e ?e ?n\b ?[:/]?)|\n"
NO_PARTY = re.compile(
    r"""(?ix)\b(?:court|jurisdiction|division|circuit|registry|reportable|judge?ment|opinion|syllabus|term|coram|before
    |justice|publi(?:cation|shed)|citation|nos?\.?\ ?\d|docket|appeals?|petition|arising|certiorari|decided|argued|filed|dated?
    |hearing|heard|counsel|advocate|present|notice|proceedings|order|j\ u\ d\ g|j\ ?j?\.?$)\b|\d{4}|\d/\d"""
)
DESCRIPTION = re.compile(
    r"""(?ix),?\s(?:[sdwr]/o\b|(?:son|daughter|wife)\sof\b|aged?\b|through\b|thr\.|rep(?:resented|t?\.)\sby\b|residing\b
    |suing\b|[anfd]/?[kb]/?a\b|on\sbehalf\b|individually\b|in\s(?:his|her|its)\b|\(by\b|\(?[2-9][.)]\s?[A-Z])|,\s(?:an?|as|by|being)\s|;"""
)
ONE_LINE = re.compile(r"^[^\n]{1,150}? (?:v|vs|versus|Vs|VS)\.? [^\n]{1,160}$", re.MULTILINE)
MATTER = re.compile(
    r"^(?:In [Rr]e|IN RE|Re|Ex [Pp]arte|EX PARTE|In the [Mm]atter of|IN THE MATTER OF|Matter of|Reference re):? [^\n]{1,150}$",
    re.MULTILINE,
)
AFTER_NAME = r"\s(?:on DATE|::|\||- CanLII|[\[(]\d{4}[\])]|\([A-Z ]{0,4}\d+/\d+).*|,? \d{1,4} [A-Z][\w. ]{1,14} \d.*"
UNFINISHED = re.compile(r"(?i)(?:\b(?:of|the|for|and|by)|[&-])$")
FINISHED = re.compile(r"(?i)(?:[,;)]|\b(?:ltd|limited|inc|llc|plc|llp|ors|anr|others|another|al)\.?)$")
ENUMERATION = re.compile(r"^\(?\d{1,2}[.)] ?")
BEFORE_CAPITALS = re.compile(r"^.*\b[A-Z][a-z]{3,} (?=[A-Z]{3}[^a-z]* vs?\.? [A-Z]{3}[^a-z]*$)")
LONGEST = 140


def name_of(cover: Cover, style: Style, cited: Cited | None) -> str:
    for pattern in style.name:
        if match := pattern.search(cover.text):
            return _cleaned(" ".join(match.groups()))
    return _before_citation(cover, cited) or _on_one_line(cover) or _from_caption(cover) or _matter(cover)


def _before_citation(cover: Cover, cited: Cited | None) -> str:
    if cited is None:
        return ""
    written = cover.text[cited.start : cited.end]
    pattern = rf"^(?:(?:neutral )?citation ?:\s?)?([^\n:]{{3,200}}?)(?:,\n|[, ]{{1,3}}){re.escape(written)}"
    names = (_cleaned(match[1]) for match in re.finditer(f"(?im){pattern}", cover.text) if cover.is_own(match.start()))
    return next((name for name in names if ONE_LINE.match(name) or MATTER.match(name)), "")


def _on_one_line(cover: Cover) -> str:
    """Only the first "v" on the page can be the case's own."""
    first = next(cover.own(compiled(VERSUS)), None)
    if first is None or first.start() > cover.body:
        return ""
    line = cover.line_at(first.start())
    above = cover.line_at(line.start - 1).text if line.start else ""
    sides = list(compiled(rf" ?(?=\(){ROLES}(?<=\))").finditer(line.text))
    name = line.text[: sides[-1].end()] if sides and sides[-1].start() > first.start() - line.start else line.text
    if compiled(ROLES).search(sides[0].re.sub("", name) if sides else name):
        return ""
    if above.isupper() and name[:3].isupper() and not NO_PARTY.search(above) and not compiled(MARKS).search(above):
        name = f"{above} {name}"
    name = BEFORE_CAPITALS.sub("", _cleaned(name))
    return name if ONE_LINE.match(name) and not NO_PARTY.search(name) and not UNFINISHED.search(name) else ""


def _from_caption(cover: Cover) -> str:
    pieces = _pieces(cover)
    kinds = [kind for kind, _ in pieces]
    edge = next(
        (
            i
            for i, kind in enumerate(kinds)
            if kind in ("versus", "role") or (kind == "both" and "between" in kinds[:i])
        ),
        None,
    )
    if edge is None:
        return ""
    middle = next((i for i in range(edge, len(kinds)) if kinds[i] in ("versus", "both")), None)
    if "versus" in kinds[edge : edge + 12]:
        middle = kinds.index("versus", edge)
    if middle is None:
        return ""
    left = [text for _, text in takewhile(lambda piece: piece[0] == "name", reversed(pieces[:edge]))][::-1]
    right = [text for _, text in takewhile(lambda piece: piece[0] == "name", pieces[middle + 1 :])]
    first, second = _first_party(left), _first_party(right)
    joint = "v" if kinds[middle] == "both" or pieces[middle][1].strip(" -–—") == "v" else "v."
    return f"{first} {joint} {second}" if first and second else ""


def _pieces(cover: Cover) -> list[tuple[str, str]]:
    """The cover cut at its lines and at the words that give a caption its shape, with the kind of each piece."""
    pieces, position = [], 0
    for mark in compiled(rf"{MARKS}|\Z").finditer(cover.text):
        text = cover.text[position : mark.start()].strip(" .…_*:>|│┐┘–—-")
        if any(map(str.isalpha, text)):
            other = NO_PARTY.search(DESCRIPTION.split(text)[0]) or not cover.is_own(position)
            pieces.append(("other" if other else "name", text))
        if mark.lastgroup and not cover.line_at(mark.start()).prose:
            pieces += [(mark.lastgroup, mark[0]), *([("both", "")] if mark["then"] else [])]
        position = mark.end()
    return pieces


def _first_party(lines: list[str]) -> str:
    name = ""
    for line in lines[:4]:
        if name and not UNFINISHED.search(name) and (FINISHED.search(name) or ENUMERATION.match(line)):
            break
        name = f"{name} {line}".strip()
    name = _cleaned(DESCRIPTION.split(ENUMERATION.sub("", name))[0])
    return name if len(name) <= LONGEST and not UNFINISHED.search(name) else ""


def _matter(cover: Cover) -> str:
    if next(cover.own(compiled(VERSUS)), None):
        return ""
    name = _cleaned(match[0]) if (match := next(cover.own(MATTER), None)) else ""
    return "" if UNFINISHED.search(name) else name


def _cleaned(name: str) -> str:
    name = compiled(AFTER_NAME).sub("", " ".join(name.split()))
    name = re.sub(r"^[A-Z]+\d+\w?/\d{4} |^[A-Z]\d\d[A-Z]\d{4}\. |\*+", "", name)  # a docket number
    name = compiled(rf",? ?(?<![^\s,(])(?={ROLES}(?:[,.]? v|[,.]?$| \(| and )){ROLES},?").sub("", name).strip(" ,;:*")
    return re.sub(r"(?<!\bLtd)(?<!\bInc)(?<!\bOrs)(?<!\bAnr)(?<!\bCorp)(?<=\w{3})\.$", "", name, flags=re.IGNORECASE)
