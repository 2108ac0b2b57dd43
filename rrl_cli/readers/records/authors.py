"""Any export's list of authors as "Surname, Given; Surname, Given"."""

from __future__ import annotations

import re

FULL_NAMES = "fau"  # MEDLINE's field, which other readers also fill where they know each name's parts
GROUP = re.compile(
    r"\b(?:group|team|consortium|collaborat\w+|committee|investigators|trialists|network|society|association|college"
    r"|organi[sz]ation|institutes?|university|cent(?:er|re)s?|council|department|ministry|agency|foundation|academy"
    r"|commission|office|bureau|board|panel|force|study|trial|project|program\w*|initiative|research|health|nations"
    r"|bank|union|inc|ltd|authors?|staff|anonymous|of|for)\b",
    re.IGNORECASE,
)
SEPARATOR = re.compile(r"[;|\r\n]")
AND = re.compile(r"(?:^|,? )(?:and|&) ")
# A mail address or Scopus's number after a name, RefWorks's missing first name, and a list that is cut short.
EXTRA = re.compile(r" ?\((?:\d+|[^()\s@]{1,80}@[^()\s]{1,80})\)|(?<=,) ?null$|,? ?\bet al\b\.?|^others$")
NOBODY = re.compile(r"\[?no authors?\b.*|n/?a|nan|null|none", re.IGNORECASE)
SUFFIX = re.compile(r"(?:Jr|Sr|2nd|3rd|II|III|IV)\.?")
PARTICLES = {
    "van",
    "von",
    "vom",
    "ten",
    "de",
    "del",
    "della",
    "der",
    "den",
    "da",
    "das",
    "di",
    "do",
    "dos",
    "du",
    "la",
    "le",
    "ter",
}
MOST_WORDS = 5


def as_group(name: str) -> str:
    """Marks a name as a group's, so that it is not put surname first. The mark is EndNote's: a closing comma."""
    return f"{name.replace(';', ',')}," if name else ""


def authors_in(value: str) -> str:
    listed = [" ".join(piece.split()) for piece in SEPARATOR.split(value)]
    listed = [name for piece in listed if (name := EXTRA.sub("", piece).lstrip(" ,").rstrip())]
    if len(listed) == 1 or any(name.startswith("and ") for name in listed):
        listed = [name for piece in listed for part in _at_and(piece) for name in _at_commas(part)]
    return "; ".join(_surname_first(name) for name in listed if name and not NOBODY.fullmatch(name))


def _at_and(names: str) -> list[str]:
    return [names] if names.endswith(",") or (GROUP.search(names) and "," not in names) else AND.split(names)


def _at_commas(names: str) -> list[str]:
    """Splits at commas that separate people, but not at one between a surname and the given names."""
    if names.endswith(","):
        return [names]
    pieces: list[str] = []
    for piece in filter(None, map(str.strip, names.split(","))):
        if pieces and (SUFFIX.fullmatch(piece) or all(map(_is_initials, piece.split()))):
            pieces[-1] += f", {piece}"
        else:
            pieces.append(piece)
    if len(pieces) > 1 and " " in pieces[0] and _is_initials(pieces[0].split()[-1] if len(pieces) == 2 else "A"):
        return pieces
    return pieces if len(pieces) == 2 and all(_is_initials(piece.split()[0]) for piece in pieces) else [names]


def _surname_first(name: str) -> str:
    if "," in name:
        return ", ".join(filter(None, map(str.strip, name.split(","))))
    words = name.split()
    suffix = [words.pop()] if len(words) > 2 and SUFFIX.fullmatch(words[-1]) else []
    given = len(words)
    while given > 1 and _is_initials(words[given - 1]):
        given -= 1
    is_group = GROUP.search(name) and name[1:2] != "." and (given > 1 or len(words[-1]) > 2)
    if len(words) < 2 or given > MOST_WORDS or is_group:
        return name
    if given < len(words) and not words[0].endswith("."):
        initials = " ".join(words[given:])
        return ", ".join([" ".join(words[:given]), re.sub(r"^(\w{2,})\.$", r"\1", initials), *suffix])
    family = next((at for at, word in enumerate(words) if at and word.lower() in PARTICLES), len(words) - 1)
    return ", ".join([" ".join(words[family:]), " ".join(words[:family]), *suffix])


def _is_initials(word: str) -> bool:
    return word.isupper() and (len(word.rstrip(".")) < 4 or word.count(".") > 1)
