"""Headings that no markup declares."""

from __future__ import annotations

import re

from rrl_cli.readers.layout.cues import FUNCTION_WORDS, ITEM, closes, dangles

LONGEST = 110
LONGEST_DECLARED = 250
DETAIL = re.compile(r"[A-Z]{2}:|\d\.\d")  # a speaker in a transcript, or a date in a table
DIVISION = re.compile(r"[IVX]{1,5}\.?|[A-H]\.?|[1-9a-h]")
USUAL = re.compile(
    r"(?i)(?:(?:the|brief|factual|relevant|our|procedural|legal|rival|final) )*"
    r"(?:facts|background|introduction|issues?|submissions|arguments|contentions|analysis|discussion|findings|reasons"
    r"|reasoning|conclusions?|order|judge?ment|decision|disposition|history|law|evidence|relief|costs)(?: of the case)?"
)
# What the names, numbers and dates at the top and the foot of a judgment hold, and headings do not.
CAPTION = re.compile(
    r"(?i:\b(?:versus|nos?\.|coram|instructed|advocates?|solicitors|reportable|supra|emphasis))"
    r"|(?i:^(?:and|between|before)\W*$|^\W*(?:appell|respond|petition|plaintiff|defend|claim)\w*\W*s?\W*$)"
    r"|\b(?:vs?|Vs|VS)\b|\.\.|…|\b[CL]?\.?JJ?\.|\b[QK]C\b|(?<![,t] )\d{4}\W*$|\d{5}|@|\d,\d|/-"
    r"|COURT OF|COURT FOR|(?:APPELLATE|ORIGINAL) JURIS"
    r"|^(?:Mr|Mrs|Ms|Dr|Sd|LORD|LADY|Lord|Lady)\b|\b(?:Justice|JUSTICE) [A-Z]"
)
SPACED_OUT = re.compile(r"(?:[A-Z] ){3,}[A-Z]")


def looks_like_heading(text: str) -> bool:
    if not text or len(text) > LONGEST:
        return False
    if DIVISION.fullmatch(text):
        return True
    marker = ITEM.match(text)
    words = section_name(text[marker.end() :] if marker else text)
    if USUAL.fullmatch(words.rstrip(".")):
        return True
    if (
        not words[:1].isupper()
        or CAPTION.search(words)
        or dangles(words.lower().removesuffix(" a"))
        or words.endswith((",", ";", "”", '"'))
    ):
        return False
    if closes(text):
        return text.endswith(":") and words.isupper()
    if words.isupper() or (_is_title_case(words) and not DETAIL.search(words)):
        return True
    return len(words.split()) <= 9 and not (text.startswith("(") and text[1].islower()) and not DETAIL.search(words)


def fits_heading(text: str) -> bool:
    """Whether text in a heading style really is a heading. Numbered paragraphs and asterisks get such styles too."""
    sentence = is_prose(text) and len(text.split()) > 8 and not text.endswith("?") and closes(text)
    return len(text) <= LONGEST_DECLARED and any(map(str.isalpha, text)) and not sentence


def is_prose(text: str) -> bool:
    """Whether it reads as running text, unlike the names and addresses of a caption."""
    words = text[:200].split()
    lower = sum(map(str.islower, words)) - words.count("v.")
    return lower * 3 >= len(words) > 0 and (closes(text) or len(words) > 6)


def within(section: str, heading: str) -> str:
    """The section that `heading` opens. Bare divisions nest, and are cited as "II-B-1"."""
    if not DIVISION.fullmatch(heading):
        return section_name(heading)
    name = heading.rstrip(".")
    above = section.split("-") if all(map(DIVISION.fullmatch, section.split("-"))) else []
    return "-".join([*(part for part in above if _rank(part) < _rank(name)), name])


def _rank(division: str) -> int:
    return 0 if division[0] in "IVX" else 1 if division.isupper() else 2 if division.isdigit() else 3


def section_name(text: str) -> str:
    text = text.strip().rstrip(":-–— ")
    return text.replace(" ", "") if SPACED_OUT.fullmatch(text) else text


def _is_title_case(text: str) -> bool:
    return all(not word[0].islower() or word in FUNCTION_WORDS for word in text.split())
