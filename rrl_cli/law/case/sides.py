"""What the caption calls each party, and which of them won."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from rrl_cli.law.case.cover import opening
from rrl_cli.law.case.lines import has_verb
from rrl_cli.law.case.patterns import compiled
from rrl_cli.law.sentences import AnySentence

VERSUS = re.compile(r"(?i) (?:vs?|versus)\.? ")
CAPTION, REACH = 3000, 250  # characters of the first page, and from a name to its role
MENTIONS = 40  # of a name, that are tried
RANKS = (
    ("appellant", "appellee"),
    ("petitioner|applicant|relator", "respondent"),
    ("plaintiff|claimant|complainant", "defendant|accused"),
)
"""Who brings a case and who answers it. A "Defendant-Appellant" brought this one, so the first pair to tell decides."""
COUNSEL = re.compile(r"(?i)\b(?:(?:for|behalf of)(?: the)?|the)\W*$")  # or running text
SUBJECT = re.compile(r" (?:is|are|was|were|has|have|had)\b")  # after a role that opens the next sentence
ANYONES = frozenset("limited company corporation state states united city county board others another".split())  # noqa: SIM905
PROSECUTION = re.compile(
    r"(?i)(?:the |h(?:is|er) majesty the )?(?:r|rex|regina|king|queen|state|people|police|republic)\b"
)
ON_APPEAL = re.compile(r"appeal|affirm|revers|vacat|petition|set aside|quash|review|remand")
ON_REQUEST = re.compile(r"motion|application|summons|objection")
ANYONES_REQUEST = re.compile(
    r"\b(?:motions?|interlocutory application|(?:respondent|defendant)\W?s?\W? application)\b|security for costs"
)
"""Either side may make one, whatever the caption calls it."""
ENDS_APPEAL = re.compile(rf"(?P<aside>\b(?:to|for|of|in|pending) (?:\w+ )?appeal)|{ON_APPEAL.pattern}")
ON_CLAIM = re.compile(r"claim|action|complaint|suit|judgment|damages")
IN_PART = re.compile(
    r"(?i)\b(?:in part|part(?:ial)?ly|but not|but only|to (?:the|that|this|a) (?:limited )?extent)\b"
    r"|^[\W\d]*(?:(?:in relation|with respect|with regard)(?: \w+)? to|as to|as regards|in respect of) (?!costs)"
)
"""Also a ruling that opens by naming the one issue that it decides."""
ON_CHARGE = re.compile(r"guilty|acquit|convict")


class Party(NamedTuple):
    """`role` is in lower case, as in "defendant-appellant", or empty."""

    name: str
    role: str


def parties_of(sentences: Sequence[AnySentence], case_name: str) -> list[Party]:
    """The two parties of a name of the form "A v B", or none."""
    names = VERSUS.split(case_name)
    if len(names) != 2 or not all(map(str.strip, names)):
        return []
    text = opening(sentences, CAPTION).replace("\n", " ")
    roles = [_role(text, name, other) for name, other in zip(names, names[::-1], strict=True)]
    if roles[0] == roles[1] or _is_stray(text, names, roles):
        roles = ["", ""]
    return list(map(Party, names, roles))


def winner_of(sentences: Sequence[AnySentence], case_name: str, outcome: str, ruling: str) -> str:
    """The party who won outright, or "" unless it is clear whose appeal, claim or charge the `ruling` decides."""
    outright = outcome in ("allowed", "dismissed") and not IN_PART.search(ruling)
    parties = parties_of(sentences, case_name) if outright else []
    bringer = _bringer(sentences, parties, ruling.lower()) if parties else None
    return "" if bringer is None else parties[bringer if outcome == "allowed" else 1 - bringer].name


def _role(text: str, name: str, other: str) -> str:
    """The first role that follows the name in a caption, before any "v" and before the other party."""
    lowered = text.replace("İ", "I").lower()
    start, key = -1, name[:24].lower()
    others = _proper(other) - _proper(name)
    for _ in range(MENTIONS):
        if (start := lowered.find(key, start + 1)) < 0:
            break
        after = text[start + len(key) : start + len(key) + REACH]
        if text[start - 1 : start].isalpha() or (len(name) <= len(key) and after[:1].isalpha()):
            continue
        if role := compiled("<ROLES>").search(after):
            between = after[: role.start()]
            apart = compiled("<VERSUS>").search(between) or f" {other[:24].lower()}" in between.lower()
            theirs = others & _proper(between) and not _proper(name) & _proper(between)
            prose = has_verb(between) or SUBJECT.match(after, role.end())
            if not (apart or theirs or prose or COUNSEL.search(between)):
                later = compiled(r" ?(?=\()<ROLES>").match(after, role.end())  # as in "Applicants (Respondents)"
                both = "/".join(found[0].strip(" ()") for found in (role, later) if found)
                return re.sub(r"\s*([-–—/])\s*", r"\1", both).lower()
    return ""


def _is_stray(text: str, names: list[str], roles: list[str]) -> bool:
    """Whether the only role that was found may be the other party's.

    Whoever brings a case is usually named first. A lone role that says otherwise has to stand right after its own name.
    """
    if all(roles):
        return False
    at = int(bool(roles[1]))
    name, other = names[at].lower(), names[1 - at].lower()
    if not any(re.search(rank[1 - at], roles[at]) for rank in RANKS):
        return False
    beside = re.search(rf"{re.escape(name)}\W{{1,40}}(?:et al\W+)?{re.escape(roles[at][:5])}", text.lower())
    return name in other or not beside


def _proper(text: str) -> set[str]:
    """The words that may tell one party from another."""
    return set(re.findall(r"[^\W\d_]{4,}", text.lower())) - ANYONES


def _bringer(sentences: Sequence[AnySentence], parties: list[Party], ruling: str) -> int | None:
    """Which party's success is `allowed`."""
    appeal, request = ON_APPEAL.search(ruling), ON_REQUEST.search(ruling)
    if ON_CHARGE.search(ruling) and not (appeal or request):
        return _only([bool(PROSECUTION.match(party.name)) for party in parties])
    roles = [re.sub(r"(?:cross|counter)\W*\w+", "", party.role) for party in parties]
    for brings, answers in RANKS:
        one, other = (bool(re.search(brings, role)) - bool(re.search(answers, role)) for role in roles)
        if not any(re.search(f"{brings}|{answers}", role) for role in roles):
            continue
        bringer = int(other > one)
        if brings == RANKS[-1][0]:
            clear = bool(ON_CLAIM.search(ruling)) and not (appeal or request)
        else:
            own = not request or "applicant" in roles[bringer] or _ends_appeal(ruling)
            clear = own and not ANYONES_REQUEST.search(ruling)
        if one != other and clear:
            return bringer
        break
    return _said_to_appeal(sentences, parties) if appeal and not request else None


def _ends_appeal(ruling: str) -> bool:
    """Whether the ruling is on the appeal itself, unlike a stay "pending appeal" or security "for the appeal"."""
    return any(not found["aside"] for found in ENDS_APPEAL.finditer(ruling))


def _said_to_appeal(sentences: Sequence[AnySentence], parties: list[Party]) -> int | None:
    """The party of whom the opening says "Oke appeals". "Appealed" may be of an earlier stage."""
    subjects = {
        word.lower()
        for word in re.findall(
            r"(\w{3,})\W{0,2} (?:now )?appeals (?:from|the|h[ie]|its|an?\b)", opening(sentences, 2 * CAPTION)
        )
    }
    return _only([not subjects.isdisjoint(re.findall(r"\w+", party.name.lower())) for party in parties])


def _only(found: list[bool]) -> int | None:
    return found.index(True) if sum(found) == 1 else None
