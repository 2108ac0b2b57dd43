"""A first page's lines. Readers join short lines as they would wrapped ones, so their own wording parts them again."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rrl_cli.law.case.patterns import DATE, WEEKDAY
from rrl_cli.readers.layout.cues import words

RULE = re.compile(r"(?:[_=*│┐┘─—-] ?){4,}|[│┐┘]|l{8,}")
EVENT = r"(?:Argued|Reargued|Submitted|Heard|Decided(?: and Filed)?|Filed|Delivered|Pronounced|Reserved)"
# These never stand in running text.
LABEL = re.compile(
    rf"""(?=[A-Zcao])(?<![A-Za-z])(?:
    (?<!\bIN\ )(?<!\bOF\ )(?<!\bAND\ )(?<!\bTHE\ )(?:JUDGE?MENT|ORDER|BEFORE|CORAM|PRESENT)\b|J\ U\ D\ G|B\ e\ f\ o\ r\ e
    |IN\ THE\ (?=MATTER|(?:[A-Z'’.]+\ ){{0,3}}(?:COURT|TRIBUNAL))|(?<!ON\ )(?:ON\ )?(?:APPEAL\ FROM|CERTIORARI\ TO)
    |BETWEEN\b|DATED?\b|On\ [Aa]ppeal\ [Ff]rom|Between/|This\ (?:judgment|opinion)|Judgment\ of\ M[rs]
    |(?<=[A-Z.0-9]\ )(?<![a-z]{3}\.\ )(?:on\ [a-z ]{0, 35})?(?:certiorari\ to|appeal\ from)\ the|In\ the\ matter\ between
    |{EVENT}(?:\ on|\ [Ee]n\ [Bb]anc)?\ ?:?\ (?i-x:{DATE})
    |(?:Date\ of\ \w+|Date|Appeal\ Heard|Hearing|Judgment(?:\ Rendered)?|Docket|Between|Before|Coram|Counsel|Catchwords|Registry
      |(?:Neutral\ )?[Cc]itation(?:\ Number)?|CITATION|File\ [Nn]ame|File\ numbers?|Cases\ cited|Delivered|Present|Judges?)\ ?:
    )""",
    re.VERBOSE,
)
AFTER_LABEL = re.compile(
    rf"^({EVENT}[^0-9]{{1,25}}[0-9]{{1,2}}\D{{1,14}}[0-9]{{4}}\W{{0,2}}|JUDGE?MENT(?= [A-Z][a-z])) (?=[A-Z])"
)
QUALIFIER = re.compile(r"(?:\b(?:Neutral|Appeal|and|of|for|the|SCA|Court|D\.C\.|Place and) |[(\[])$", re.IGNORECASE)
# These part what is not running text.
BREAK = re.compile(
    rf"""\ (?=(?:(?:Case|Docket|Record|Claim|Matter)\ (?i:nos?|numbers?)\b|Neutral\ citation|Collection\ |Decision\ Content
    |Court\ \(s\)|File\ numbers?|Report\ \[|Date\ \d|Between\ |Before\ |before\ ?Lord|From\ the\ |Appeal\ from|Supreme\ Court\ of\ Canada
    |Nos?\.\ ?\w{{0,5}}\d+[-–]?\w+(?<!\ of)\b(?!\ (?i:of)\b|/)|UNITED\ STATES\ (?:DISTRICT\ )?COURT|On\ (?:Petition|Certif)|\(?Arising))
    (?<!Case\ )(?<!Docket\ )(?<!Record\ )(?<!Appeal\ )(?<!Action\ )(?<!Council\ )(?<!(?:AL|ON|IT)\ (?=No))(?<!Opinion\ )
    |(?<=\d)\ (?=[A-Z])(?:(?<=\d{{2}}[-–]\d{{4}}\ )|(?<=\d{{2}}[-–]\d{{5}}\ ))
    """,
    re.VERBOSE,
)
NEUTRAL = re.compile(
    r"((?:\[\d{4}\] ?[A-Z]{2,7}(?:\([A-Z]\))?(?: Civ| Crim)?|\b20\d\d [A-Z]{2,5}(?: App)?) \d{1,5}(?: \([A-Za-z]{2,8}\))?)"
    r" ?(?=[A-Za-z\[])"
)
NUMBERED = re.compile(
    r"((?i:nos?\b\.?|\(s\)\.?) ?[\d ,&–-]{0,30} ?(?i:of) \d{4}\)?|\bNo\. ?\d{2}[-–]\d{1,5}\.?|\b\d{4} Session) (?=[A-Z])"
)
ARISING = re.compile(r"(\( ?(?:@|[Aa]rising|ARISING)(?:[^()]|\([^()]{0,20}\)){5,200}+\)) ?")
WEEKDAY_DATE = re.compile(rf"(?i) (?=[a-z]+day,? )({WEEKDAY}{DATE})")
VERBS = words(
    "is are was were has have had be been we that which it he she they this these said held filed appeals see must "
    "may should would will not did does seeks challenges"
)


def pieces_of(sentence: str) -> Iterator[tuple[str, bool]]:
    """The pieces of a sentence, with a line feed before each label, and whether each is running text."""
    return ((part, _is_prose(part)) for part in _at_labels(RULE.sub("\n", sentence)).splitlines(keepends=True))


def parted(heading: str) -> str:
    """What is not running text, with a line feed wherever else a line must have ended."""
    text = BREAK.sub("\n", ARISING.sub("\n\\1\n", heading))
    text = NUMBERED.sub("\\1\n", NEUTRAL.sub("\\1\n", text))
    return WEEKDAY_DATE.sub("\n\\1\n", text) if "day" in text else text


def has_verb(text: str) -> bool:
    return not VERBS.isdisjoint(text.split())


def _at_labels(text: str) -> str:
    starts = [label.start() for label in LABEL.finditer(text) if not QUALIFIER.search(text[: label.start()][-12:])]
    parts = (text[start:end] for start, end in zip([0, *starts], [*starts, len(text)], strict=True))
    return "\n".join(AFTER_LABEL.sub("\\1\n", part) for part in parts)


def _is_prose(text: str) -> bool:
    parts = text.replace("of appeals", "").split()
    if len(parts) < 7:
        return False
    verbs, small = sum(part in VERBS for part in parts), sum(map(str.islower, parts)) / len(parts)
    opens_with_name = parts[0].isupper() and len(parts[0]) > 3
    return (
        (verbs > 1 and small > 0.3)
        or (verbs > 0 and small > 0.4)
        or (small > 0.6 and len(parts) > 24 and not opens_with_name)
    )
