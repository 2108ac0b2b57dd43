"""Telling a party's name from the words that are printed around it."""

from __future__ import annotations

import re

from rrl_cli.law.case.patterns import compiled

NO_PARTY = (
    r"\b(?:court|jurisdiction|division|circuit|registry|reportable|judge?ment|opinion|syllabus|term|coram|before|judge"
    r"|justice|publi(?:cation|shed)|citation|nos?\.? ?\d|no$|docket|appeals?|petition|arising|certiorari|decided"
    r"|argued|filed|dated?|hearing|heard|counsel|advocate|present|notice|proceedings|order|j u d g|jj?\.?$"
    r"|honou?rable|civil action|clerk(?: of court)?$|^non$)\b"
    r"|\d{4}|\d [a-z.]{2,8} \d|\d/\d|^for the "
)
DESCRIPTION = (
    r",?\s(?:[sdwr]/o\b|(?:son|daughter|wife) of\b|aged?\b|through\b|thr\.|rep(?:resented|t?\.) by\b|residing\b"
    r"|suing\b|[anfd]/?[kb]/?a\b|on behalf\b|individually\b|in (?:his|her|its|the interest)\b|\(by\b|interven"
    r"|\(?[2-9][.)] ?[a-z])|,\s(?:an?|as|by|being|established|trading)\s|;"
)
BEFORE_NAME = r"(?-i:^[A-Z]+\d+\w?/\d{4} |^[A-Z]\d\d[A-Z]\d{4}\. )|\*+"  # a docket number, or a note's mark
AFTER_NAME = (
    r"(?:\s(?:on <DATE>|[\[(]\d{4}[\])]|\([a-z ]{0,8}\d+/\d+)"
    r"|(?<!No),? \d{1,4} (?-i:[A-Z])[\w. ]{1,14} \d)(?!.* v\.? ).*"
    r"|, established in [^()]{2,40}\(\w+\),?|(?<=[a-z][,.])\d$| \(\d\)$"
)
SIDE = r",? ?(?<![^\s,(])<ROLES>(?:,|(?<=\))|(?=\.?$|\.? v| \(| and ))"
STOP = r"(?<!\bLtd)(?<!\bInc)(?<!\bOrs)(?<!\bAnr)(?<!\bCorp)(?<=\w{3})\.$"
UNFINISHED = re.compile(r"(?i)(?:\b(?:of|the|for|and|by)|[&-])$")


def is_no_party(text: str) -> bool:
    return compiled(NO_PARTY).search(text) is not None


def undescribed(party: str) -> str:
    """A party's name, cut off before any age, address or capacity."""
    return compiled(DESCRIPTION).split(party, 1)[0]


def cleaned(name: str) -> str:
    """A name without the numbers and dates around it, and without words such as "Appellant"."""
    name = " ".join(name.split())
    for pattern in (BEFORE_NAME, AFTER_NAME, SIDE, STOP):
        name = compiled(pattern).sub("", name).strip(" ,;:")
    return name
