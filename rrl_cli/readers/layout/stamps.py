"""Furniture that can land in mid-line: signature stamps and star pages."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from rrl_cli.core.records import Span
from rrl_cli.readers.layout.asides import Asides
from rrl_cli.readers.layout.outline import SourceParagraph
from rrl_cli.readers.layout.spans import excerpt, merged
from rrl_cli.readers.layout.turns import SMALLEST_PAGE

REACH = 700  # how far the text of a page can push the parts of one stamp apart
VERDICT = re.compile(r"Signature(?:\s{1,3}Not\s{1,3}Verified|(?<![^\n]Signature) [Vv]alid *$)", re.MULTILINE)
SIGNED = re.compile(r"Digitally\s{1,3}[Ss]igned(?:\s{1,3}[Bb]y\b ?:?)?|Signed [Bb]y ?:")
NAME = r"[A-Z][A-Za-z.]{0,20}+(?:\s{1,3}(?!Date|Signing|Location|Reason|Signature)[A-Z][A-Za-z.]{0,20}+){0,4}"
SIGNER = re.compile(rf"\s{{0,40}}{NAME}(?=\s{{1,40}}(?:Date:|Signing|Location:|DN:))| ?{NAME}(?= *$)", re.MULTILINE)
SIGNER_LINE = re.compile(rf"^ *{NAME}(?= *\n)", re.MULTILINE)
STRAY_SIGNER = re.compile(r"(?:\b[A-Z][A-Z.]{0,20} ){2,3}\s{0,40}$")
DATE = re.compile(r"Date: ?\d{4}\.\d\d\.\d\d|Signing (?:Date|time): ?\d\d?[./-]\d\d?[./-]\d{4}")
TIME = re.compile(r"\b\d\d?:\d\d:\d\d(?: ?[AP]M)?(?:\s{1,3}(?:IST|[A-Z]{2}T\b|[+-]\d\d'?\d\d'?))?")
REASON = re.compile(r"\bReason:|Location: ?(?i:high court of \w+)")
QUOTED = re.compile(r"(?:[“‘]|(?<!\S)[\"']|\b(?:words|message|remark|legend|status|warning|endorsement):?\s)\Z")
STAR = re.compile(r"\[\*{1,3}(\d{1,5})\]|\*(?<![*\d]\*)(?<!at \*)(?<![-–]\*)(\d{1,5})(?![\d*])(?![,.]\d)")
SMALL = 100  # below this, numbers with a star have other uses, and so must be a page apart
NAMED_BEFORE = re.compile(
    r"(?:[A-Z][A-Z\d]*\d[A-Z]?|HLA-\w+|\d|\*\d+[A-Z]?(?:/|,? (?:and|or|to) |, )|\b(?:dial|press)(?:l?ed|l?ing)? "
    r"|\b(?:alleles?|variants?|at)\s)\Z"
)
NAMED_AFTER = re.compile(r"[A-Z]?(?:(?:/|,? (?:and|or|to) |, )\*\d|\s(?:allele|variant|genotype|haplotype|carrier))|#")


def stamps(text: str) -> Iterator[Span]:
    """The parts of each digital signature, even where the lines of the judgment run between them.

    A judgment may also speak of such a stamp, so its words alone prove nothing.
    """
    verdicts = [verdict for verdict in VERDICT.finditer(text) if not _is_quoted(verdict)]
    starts = [verdict.start() for verdict in verdicts]
    found = {verdict.span() for verdict in verdicts if _stands_apart(verdict)}
    for signed in SIGNED.finditer(text):
        near = verdicts[bisect_left(starts, signed.start() - REACH) : bisect_left(starts, signed.end() + REACH)]
        date = DATE.search(text, signed.end(), signed.end() + REACH)
        if not _is_quoted(signed) and (date or any(_belong_together(verdict, signed) for verdict in near)):
            parts = [*near, signed, _signer(text, signed, date), *(_details(text, date) if date else ())]
            found.update(part.span() for part in parts if part)
    yield from found


def _is_quoted(match: re.Match[str]) -> bool:
    return QUOTED.search(match.string, max(0, match.start() - 20), match.start()) is not None


def _stands_apart(match: re.Match[str]) -> bool:
    """Whether it has a line to itself, or a column of one."""
    before, after = match.string[max(0, match.start() - 2) : match.start()], match.string[match.end() : match.end() + 2]
    return all(not side.strip() or side[0] in "\r\n\f" for side in (before[::-1], after))


def _belong_together(verdict: re.Match[str], signed: re.Match[str]) -> bool:
    between = signed.string[min(verdict.end(), signed.end()) : max(verdict.start(), signed.start())]
    return not between.strip() or _stands_apart(signed) or (_stands_apart(verdict) and len(between) < REACH // 2)


def _signer(text: str, signed: re.Match[str], date: re.Match[str] | None) -> re.Match[str] | None:
    beside = SIGNER.match(text, signed.end())
    if beside or not date:
        return beside
    return STRAY_SIGNER.search(text, signed.end(), date.start()) or SIGNER_LINE.search(text, signed.end(), date.start())


def _details(text: str, date: re.Match[str]) -> list[re.Match[str] | None]:
    return [date, *(part.search(text, date.end(), date.end() + REACH // 2) for part in (TIME, REASON))]


def star_pages(text: str) -> Iterator[Span]:
    """A reporter's page numbers: "[*554]", or "*554" where "*553" stands before it or "*555" after it."""
    stars = list(STAR.finditer(text)) if "*" in text else []
    yield from (star.span() for star in stars if star[1])
    places: defaultdict[int, list[Span]] = defaultdict(list)
    for star in stars:
        if star[2] and not _is_named(star):
            places[int(star[2])].append(star.span())
    for number, spans in places.items():
        page = SMALLEST_PAGE if number < SMALL else 0
        before, after = places.get(number - 1), places.get(number + 1)
        yield from (
            (start, end)
            for start, end in spans
            if (before and before[0][1] + page < start) or (after and end + page < after[-1][0])
        )


def _is_named(star: re.Match[str]) -> bool:
    """Whether a starred number is part of the text, such as the allele "CYP2C9*2" or "dial *67", and no page."""
    start, end = star.span()
    return bool(NAMED_BEFORE.search(star.string, max(0, start - 20), start) or NAMED_AFTER.match(star.string, end))


def strip_stamps(paragraphs: list[SourceParagraph], asides: Asides) -> None:
    """Takes out signature stamps and star pages, which may be spread over several paragraphs."""
    text = "\n\n".join(paragraph.text for paragraph in paragraphs)
    furniture = merged(inline_furniture(text, asides))
    start = 0
    for paragraph in paragraphs if furniture else ():
        end = start + len(paragraph.text)
        paragraph.text, start = excerpt(text, start, end, furniture), end + 2


def inline_furniture(text: str, asides: Asides) -> list[Span]:
    signatures, pages = merged(stamps(text)), merged(star_pages(text))
    asides.add("stamps", *(text[start:end] for start, end in signatures))
    asides.add("page numbers", *(text[start:end] for start, end in pages))
    return signatures + pages
