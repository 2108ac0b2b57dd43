"""Telling a party's name from the words that are printed around it."""

from __future__ import annotations

import re

from rrl_cli.law.case.patterns import compiled

NO_PARTY = (
    r"\b(?:court|jurisdiction|division|circuit|registry|reportable|judge?ment|opinion|syllabus|term|coram|before|judge"
    r"|justice|publi(?:cation|shed)|citation|nos?\.? ?\d|no$|docket|appeals?|petition|arising|certiorari|decided"
    r"|argued|filed|dated?|hearing|heard|counsel|advocate|present|notice|proceedings?|^tribunal|order"
    r"|j u d g|o p i n|jj?\.?$|honou?rable|civil action|clerk(?: of court)?$|^non$)\b"
    r"|^\W*an? (?:individual|\w+ (?:corporation|company))|\d{4}|\d [a-z.]{2,8} \d|\d/\d|^for the "
    r"|^(?:substituted|added|intervening)$|^(?:<STATE> )?(?:non-?profit|limited liability) (?:corporation|company)$"
    r"|^<DISTRICT>(?: of <STATE>| at \w+)?$|^district (?:\d+|[ivx]+|one|two|three|four|five)$"
)
DESCRIPTION = (
    r",?\s(?:[sdwr]/o\b|(?:son|daughter|wife) of\b|aged?\b|through\b|thr\.|rep(?:resented|t?\.) by\b|residing\b"
    r"|suing\b|[anfd]/?[kb]/?a\b|on behalf\b|individually\b|in (?:his|her|its|the interest)\b|\(by\b|interven"
    r"|[(\[]?[2-9][.)\]] ?[a-z]|\(?represented by\b|who['’s]|prosecution \(|proposed$|intended$)"
    r"|,\s(?:an?|as|by|being|established|trading)\s|;"
)
BEFORE_NAME = (  # a docket number, a note's mark, a party's number, a web page's menu or label, a heading, or a stamp
    r"(?-i:^[A-Z]+\d+\w?/\d{4} |^[A-Z]\d\d[A-Z]\d{4}\. )|^case no\.? ?\d+ |^\d\d-\d{3,5} |\*+|\[1\] ?"
    r"|^.* (?:\||>>) (?:help (?=(?!v\.? )\w))?|^[\w ]+(?-i:[a-z]:(?=[A-Z]))|^in the matter of (?=.* v\.? )"
    r"|^(?=(?-i:[A-Z]{3}))(?:in the )?<ANYCOURT> (?=(?-i:[A-Z][a-z]).* v\.? )"
    r"|^office of (?:the clerk|appellate courts) (?=\w)"
)
AFTER_NAME = (
    r"(?:\s(?:on <DATE>|[\[(]\d{4}[\])]|\([a-z ()]{0,10}\d+/\d+|(?-i:[A-Z]{2,6}) ?\d+/\d{4})"
    r"|(?<!No),? \d{1,4} (?-i:[A-Z])[\w. ]{1,14} \d)(?!.* v\.? ).*"
    r"|, established in [^()]{2,40}\(\w+\),?|(?<=[a-z][,.])\d$| \(\d\)$"
)
SIDE = r",? ?(?<![^\s,(])<ROLES>(?:,|(?<=\))|(?=\.?$|\.? v| \(| and ))"
LEADER = r" ?(?:\.{4}|…{2})(?:(?! v\.? ).)*"  # dots that lead from a name to its role
TWICE = re.compile(r"(?:^|(?<= v )|(?<= v\. ))(\S+ .+?) \1(?= |$)")  # as where a table's merged cell is read twice
STOP = r"(?<!\bLtd)(?<!\bInc)(?<!\bOrs)(?<!\bAnr)(?<!\bCorp)(?<=\w{3})\.$"
INTO_CAPITALS = re.compile(r".*[a-zà-ÿ] (?=[A-Z]{3}[^a-z]*$)")
OUT_OF_CAPITALS = re.compile(r"(?:[A-Z’']{2,} ){3,}(?=[A-Z][a-z]+$)")
UNFINISHED = re.compile(r"(?i)(?:\b(?:of|the|for|and|by)|[&-])$")


def is_no_party(text: str) -> bool:
    return compiled(NO_PARTY).search(text) is not None


def without_line_above(first: str, second: str) -> str:
    """The first party's name, without a line that has run into it, and whose case is not the caption's."""
    start = (INTO_CAPITALS if second.isupper() else OUT_OF_CAPITALS).match(first)
    return first[start.end() :] if start else first


def undescribed(party: str) -> str:
    """A party's name, cut off before any age, address or capacity."""
    return compiled(DESCRIPTION).split(party, 1)[0]


def cleaned(name: str) -> str:
    """A name without the numbers and dates around it, and without words such as "Appellant"."""
    name = TWICE.sub(r"\1", " ".join(name.split()))
    for pattern in (BEFORE_NAME, AFTER_NAME, LEADER, SIDE, STOP):
        name = compiled(pattern).sub("", name).strip(" ,;:").removesuffix(" (")
    return name
