"""Furniture that can land in mid-line: signature stamps and star pages."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rrl_cli.core.records import Span

REACH = 700  # how far the text of a page can push the parts of one stamp apart
VERDICT = re.compile(r"Signature\s{1,3}Not\s{1,3}Verified|(?m:^Signature [Vv]alid *$)")
SIGNED = re.compile(r"Digitally\s{1,3}[Ss]igned(?:\s{1,3}[Bb]y\b ?:?)?|Signed [Bb]y ?:")
NAME = r"[A-Z][A-Za-z.]{0,20}+(?:\s{1,3}(?!Date|Signing|Location|Reason|Signature)[A-Z][A-Za-z.]{0,20}+){0,4}"
SIGNER = re.compile(rf"\s{{0,40}}{NAME}(?=\s{{1,40}}(?:Date:|Signing|Location:|DN:))| ?{NAME}(?= *$)", re.MULTILINE)
SIGNER_LINE = re.compile(rf"^ *{NAME}(?= *\n)", re.MULTILINE)
STRAY_SIGNER = re.compile(r"(?:\b[A-Z][A-Z.]{0,20} ){2,3}\s{0,40}$")
DATE = re.compile(r"Date: ?\d{4}\.\d\d\.\d\d|Signing (?:Date|time): ?\d\d?[./-]\d\d?[./-]\d{4}")
TIME = re.compile(r"\b\d\d?:\d\d:\d\d(?: ?[AP]M)?(?:\s{1,3}(?:IST|[A-Z]{2}T\b|[+-]\d\d'?\d\d'?))?")
REASON = re.compile(r"\bReason:|Location: ?(?i:high court of \w+)")
STAR = re.compile(r"\[\*{1,3}(\d{1,5})\]|\*(?<![*\d]\*)(?<!at \*)(?<![-–]\*)(\d{1,5})(?![\d*])(?![,.]\d)")


def stamps(text: str) -> Iterator[Span]:
    """The parts of each digital signature, even where the lines of the judgment run between them."""
    for verdict in VERDICT.finditer(text):
        yield verdict.span()
    for signed in SIGNED.finditer(text):
        date = DATE.search(text, signed.end(), signed.end() + REACH)
        if date or VERDICT.search(text, max(0, signed.start() - REACH), signed.end() + REACH):
            parts = [signed, _signer(text, signed, date), *(_details(text, date) if date else ())]
            yield from (part.span() for part in parts if part)


def _signer(text: str, signed: re.Match[str], date: re.Match[str] | None) -> re.Match[str] | None:
    beside = SIGNER.match(text, signed.end())
    if beside or not date:
        return beside
    return STRAY_SIGNER.search(text, signed.end(), date.start()) or SIGNER_LINE.search(text, signed.end(), date.start())


def _details(text: str, date: re.Match[str]) -> list[re.Match[str] | None]:
    return [date, *(part.search(text, date.end(), date.end() + REACH // 2) for part in (TIME, REASON))]


def star_pages(text: str) -> Iterator[Span]:
    """A reporter's page numbers: "[*554]", or "*554" where "*553" or "*555" is there too."""
    stars = list(STAR.finditer(text)) if "*" in text else []
    numbers = {int(star[2]) for star in stars if star[2]}
    for star in stars:
        if star[1] or numbers & {int(star[2]) - 1, int(star[2]) + 1}:
            yield star.span()
