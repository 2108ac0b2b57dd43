"""Units, single letters and lower-case names, at which a sentence can end or start although it seems not to."""

from __future__ import annotations

import re

from rrl_cli.readers.layout.cues import COUNTED, FUNCTION_WORDS, NUMBERED, OPENERS, words

UNITS = words(
    """
    s sec secs ms min mins h hr hrs d wk wks mo mos y yr yrs g mg kg ng pg lb lbs oz t l ml mL dl dL gal m mm cm km nm
    in ft yd mi mol Pa Gy Hz Da bp kb cc ha kt mph rpm A Å C F G J K L M N S T U V W
    """
)
VARIABLES = "cdefghjklmnpqrstuwxyzαβγδεθλμπρστφω"  # not those that mostly mark the items of a list, or "versus"
COMPASS = words("N S E W")  # also in addresses, as in "450 N. Clark"
BEFORE_AN_ADDRESS = re.compile(
    r"(?:liv|resid|locat|situat|arriv|mov)\w+|went|house|home|property|premises|building|office"
)
AFTER_A_STREET = words("in on at by for from with near and or but which when where until since")
# Words after which a letter is a name, as in "vitamin C", and no initial.
LETTERED = words(
    """
    vitamin vitamins hepatitis kinase protein phospholipase cyclin influenza troponin chromosome complex receptor marker
    degrees ° º group groups type class grade phase stage factor arm appendix app. exhibit annexure schedule part block
    plan model option cluster vector parameter coefficient component experiment treatment variant letter number war
    """
)
# Words after which it is an initial: people, verbs and conjunctions.
BEFORE_A_NAME = re.compile(
    r"\w+(?:ed|ing|er|or|ant|ent|ist|man|ian|ee|ly)s?|plaintiff|witness(?:es)?|counsel|advocate|judge|justice|victim|one"
    r"|late|son|wife|husband|friend|uncle|constable|firm|name|see|also|per|re|if|when|where|while|because|since|before"
    r"|said|says|reads|told|met|saw|paid|gave|sent|like"
)
SEROVARS = words("Typhi Typhimurium Paratyphi Enteritidis Coli Aureus")
# What no surname is, or ends in.
COMMON_WORD = re.compile(
    r"[A-Z][a-z]+(?:[st]ions?|ments?|ity|ities|ness|ysis|yses|isms?|[a-z]{3}[ae]nces?|ally|ously|ently|ively|ical|ures?)"
    r"|All|Any|Another|Many|Most|Some|Several|Few|Other|Others|No|Not|Nobody|One|Two|Three|Four|Five|Only|Also|Yet|And"
    r"|To|Of|Among|Between|During|Despite|Without|Given|Using|Taken|Based|Compared|Overall|Together|Next|Now|First"
    r"|Second|Data|Results|Patients|Cells|Levels|Samples|Counsel|Section|Costs|Interest|Police|Evidence|Mr|Mrs|Ms|Dr"
)
PARTICLES = words("de del della der di du la le van von ter al el bin ibn")
PHRASES = ("in vitro", "in vivo", "in situ", "in silico", "in utero", "ex vivo", "de novo", "p value", "t test")
QUANTITY = re.compile(r"[(\[~≈<>≤≥=±+−–-]*(?:\w+=)?\d[\d.,/±–-]*(?<![.,])\)?")
YEAR = re.compile(r"\(?(?:1[89]|20)\d\d\)?")
SYMBOL = re.compile(r"[a-z]+(?:-[a-z]+)?-?[A-Z\d]|[a-z]-[a-z]{3}|[α-ω]")  # p53, microRNA, t-test, β-catenin
LETTER = re.compile(r"\(?[A-Z],?")


def is_lower_case_name(after: list[str], following: str) -> bool:
    """Whether the words are spelt in lower case even where they open a sentence."""
    if following in PARTICLES and len(after) > 1 and (after[1].istitle() or after[1] in PARTICLES):
        return True
    return SYMBOL.match(following) is not None or " ".join(after).startswith(PHRASES)


def ends_at_symbol(before: list[str], symbol: str, after: list[str]) -> bool:
    """Whether a sentence ends at this unit or single letter, given that `after` can open one."""
    if len(before) < 2 or not (symbol + before[-1][0]).isalpha():
        return False
    opening, lead = after[0].lstrip(OPENERS).rstrip(",") or ".", before[-2]
    if not symbol.isupper() and _is_unit(before, symbol):
        return not opening[0].isdigit() or (symbol != "s" and len(after) > 1 and after[1].rstrip(".,") not in UNITS)
    if len(symbol) > 1 or symbol == "v" or not (opening[0].isalpha() and opening[-1].isalnum()):
        return False
    if lead.lower() in LETTERED or _ends_list_of_letters(before):
        return True
    if not opening.replace("-", "").isalpha() or len(opening) < 2 or opening in SEROVARS:
        return False
    if len(after) > 1 and (after[1][0].isupper() or after[1][0].isdigit()):  # a name or a citation goes on
        return False
    if symbol.islower():
        return symbol in VARIABLES and lead.isalpha() and lead.islower()
    if COMMON_WORD.fullmatch(opening):
        return not (lead.isupper() or lead[-1] in ".:;)")  # as before the letter of a heading
    if _is_unit(before, symbol):
        return not (symbol in COMPASS and _is_address(before, after))
    return lead.isalpha() and lead.islower() and lead not in FUNCTION_WORDS and not BEFORE_A_NAME.fullmatch(lead)


def _is_address(before: list[str], after: list[str]) -> bool:
    """Whether it reads as "lived at 450 N. Clark and", and not as "loaded to 40 N. Cracks grew"."""
    if before[-3:-2] not in (["at"], ["to"]):
        return False
    street = len(after) < 2 or after[0].endswith(",") or after[1] in AFTER_A_STREET
    return street or any(map(BEFORE_AN_ADDRESS.fullmatch, before[-4:-3]))


def _is_unit(before: list[str], symbol: str) -> bool:
    """Whether the symbol is a unit after a quantity, as in "for 30 s.", but not "page 4 J." or "in 1990 K."."""
    if symbol not in UNITS or not QUANTITY.fullmatch(before[-2]):
        return False
    lead = before[-3] if len(before) > 2 else "of"
    if lead.lower().rstrip(".") in COUNTED or lead.lower() in NUMBERED:
        return False
    if YEAR.fullmatch(before[-2]):
        return lead in ("at", "to", "of", "was", "above", "below") and symbol != "s"
    return not (symbol.isupper() and (lead[0].isupper() or lead[-1] in ",;."))


def _ends_list_of_letters(before: list[str]) -> bool:
    """Whether the last word is the last of a list of letters, as in "A and D." or "N, P, K."."""
    if before[-2] in ("and", "or", "to"):
        return len(before) > 2 and LETTER.fullmatch(before[-3]) is not None
    return len(before) > 2 and all(LETTER.fullmatch(word) and word[-1] == "," for word in before[-3:-1])
