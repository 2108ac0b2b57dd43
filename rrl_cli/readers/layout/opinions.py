"""The lines with which a judge's opinion opens."""

from __future__ import annotations

import re

NAME_WORD = r"(?:[A-Z][\w.'’-]{0,30}+|&|de|van|von)"
LINK_WORD = (
    r"(?:with|whom|which|and|joins?|joined|by|concurs?|agrees?|as|to|the|of|in|except|for|all|but|also|specially)"
)
NAMES = rf"{NAME_WORD}(?:[,:]? \(?(?:{NAME_WORD}|{LINK_WORD})\)?){{0,45}}?"
STANCE = r"(?:dissent|concurr?)(?:ing|s)?"
QUALIFIER = (
    r"(?:,? (?:in|part|and|the|judgment|result|only|from|denial|of|certiorari|rehearing|en|banc|partly|specially|as|to"
    r"|concurring|dissenting))"
)
SEPARATE = re.compile(
    rf"({NAMES})[,.:]?[ —–-]{{1,3}}[(\[]?(?i:(?:partly |partially )?({STANCE}{QUALIFIER}{{0,14}}))"
    r"(?:[)\]][.:]?(?= |$|[—–-])|[.:](?!\))|$|, with whom)"
)
JUDGE = re.compile(r"(?i:\b(?:justice|judges?|lord|lady|baroness|chancellor)\b)|\b[CLP]?\.? ?JJ?\b")
TITLE = re.compile(
    r"(?i)(?:[IVX]+\. )?(?:(?:joint|partly|partially|separate) )*(dissent|concurrence|majority|dissenting|concurring)"
    r"(?: (?:opinion|judgment|reasons|view))?(?: (?:of|by):? [^.]{1,80})?[.:]?"
)
COURTS = re.compile(
    rf"{NAMES},? (?:after [a-z ]{{5,60}}, )?\(?(?:delivered|announced) the (?:opinion|judgment) of the (?i:court)"
    r"|(?i:per curiam[.:]?\*?(?:$|(?<=[.:]) )|opinion of the court[.:]?$|the judgment of the court was delivered by)"
)
OFFICE = r"(?:C\.? ?J\.?I?|L\.?J|J|(?:Chief |Senior |Circuit |District )*(?:Judge|Justice))"
STYLE = r"(?i:(?:the hon(?:ourable|\.)? )?(?:lord|lady|(?:mrs?|ms)\.? justice|sir))"
AUTHOR = re.compile(
    rf"(?:Per:? )?(?:{NAME_WORD} ?){{1,6}},? ?\b{OFFICE}\.? ?[.:]?[—–-]?"
    rf"|{STYLE}(?: {NAME_WORD}| and| of){{1,8}} ?(?:\(.{{3,200}}\) ?:?|:)"
    r"|(?:(?i:separate opinion) (?:of|by) )?(?:M[Rr]\. )?(?:CHIEF )?JUSTICE [A-Z][A-Zc'’ -]{1,30}[.:]"
)


def opinion_opened_by(text: str) -> str | None:
    """The kind of opinion that the paragraph opens: "" for one whose kind is not told, None if it opens none."""
    if not text[:1].isupper():
        return None
    start = text[:400]
    lower = start.lower()
    if "dissent" in lower or "concur" in lower or "majority" in lower:
        if title := TITLE.fullmatch(start):
            return _kind(title[1])
        if (separate := SEPARATE.match(start)) and JUDGE.search(separate[1]) and not _merely_agrees(separate):
            return _kind(separate[2])
    if ("of the court" in lower or "per curiam" in lower) and COURTS.match(start) and " filed " not in text:
        return "majority"
    return "" if len(text) < 250 and AUTHOR.fullmatch(text) else None


def _merely_agrees(separate: re.Match[str]) -> bool:
    """As in "ADAIR and BOLT, JJ., concur.", which closes the court's opinion."""
    return separate[2].lower() in ("concur", "concurs")


def _kind(stance: str) -> str:
    """An opinion that dissents in part counts as a dissent."""
    stance = stance.lower()
    return "dissent" if "dissent" in stance else "concurrence" if "concur" in stance else "majority"
