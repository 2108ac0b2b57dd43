"""Headings that no markup declares."""

from __future__ import annotations

import re

from rrl_cli.readers.layout.cues import FUNCTION_WORDS, ITEM, closes, dangles

LONGEST = 110
DIVISION = re.compile(r"[IVX]{1,5}\.?|[A-H]\.?")
USUAL = re.compile(
    r"(?i)(?:(?:the|brief|factual|relevant|our|procedural|legal|rival|final) )*"
    r"(?:facts|background|introduction|issues?|submissions|arguments|contentions|analysis|discussion|findings|reasons"
    r"|reasoning|conclusions?|order|judge?ment|decision|disposition|history|law|evidence|relief|costs)(?: of the case)?"
)
CAPTION = re.compile(
    r"(?i:\b(?:versus|nos?\.|coram|advocates?|solicitors|reportable|supra|emphasis|justice [A-Z])|^(?:and|between|before)\W*$)"
    r"|\b(?:vs?|Vs|VS)\b|\.\.|…|\b[CL]?\.?JJ?\.|\b[QK]C\b|\d{4}\W*$|\d{3}|@|(?i:^\W*(?:appell|respond|petition|plaintiff|defend|claim)\w*\W*s?\W*$)"
    r"|COURT OF|COURT FOR|JURISDICTION$(?<=.{22})|^(?:Mr|Mrs|Ms|Dr|Sd|LORD|LADY|Lord|Lady)\b"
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
    if not words[:1].isupper() or CAPTION.search(words) or dangles(words) or words.endswith((",", ";", "”", '"')):
        return False
    if closes(text):
        return text.endswith(":") and words.isupper()
    return words.isupper() or _is_title_case(words) or len(words.split()) <= 9


def section_name(text: str) -> str:
    text = text.strip().rstrip(":-–— ")
    return text.replace(" ", "") if SPACED_OUT.fullmatch(text) else text


def _is_title_case(text: str) -> bool:
    return all(not word[0].islower() or word in FUNCTION_WORDS for word in text.split())
