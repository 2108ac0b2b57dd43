"""Finding the limbs of an order, which are its listed items, and the sentence that leads into them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rrl_cli.law.outcome.cues import words
from rrl_cli.law.outcome.wording import plain
from rrl_cli.law.sentences import AnySentence

MOST_LIMBS = 80
INTERRUPTION = 4  # sentences of footnotes and page heads that may part two limbs
MARKER = re.compile(
    r"[‘“\"'*]{0,2}(?:\(?(\d{1,2})(?:\.\d{1,2}){0,2}\\?[.)]?"
    r"|\(?(?:[a-z]|[ivx]{2,5})[.)]|\([A-Z]{1,4}\)|([A-H])\.?(?! [a-z])|[•–-])(?: |$)"
)
LEADS_IN = (":", ":-", ": -", ":–", ":—", "—", "–")
NUMBERED = re.compile(r"[\[{(¶ ]{0,3}\d+\W+\w")
FINISHED = re.compile(r"[.!?][’”\"')\]*]*$")


def limbs_after(opinion: Sequence[AnySentence], lead_in: int) -> list[int]:
    """The positions of the limbs after `lead_in`. A number out of their sequence is a paragraph's or a note's."""
    limbs, highest = [lead_in], 0
    for at in range(lead_in + 1, min(len(opinion), lead_in + MOST_LIMBS)):
        last, text = opinion[limbs[-1]], opinion[at].text
        adjacent = at == limbs[-1] + 1
        if at > limbs[-1] + INTERRUPTION + 1 or words("closes").match(text[:60].lower()):
            break
        marker = MARKER.match(text)
        number = _number(marker) if marker else 0
        if marker and number <= highest + 1 and (adjacent or number == highest + 1 > 1 or text[0] == "("):
            limbs.append(at)
            highest = max(highest, number)
        elif opinion[at].paragraph_number != last.paragraph_number and NUMBERED.match(text):
            break
        elif adjacent and (not FINISHED.search(last.text[-8:]) or _runs_on(last, opinion[at], len(limbs))):
            limbs.append(at)
    return limbs[1:]


def _number(marker: re.Match[str]) -> int:
    """The number of a top-level limb, marked "2." or "B", or 0 for any other marker."""
    return int(marker[1]) if marker[1] else "_ABCDEFGH".index(marker[2] or "_")


def _runs_on(last: AnySentence, sentence: AnySentence, limbs: int) -> bool:
    return sentence.paragraph == last.paragraph or (limbs > 1 and sentence.text.startswith(("‘", "“")))


def lead_in_of(opinion: Sequence[AnySentence], at: int) -> int | None:
    """The position of the earliest sentence that leads into a list with the sentence `at` in it, or None."""
    earlier = range(max(0, at - MOST_LIMBS // 2), at)
    return next((i for i in earlier if opinion[i].text.endswith(LEADS_IN) and at in limbs_after(opinion, i)), None)


def reports_others_words(lead_in: AnySentence) -> bool:
    """Whether the limbs that follow are what another court ordered or a party asks for."""
    text = plain(lead_in.text)
    return bool(words("reports").search(text) or words("hearsay").search(text)) and not words("opens").search(text)
