"""Which side of a case a sentence names first, so that a model can tell whose argument it reports.

"Mr Vela submits" says nothing of sides, but elsewhere the judgment has "Vela, Appellant" or "Vela appeals".
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import repeat

BRINGS, ANSWERS = 1, -1
SIDES = dict.fromkeys(["appellant", "petitioner", "applicant"], BRINGS)
SIDES |= dict.fromkeys(["respondent", "appellee"], ANSWERS)
# Who sues and who is sued. Either may be the one who appeals, and then the other answers.
SUING = frozenset("plaintiff claimant state government crown prosecution commonwealth people".split())  # noqa: SIM905
SUED = frozenset(["defendant", "accused", "defence", "defense"])
NOBODY = frozenset(["court", "mrs", "justice", "judge", "ltd", "limited", "inc", "counsel", "the", "appeal", "appeals"])
CUE = re.compile(r"appellant|appellee|petitioner|applicant|respondent|appeal(?:s|ed)\b")
WORD = re.compile(r"[^\W\d_]{3,}")
COUNSEL = re.compile(r"\b(?:for|behalf of)(?: the)?(?: \w+)?[ /-]$")
NAME_AFTER = re.compile(r"s?[,:]? \(?((?:[A-Z][\w.’'-]* ?){1,4})")
NAME_BEFORE = re.compile(r"((?:[A-Z][\w.’'&-]*,? ){0,4}[A-Z][\w.’'-]*)[^\w]{1,8}(?:the |now |has |timely )?$")
OPENING, REACH, CAPTION = 100, 70, 60  # characters of a sentence, characters beside a cue, and sentences


def sides_named(texts: Sequence[str]) -> list[int]:
    """For each sentence: `BRINGS` if it first names the party who came to this court, `ANSWERS`, or else 0."""
    sides = _sides(texts)
    side_of = (sides | {f"{word}s": side for word, side in sides.items()}).get
    openings = (WORD.findall(text[:OPENING].replace("İ", "I").lower()) for text in texts)
    return [next(filter(None, map(side_of, words, repeat(0))), 0) for words in openings]


def _sides(texts: Sequence[str]) -> dict[str, int]:
    """The side of each word that stands for a party in this judgment."""
    text = "\n".join(texts).replace("İ", "I")  # the one letter that is longer in lower case
    lower = text.lower()
    votes, seen, sued = Counter[str](), Counter[str](), 0
    for cue in CUE.finditer(lower):
        side, start = SIDES.get(cue[0], BRINGS), max(0, cue.start() - REACH)
        beside = WORD.findall(lower[start : cue.start()].rstrip().removesuffix("now"))[-1:]
        role = beside[0].removesuffix("s") if beside else ""
        sued += side * ((role in SUED) - (role in SUING))
        before = text[start : cue.start()]
        named = NAME_BEFORE.search(COUNSEL.sub("", before)), cue[0] in SIDES and NAME_AFTER.match(text, cue.end())
        for word in {word.lower() for name in named if name for word in WORD.findall(name[1])}:
            votes[word] += side
            seen[word] += 1
    names = {word: vote // abs(vote) for word, vote in votes.items() if 2 * abs(vote) > seen[word]}
    names = {word: names[word] for word in names.keys() - NOBODY - set(text.split(" "))}  # no name is in lower case
    suing = ANSWERS if sued > 0 else BRINGS
    return names | dict.fromkeys(SUING, suing) | dict.fromkeys(SUED, -suing) | SIDES
