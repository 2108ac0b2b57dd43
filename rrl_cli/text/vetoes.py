"""Stops at which nupunkt, which learnt from American legal text, is overruled."""

from __future__ import annotations

import re

from rrl_cli.readers.layout.cues import CLOSERS, COUNTED, LEADS, OPENERS, PARTY_ROLE, is_marker, words
from rrl_cli.text.references import COMPANY, NOUNS, is_reporter, is_unlisted_abbreviation, leads_into_label
from rrl_cli.text.symbols import UNITS, ends_at_symbol, is_lower_case_name

# Abbreviations that end a sentence only before one of the STARTERS.
AMBIGUOUS = words(
    """
    ors anr etc ltd pvt co corpn govt dept distt dist prl sk tq occ supl mad re th thr lrs crl cri cr
    misc appln petn commr secy ex ann art sec no nos opp
    al sp spp pv var subsp st rel nom cert app seq incl excl resp approx viz para paras supp rev mem aff cit ref fig
    suppl
    """
)
# Words that open sentences, and that are capitalised nowhere else.
STARTERS = words(
    """
    The This That These Those It Its He She They We His Her Their Our There In On At As By For From With If When While
    Where Whether Although Though Because Since After Before But However Thus Therefore Hence Accordingly Further
    Furthermore Moreover Thereafter Then Here Such An According Under Both Each Nor Neither None Nothing What Learned
    """
)
ABBREVIATIONS = AMBIGUOUS | LEADS | COUNTED
PARAGRAPH = re.compile(r"\d{1,3}[.)]")
VERSUS = words("v. vs. Vs. VS. v/s. V/s. versus Versus")
DOTTED = re.compile(r"(?:[A-Z]{1,4}-)?(?:[A-Za-z]{1,4}\.){2,}")
FIGURE = re.compile(r"\d%?[)\]]?$")
ITEM = re.compile(r"(?:[a-z]|[ivx]{2,4})\)")


def overruled(before: list[str], after: list[str], noted: bool) -> bool | None:
    """Whether a sentence ends between these words, or None to leave it to nupunkt.

    `noted` says that a number, which may be a footnote mark, is fused to the stop.
    """
    if before[-1].islower() and after[0][0].isupper() and not noted and _is_plain_stop(before[-1], after[0]):
        return True  # most stops are of this kind
    word = before[-1].rstrip(CLOSERS).lstrip(OPENERS)
    stem = word[:-1].rpartition("(")[2].lower()
    following = after[0].lstrip(OPENERS)
    if _cannot_open(after, following, stem):
        return after == [".", ".", "."] and len(stem) > 1  # a full stop, then an ellipsis
    if noted:
        return following[:1].isupper() and _is_whole_word(before[-1], stem)
    if word.endswith(("..", "…")) or word == ".":
        return False if PARTY_ROLE.match(f".{following}") else None  # "... Appellant"
    if not word.endswith("."):
        return None
    if before[-1][0] in OPENERS[:4] and is_marker(before[-1]):  # the number of a quoted paragraph
        return False
    if following.rstrip(",") in STARTERS and (stem not in LEADS or _is_unit(before)):
        return True
    if before[-1].endswith(".)") and before[-1].startswith("(") and (stem in AMBIGUOUS or len(stem) < 5):
        return False  # "Petition (Crl.) No. 5"
    if following[:1].islower() and len(before) > 1 and FIGURE.search(stem):  # nupunkt would want a capital
        return True
    if (len(word) == 2 or word[:-1] in UNITS) and following[:1].isalnum() and ends_at_symbol(before, word[:-1], after):
        return True
    if before[-1].endswith(".") and _leads_on(before, word, stem, after):
        return False
    return True if _is_no_abbreviation(before, word, stem, following) else None


def _is_plain_stop(word: str, following: str) -> bool:
    stem = word[:-1]
    return (
        word[-1] == "." and len(stem) > 2 and stem.isalpha() and stem not in ABBREVIATIONS and following not in VERSUS
    )


def _cannot_open(after: list[str], following: str, stem: str) -> bool:
    raw = after[0]
    if raw[0] in ",;:)]}”" or raw == "." or raw in VERSUS or (raw[0] in ".…" and PARTY_ROLE.match(raw)):
        return True
    if not following[:1].islower():
        return False
    if ITEM.fullmatch(following):
        return "." in stem
    return ("." in stem and not FIGURE.search(stem)) or not is_lower_case_name(after, following)


def _is_whole_word(word: str, stem: str) -> bool:
    if word[-1] in '”"’' or word.endswith(")."):
        return True
    return stem.isalpha() and stem not in COUNTED and len(stem) > (2 if word.islower() else 4)


def _is_unit(before: list[str]) -> bool:
    """Whether what reads as a title is a unit or an acronym, as in "40 ms." and "with MS."."""
    return before[-1] in ("ms.", "km.", "m/s.", "MS.", "MD.", "DR.", "MR.", "SR.", "V.")


def _leads_on(before: list[str], word: str, stem: str, after: list[str]) -> bool:
    if stem in LEADS:
        return not (_is_unit(before) and word.islower())
    if stem in AMBIGUOUS or COMPANY.match(after[0]) or (not word.islower() and DOTTED.fullmatch(word)):
        return True
    if stem[-1:].isdigit():
        return False
    following = after[0].lstrip(OPENERS)
    return (
        leads_into_label(word, stem, following)
        or is_reporter(before, stem, after)
        or is_unlisted_abbreviation(before, stem, after)
    )


def _is_no_abbreviation(before: list[str], word: str, stem: str, following: str) -> bool:
    """Whether the word is surely no abbreviation. nupunkt's list has acronyms and words such as "cancer" too."""
    opens_with_word = following.rstrip(",").isalpha() and following[0].isupper()
    if not stem.isalpha():
        return False
    if word.islower() and _is_unit(before):
        return opens_with_word
    if len(stem) == 1:
        return False
    if stem in ("id", "ibid"):
        return following[:1].isupper()
    if word.isupper():
        return opens_with_word and following.istitle() and len(before) > 1 and before[-2].islower()
    if word.istitle():
        return (stem in NOUNS or len(stem) > 6) and (opens_with_word or PARAGRAPH.fullmatch(following) is not None)
    return word.islower() and len(stem) > 2 and stem not in COUNTED and following[:1].isalnum()
