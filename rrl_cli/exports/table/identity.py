"""A record's ids, title and first author, normalised so that they compare equal across databases."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple
from urllib.parse import unquote

from rrl_cli.core.records import Reference

TELLING_TITLE = 30  # letters. A shorter one, such as "Editorial board", needs both a year and an author to match
DOI = re.compile(r"10\.[\d.]{1,20}/.+")
TITLE_NOTE = re.compile(
    r"\[(?:review|letter|comment|abstract(?: no:? ?\w+)?|see comments?|\d+ refs|(?:article )?in \w+"
    r"|\w+(?:ish|ese|ian|man|ch))\]|\(author's transl\)"
    r"|\[(?:(?:published )?(?:erratum|correction) appears|republished ).*"
    r"|(?:<original>|\] (?:la|to): ).*"  # Cochrane adds the language or the original title
)
SPELLINGS = (("ae", "e"), ("oe", "e"), ("our", "or"), ("z", "s"))  # haem-, oesoph-, tumour, randomized
UMLAUTS = (("ae", "a"), ("oe", "o"), ("ue", "u"))  # Mueller is Müller
GREEK = {code: unicodedata.name(chr(code)).split()[-1].lower() for code in range(ord("α"), ord("ω") + 1)}
LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"}) | GREEK
NOT_A_LETTER = re.compile(r"[\W_]+")
NAME_BREAK = re.compile(r"[\s.\-‐–]+")
NOBODY = {"anonymous", "anon", "noauthorslisted", "noauthornameavailable", "na"}
SUFFIXES = {"jr", "sr", "2nd", "3rd", "et", "al"}


class Identity(NamedTuple):
    """A record's normalised fields. `surnames` holds each form in which the first author's may be written."""

    doi: str = ""
    pmid: str = ""
    title: str = ""
    year: str = ""
    surnames: tuple[str, ...] = ()
    journal: str = ""

    @classmethod
    def of(cls, title: str, reference: Reference) -> Identity:
        doi, pmid = DOI.search(unquote(reference.doi).lower()), reference.pmid.strip().lstrip("0")
        return cls(
            doi[0].rstrip(".,; ") if doi else "",
            pmid if pmid.isdecimal() else "",
            _respelt(_letters(TITLE_NOTE.sub("", title.lower()).replace("&", "and")), SPELLINGS),
            reference.year.strip(),
            _surnames(reference.authors.partition(";")[0]),
            reference.journal,
        )

    def works(self) -> list[tuple[str, str, str]]:
        """The (title, year, surname) keys to match on, or none if they are too weak.

        A missing value matches only another.
        """
        telling = (self.year and self.surnames) or (len(self.title) >= TELLING_TITLE and (self.year or self.surnames))
        return [(self.title, self.year, name) for name in self.surnames or ("",)] if self.title and telling else []


def are_one_journal(one: str, other: str) -> bool:
    """Whether one name could abbreviate the other: its letters occur there in order. An empty name matches any."""
    if one == other:
        return True
    short, long = sorted((_letters(name.lower().removeprefix("the ")) for name in (one, other)), key=len)
    rest = iter(long)
    return long.startswith(short[:1]) and all(letter in rest for letter in short)


def _surnames(author: str) -> tuple[str, ...]:
    """The forms of an author's surname: its last word, and all its words joined.

    It takes "van der Berg, Jan", "Van der Berg JA" or "J. A. van der Berg".
    """
    if _letters(author) in NOBODY:
        return ()
    words = [word for word in NAME_BREAK.split(author.partition(",")[0]) if _letters(word)]
    while len(words) > 1 and (words[-1].lower() in SUFFIXES or (words[-1].isupper() and len(words[-1]) <= 3)):
        words.pop()
    forms = (words[-1], "".join(words)) if words else ()
    return tuple(dict.fromkeys(_respelt(_letters(form), UMLAUTS) for form in forms))


def _letters(text: str) -> str:
    """The text in lower case, without accents, spaces or punctuation, and with Greek letters spelt out."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text).casefold().translate(LETTERS)
    return NOT_A_LETTER.sub("", text.lower())


def _respelt(text: str, changes: tuple[tuple[str, str], ...]) -> str:
    for before, after in changes:
        text = text.replace(before, after)
    return text
