"""The names of cases in a sentence: "Oke v Rao", "In re Tarn", or a lone "Oke" before a citation."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from rrl_cli.law.citations.shapes import Cited

ANCHOR = re.compile(
    r"(?P<versus> (?:v|vs|Vs|VS|versus|Versus|V|-[vV]s?-)(?:\. ?| ))"
    r"|\b(?:[Ii]n [Rr]e:?|Re:?|Ex [Pp]arte|(?:In the )?Matter of) (?=[A-Z])"
)
WORD = re.compile(r"\([^()]{1,70}\)[,.;:]?|[^\s(]+|\(")
JOINING = frozenset(
    re.split(
        " ",
        "of the and for & de del der van von la le du da y el al al. bin binti bte s/o d/o a/l upon et plc inc. ex "
        "rel. rel p parte on behalf t/a d/b/a others another ors ors. anor anor. anr anr.",
    )
)
CLOSING = frozenset(
    ["plc", "inc.", "al", "al.", "others", "another", "ors", "ors.", "anor", "anor.", "anr", "anr."]
)  # may end a name
LEADING = re.compile(
    r"(?:(?:In|See|Cf|But|And|As|Thus|Under|Following|Applying|Since|Unlike|Like|Compare|Citing|Quoting|Accord|Also|"
    r"Although|While|Because|However|Neither|Both|Per|Vide|From|After|Before|If|When|Whether|That|On|For|With|"
    r"Contra|Eg|E\.g|Id|Ibid|Cases?|Law Cited|Cited|Judgment|Decision|Court(?=['’]s)['’]s|[a-z&]\S*)\.? )+"
)
COMPANY = re.compile(r"(?i)(?:Inc|Ltd|L\.?L?\.?[CP]|P\.?L?\.?L?\.?C|Co|Corp|N\.A|S\.A|P\.A|U\.S\.A|Jr|Sr|et)\b")
TITLE = re.compile(r"(?:Lord|Lady|Justice|Judge|Sir|Mr|Mrs|Ms|Hon|Case|Civil|Criminal|Appeal|No|G\.R)\b(?! of| for)")
JUDGE = re.compile(r"(?:C?J|L?JJ?|JA|L\.J|C\.J|MR)\b\W*$")
NO_ASIDE = re.compile(r"(?i)[“”\"‘;§]|\bv\b|\b(?:see|cf|supra|above|citing|quoting|dec|unreported|holding)\b|\d")
NUMBERED = re.compile(r"(?i)\(no\.? ?\d{1,2}\)")
STOP = re.compile(r"[,;:!?)\]”\"]$|(?<=[a-z)])[.,]?\[?\d{1,3}\]?\W?$|['’]s$(?<!\w)|[a-z]{6}\.$")
TRAILING = re.compile(r"(?<=[A-Za-z)])(?:(?<=[a-z)])[.,]?\[?\d{1,3}\]?\W?|['’]s|[,;:!?\]”\"_*.]+)$")
ABBREVIATION = re.compile(r"(?:\b(?:Inc|Ltd|Co|Corp|Bros|al|[Oo]rs|[Aa]no?r|[JS]r)|\.[A-Z])$")
MARKS = '“”"‘_*'
DOCKET = re.compile(r"\S*[A-Z]\S*[A-Z]\S* (?:Nos?\b|\d+/\d)|[^\W\d]+[-/]?\d+[-/]")
LONE_LEAD = re.compile(
    r"(?:^\W*\d*\W*|[;(] ?|\b(?i:in|see|also|cf\.|e\.g\.,?|citing|quoting|under|with)|\d{4},) ?[_*]?$"
)
NO_CASE = re.compile(r"\b(?:Court|Tribunal|Act|Code|Lord|Lady|Justice|Judge|Reports?|Citation|Nos?|Id|Ibid|L?J)\b")
REACH = 160  # characters on either side of the "v"


def case_names(text: str, citations: Sequence[Cited]) -> list[Cited]:
    """The full names in `text`, in order. None runs into one of its `citations`, which are in order too."""
    names: list[Cited] = []
    following, floor = 0, 0
    for anchor in ANCHOR.finditer(text):
        while following < len(citations) and citations[following].start < anchor.start():
            floor, following = max(floor, citations[following].end), following + 1
        if anchor.start() < floor:
            continue
        ceiling = citations[following].start if following < len(citations) else len(text)
        start = _start(text, max(floor, anchor.start() - REACH), anchor.start()) if anchor[1] else anchor.start()
        end = _end(text, anchor.end(), min(ceiling, anchor.end() + REACH))
        if end == anchor.end() or (anchor[1] and start == anchor.start()):
            continue
        if names and start < names[-1].end:  # "Oke v Rao and Ash v Birch"
            joint = text.rfind(" and ", start, anchor.start())
            if joint < 0:
                continue
            names[-1], start = _named(text, names[-1].start, joint), joint + len(" and ")
        names.append(_named(text, start, end))
    return names


def lone_name(text: str, floor: int, citation: int) -> Cited | None:
    """A name with no "v" just before the offset `citation`, as in "See Oke, 410 U.S. 113" or "in The Tarn [1990]"."""
    floor = max(floor, citation - REACH)
    end = floor + len(text[floor:citation].rstrip(" ,(_*"))
    start = _start(text, floor, end)
    if start == end or NO_CASE.search(text, start, end) or not LONE_LEAD.search(text[max(0, start - 12) : start]):
        return None
    return _named(text, start, end)


def _named(text: str, start: int, end: int) -> Cited:
    return Cited(start, end, " ".join(re.sub("[_*]", "", text[start:end]).split()))


def _start(text: str, floor: int, end: int) -> int:
    """Where the party that ends at `end` starts."""
    start, after = end, ""
    for word in reversed(list(WORD.finditer(text, floor, end))):
        stops = bool(STOP.search(word[0])) and not _is_aside(word[0].removesuffix(")") + ")")
        stops = stops or (word[0] == "on" and after != "behalf")  # "A Comment on Oke v Rao"
        if (stops or not _may_name(word[0])) and not (word[0].endswith(",") and COMPANY.match(after)):
            break
        start, after = word.start(), word[0]
    start += len(text[start:end]) - len(text[start:end].lstrip(MARKS))
    if leading := LEADING.match(text + " " if end == len(text) else text, start, end + 1):
        start = min(leading.end(), end)
    return end if text[start : start + 1] == "(" else start


def _end(text: str, start: int, ceiling: int) -> int:
    """Where the party that starts at `start` ends."""
    words = list(takewhile(lambda word: _may_name(word[0]), WORD.finditer(text, start, ceiling)))
    kept: list[re.Match[str]] = []
    for word in words:
        before = kept[-1][0] if kept else ""
        if JUDGE.match(word[0]) and len(kept) > 1 and not word[0].startswith("J."):
            kept.pop()
            break
        if _ends_party(before, word[0]) or (kept and DOCKET.match(text, word.start())):
            break
        kept.append(word)
    while kept and (last := kept[-1][0].rstrip(",;:")) in JOINING and last not in CLOSING:
        kept.pop()
    if not kept:
        return start
    end = kept[-1].end()
    if not _is_aside(kept[-1][0]):
        end = kept[-1].start() + len(kept[-1][0].split(")")[0])
    if trailing := TRAILING.search(text, kept[-1].start(), end):
        end = trailing.start()
    abbreviated = text[end + 1 : end + 2] == "," or ABBREVIATION.search(text, max(start, end - 6), end)
    return end + (text[end : end + 1] == "." and bool(abbreviated))


def _ends_party(before: str, word: str) -> bool:
    if not before:
        return False
    if STOP.search(before) and not (_is_aside(before) and before.endswith(")")):
        return not (before.endswith(",") and COMPANY.match(word))
    return before not in JOINING and (word == "the" or bool(TITLE.match(word)))


def _may_name(word: str) -> bool:
    if word.startswith("("):
        return _is_aside(word)
    bare = word.lstrip(MARKS)
    return (
        (bare[:1].isupper() and word[0] != "“")
        or bare.rstrip(",") in JOINING
        or (bare[:1].isalnum() and bare[1:2].isupper())
    )


def _is_aside(word: str) -> bool:
    """Whether it is a bracket that belongs to a name, such as "(UK)", "(in liquidation)" or "(No 2)"."""
    return word.startswith("(") and len(word) > 2 and bool(NUMBERED.match(word) or not NO_ASIDE.search(word))


def name_key(name: str) -> str:
    """What stays the same of a name when it is printed in capitals, without stops, or with another kind of "v"."""
    return " v ".join(" ".join(party) for party in parties(name))


def parties(name: str) -> list[list[str]]:
    """The telling words of each party, in lower case."""
    anchor = ANCHOR.search(name)
    sides = [name[: anchor.start()], name[anchor.end() :]] if anchor else [name]
    return [words for side in sides if (words := telling(re.sub(r"\([^()]*\)", "", side).split()))]


def telling(words: Iterable[str]) -> list[str]:
    plain = ("".join(filter(str.isalnum, word.casefold())) for word in words)
    return [word for word in plain if word and word not in UNTELLING]


SIDES = ("petitioner", "respondent", "appellant", "appellee", "plaintiff", "defendant", "applicant", "claimant")
UNTELLING = frozenset(
    {word.strip(".") for word in JOINING}
    | {"ltd", "limited", "llc", "co", "company", "corp", "corporation", "pty", "pte", "pvt"}
    | {f"{side}{plural}" for side in SIDES for plural in ("", "s")}
)
