"""A record's fields, normalised so that they compare equal across databases."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple
from urllib.parse import unquote
from zlib import crc32

from rrl_cli.core.records import Reference
from rrl_cli.exports.rows import DocumentRows

DOI = re.compile(r"10\.[\d.]{1,20}/.+")
TITLE_NOTE = re.compile(
    r"\[(?:review|letter|comment|abstract(?: no:? ?\w+)?|see comments?|\d+ refs|(?:article )?in \w+"
    r"|\w+(?:ish|ese|ian|man|ch))\]|\(author's transl\)"
    r"|\[(?:(?:published )?(?:erratum|correction) appears|republished ).*"
    r"|(?:<original>|\] (?:la|to): ).*"  # Cochrane adds the language or the original title
)
# The punctuation that tells two studies apart: CD4+ from CD4-, <65 from >65, and 1.5 from 15.
SIGN = re.compile(r"(?P<plus>[+⁺])|(?P<minus>[−⁻]|(?<=[\w(])[-–](?=[ ),/]|$))|(?P<lt>[<≤])|(?P<gt>[>≥])|(?P<dot>\.\d)")
SPELLINGS = (("ae", "e"), ("oe", "e"), ("our", "or"), ("z", "s"))  # haem-, oesoph-, tumour, randomized
UMLAUTS = (("ae", "a"), ("oe", "o"), ("ue", "u"))  # Mueller is Müller
GREEK = {code: unicodedata.name(chr(code)).split()[-1].lower() for code in range(ord("α"), ord("ω") + 1)}
LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"}) | GREEK
NOT_A_LETTER = re.compile(r"[\W_]+")
NAME_BREAK = re.compile(r"[\s.\-‐–]+")
NOBODY = {"anonymous", "anon", "noauthorslisted", "noauthornameavailable", "na"}
SUFFIXES = {"jr", "sr", "2nd", "3rd", "et", "al"}
NUMBER = re.compile(r"[1-9]\d*")
DATE = re.compile(r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b", re.IGNORECASE)  # Excel's reading of 5-9
WORD = re.compile(r"[^\W_]+")
SUBTITLE = re.compile(r"[(\[;=]| : ")
UNABBREVIATED = {"the", "of", "and", "for", "in", "on"}
SKETCH_BITS = 2048


class Author(NamedTuple):
    """`surnames` holds each form in which the surname may be written. `given` may be initials."""

    surnames: tuple[str, ...] = ()
    given: str = ""


class Identity(NamedTuple):
    """What is compared of a record. Whatever the record does not say is empty.

    `title` has only letters and digits, and `signs` its telling punctuation. `abstract` has a bit set for each of its
    words, so that a large search fits in memory.
    """

    doi: str = ""
    pmid: str = ""
    title: str = ""
    signs: tuple[str, ...] = ()
    author: Author = Author()
    year: str = ""
    journal: str = ""
    volume: str = ""
    issue: str = ""
    first_page: str = ""
    abstract: int = 0

    @classmethod
    def of(cls, title: str, reference: Reference, abstract: str) -> Identity:
        doi, pmid = DOI.search(unquote(reference.doi).lower()), reference.pmid.strip().lstrip("0")
        title = TITLE_NOTE.sub("", title.lower()).replace("&", "and")
        return cls(
            doi[0].rstrip(".,; ") if doi else "",
            pmid if pmid.isdecimal() else "",
            _respelt(_letters(title), SPELLINGS),
            tuple(str(sign.lastgroup) for sign in SIGN.finditer(title)),
            _author(reference.authors.partition(";")[0]),
            _number(reference.year),
            _journal(reference.journal),
            _number(reference.volume),
            _number(reference.issue),
            "" if DATE.search(reference.pages) else _number(reference.pages),
            _sketch(abstract),
        )


def identity_of(document: DocumentRows) -> Identity:
    """A judgment's is empty, and so matches no other. A filter on the rows changes nothing."""
    if document.is_judgment:
        return Identity()
    title = document.title or str(document.about.meta.get("meta_title", ""))
    return Identity.of(title, document.reference, " ".join(row.text for row in document.rows + document.dropped))


def _journal(name: str) -> str:
    """The words that an abbreviation keeps, which are none of a subtitle's."""
    words = map(_letters, WORD.findall(SUBTITLE.split(name, 1)[0]))
    return " ".join(word for word in words if word and word not in UNABBREVIATED)


def _sketch(text: str) -> int:
    bits = {crc32(word.encode()) % SKETCH_BITS for word in set(WORD.findall(text.lower()))}
    return sum(1 << bit for bit in bits)


def _author(name: str) -> Author:
    """Takes "van der Berg, Jan", "Van der Berg JA" or "J. A. van der Berg", whose surnames are berg and vanderberg."""
    if _letters(name) in NOBODY:
        return Author()
    family, _, given = name.partition(",")
    words = [word for word in NAME_BREAK.split(family) if _letters(word)]
    while len(words) > 1 and (words[-1].lower() in SUFFIXES or (words[-1].isupper() and len(words[-1]) <= 3)):
        words.pop()
    forms = (words[-1], "".join(words)) if words else ()
    surnames = dict.fromkeys(_respelt(_letters(form), UMLAUTS) for form in forms)
    return Author(tuple(surnames), _respelt(_letters(given), UMLAUTS))


def _number(text: str) -> str:
    return found[0] if (found := NUMBER.search(text)) else ""


def _letters(text: str) -> str:
    """The text in lower case, without accents, spaces or punctuation, and with Greek letters spelt out."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text).casefold().translate(LETTERS)
    return NOT_A_LETTER.sub("", text.lower())


def _respelt(text: str, changes: tuple[tuple[str, str], ...]) -> str:
    for before, after in changes:
        text = text.replace(before, after)
    return text
