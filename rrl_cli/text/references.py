"""Stops within a citation, or within a reference to a table or a theorem."""

from __future__ import annotations

import re
from itertools import filterfalse

from rrl_cli.readers.layout.cues import COUNTED, FUNCTION_WORDS, words

NOUNS = words("code act court case state law bench rule rules order bank trust board")
MONTHS = words("march april may june july august")
# Beside COUNTED, what leads into a number or a label.
PARTS = words(
    "tabs tbl thm thms lem prop props cor def defn alg eqn eqns sect sects subsec appx app pt pts fn exp expt hyp"
)
LABEL = re.compile(
    r"[(\[]?(?:\d|(?:[A-Z]{1,2}[.-]?\d[\w.]*|[IVX]{2,5}|[A-Z])(?:\W*$|[–-][A-Z\d]))"
)  # 3, S1, A.2, IV, B
LAST_PART = re.compile(r"[./-]")  # of "sub-s" or "u/sec"
PAGE = re.compile(r"\d+(?:[,;)\]]*|(\.))|\(?\d(?:n?d|th)\)?")
COMPANY = re.compile(r"(?:Ltd|Inc|Bhd|Pty|Pvt)\b|Co(?:rp)?[.,]")
LONGEST_ABBREVIATION = 6
AMOUNT = re.compile(r"\d{1,3}(?:,\d{2,3})+(?:\.\d\d)?([/.,;)].*)?")
AFTER_NUMBER = re.compile(r"\d.*,")
# Letters that make no word: without a vowel (Sdn, Bhd), or ending as no English word does (Natl, Assn, subd).
CONTRACTION = re.compile(r"[b-df-hj-np-tv-xz]{3,5}|[a-z]{1,4}(?:[bdfkpst][ln]|b[dj]|[df]g|v[st])s?")
VOLUME = re.compile(r"\d+|[(\[]\d{1,4}[)\]]")


def leads_into_label(word: str, stem: str, following: str) -> bool:
    """Whether the word is an abbreviation before a number or label, as in "Fig. 2", "Tab. S1" or "Thm. A.2"."""
    part = stem if stem.isalpha() else LAST_PART.split(stem)[-1]
    if part in COUNTED and not following[:1].isalpha():
        return True
    if part not in COUNTED and part not in PARTS:
        return False
    return LABEL.match(following) is not None if word.istitle() else part in PARTS and following[:1].isdigit()


def is_reporter(before: list[str], stem: str, after: list[str]) -> bool:
    """Whether the word stands between a volume and a page, as in "174 W. Ald. 301", however rare the reporter."""
    if not (len(stem) <= 6 and before[-1].istitle() and before[-1][:-1].isalpha()) or stem in NOUNS or stem in MONTHS:
        return False
    if not VOLUME.fullmatch(next(filterfalse(_abbreviates, reversed(before[:-1])), "")):
        return False
    rest = next(filterfalse(_abbreviates, after), None)
    if rest is None:
        return len(after) > 1
    page = PAGE.fullmatch(rest)
    if page and page[1] and rest == after[0] and len(stem) > 4:  # as likely, the next paragraph's number
        return len(before) > 2 and before[-3].isupper()
    return page is not None


def is_unlisted_abbreviation(before: list[str], stem: str, after: list[str]) -> bool:
    """Whether a short word shows itself to be an abbreviation, by its spelling or by where it stands."""
    word, lead = before[-1], before[-2] if len(before) > 1 else ""
    if len(stem) > LONGEST_ABBREVIATION or not stem.isalpha():
        return False
    if word[0] in "([" and ")" not in word:  # "(eff. July 1", "(Ont. C.A.)"
        return True
    if CONTRACTION.fullmatch(stem) and (word.istitle() or (word.islower() and after[0][0].isdigit())):
        return True
    if amount := AMOUNT.fullmatch(after[0]):  # a currency, unless the figure counts the next word
        return len(stem) <= 4 and not word.islower() and bool(amount[1] or FUNCTION_WORDS.intersection(after[1:2]))
    if after[0][0].isdigit():  # "§ 4, subdiv. 2"
        return word.islower() and AFTER_NUMBER.fullmatch(lead) is not None
    names = [other for other in after if other[0].isupper() or other == "&"]  # "v. Amer. Harbor Fire Co."
    return (
        lead in ("v.", "v")
        and word.istitle()
        and (len(names) == 3 or any(map(COMPANY.match, names)))
        and after[0] != "See"
    )


def _abbreviates(word: str) -> bool:
    return word == "&" or (word[0].isupper() and word[-1] == ".")
