"""What the edges of a line say about whether a sentence goes on past it."""

from __future__ import annotations

import re


def words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


CLOSERS = "\"'”’»)]}"
OPENERS = "\"'“‘«([{"

# Abbreviations that lead into a name, and so end no sentence.
LEADS = words(
    """
    mr mrs ms messrs dr drs prof smt shri sri sh shrimati kum km sr ld hon hon'ble hon’ble honble m/s mst mohd md thiru
    tmt adv addl asst asstt dy spl supdt insp det sgt lt col capt maj brig rev v vs v/s viz cf e.g i.e w.e.f u/s u/ss
    rs i/b r/w s/o d/o w/o r/o exh exhs ext exts exbt
    """
)
FUNCTION_WORDS = words(
    """
    a an the of to in on at by for from with under into upon between against and or nor but that which whose is are was
    were be been has have had as than his her its their &
    """
)
DANGLING = FUNCTION_WORDS | {"we", "We"}

# Words that lead into a number.
COUNTED = words(
    """
    re no nos s ss sec secs art arts cl cls r rr o ord para paras p pp pg vol ch chap sch reg regs sl sy ex pw pws
    dw dws cw fig figs eq eqs ref refs tab approx ca dt dtd ann annex al supp suppl cr crl cri
    """
)
NUMBERED = words("section sections article rule order clause paragraph page chapter regulation exhibit schedule part")

ORDINAL = r"(?:\d{1,3}(?:\.\d{1,2}){0,3}|[A-Za-z]|[ivx]{2,6}|[IVX]{2,6})"
MARKER = (
    rf"(?:\({ORDINAL}\)\.?|[\[{{] ?(?:¶ ?)?\d{{1,3}}\.? ?[\]}}]\.?|{ORDINAL}(?:\.\)?|\)\.?)"
    rf"|\d{{1,3}}(?:\.\d{{1,2}}){{1,3}}|¶ ?\d{{1,4}}\.?|[•▪●◦])"
)
ITEM = re.compile(rf"(?!v\.)[“\"‘]?{MARKER}(?=\s|$|(?<=[.)])[A-Z][a-z])")
NOTE_MARK = re.compile(r"[\[(]?(?:(?i:fn|footnote|note)\.? ?)?(\*?\d{1,4}(?:, ?\d{1,4})*|[*†‡]{1,3})[\])]?")
DASHES = words("– — - − · ‘– ‘—")
VERSUS = re.compile(r"(?i:[-–— ]{0,3}(?:versus|vs|v/s)\.?[-–— ]{0,3})|[-–— ]{0,3}v\.?[-–— ]{0,3}")
PARTY_ROLE = re.compile(
    r"(?i)[.…][.… ]{0,40}(?:appell|respond|petition|plaintiff|defend|complain|applica|accused|claim)"
)
SENTENCE_END = re.compile(r"(?:(?<![\w.])[a-z]{4,}|[a-z]{6}|[\d)\]”])\.[”\"’)]{0,2}$")
ORDINAL_ENDINGS = words("st nd rd th")
BRACKET = re.compile(r"[()]")


def starts_item(line: str) -> bool:
    """Whether the line opens with a paragraph number or a list marker."""
    return ITEM.match(line) is not None


def is_marker(line: str) -> bool:
    return ITEM.fullmatch(line) is not None


def is_cell_number(text: str) -> bool:
    """Whether a table's cell holds only what opens the paragraph in the next: a number, a marker or a dash."""
    return text in DASHES or (text.isdecimal() and len(text) < 5) or is_marker(text)


def dangles(line: str) -> bool:
    """Whether the line stops where no sentence or heading can: on "of", "Mr." or a broken word."""
    word = line[-20:].rsplit(None, 1)[-1]
    if word.endswith("."):
        return word != "V." and word[:-1].lstrip(OPENERS).lower() in LEADS
    return word in DANGLING or (word[-1] in "-\xad" and word[-2:-1].isalpha() and word[-2].islower())


def awaits_number(line: str) -> bool:
    """Whether a number at the start of the next line would belong to this one, as after "Section" or "U. S."."""
    word = line[-20:].rsplit(None, 1)[-1].lstrip(OPENERS)
    stem = word.lower().removesuffix(".")
    if not word.endswith("."):
        return stem in NUMBERED or (dangles(line) and not line.endswith(("; and", "; or")))
    return dangles(line) or stem in COUNTED or (stem.replace(".", "").isalpha() and ("." in stem or len(stem) == 1))


def closes(line: str) -> bool:
    """Whether the line ends as a sentence or the lead-in to a quotation does."""
    return line.rstrip(CLOSERS).endswith((".", "?", "!", ":", "…", ":-", ":–", ":—", ":\xad")) and not dangles(line)


def ends_sentence(line: str) -> bool:
    """Whether it surely does, with a full stop that is no abbreviation's."""
    return SENTENCE_END.search(line, max(0, len(line) - 12)) is not None and closes(line)


def runs_on(before: str, after: str) -> bool:
    """Whether a sentence clearly goes on from one stripped line to the next, whatever lies between them."""
    if starts_item(after):
        cut_off = after[0].isdigit() and before.endswith((" to", " of", " at", " No.", " Rs."))
        return cut_off or (is_marker(before) and before[0].isdigit() and after[0] == "(")
    if is_marker(before):
        return True
    if len(before) == 1 and (len(after) == 1 or not after[0].islower()):  # the title of a division
        return False
    if VERSUS.fullmatch(before) or VERSUS.fullmatch(after) or PARTY_ROLE.match(after):
        return True
    if after[0].islower() and not closes(before) and not before.endswith(";"):
        return not before.isupper() or len(after) > 12
    if before.isupper() and before.endswith((" OF", " THE", " FOR")):
        return True
    return (dangles(before) and not after.isupper()) or _within_brackets(before, after)


def _within_brackets(before: str, after: str) -> bool:
    closing = BRACKET.search(after, 0, 80)
    return closing is not None and closing[0] == ")" and before[-200:].rfind("(") > before[-200:].rfind(")")
