"""Simplifying a sentence for the outcome rules, and finding a verb's subject or object in it."""

from __future__ import annotations

import re
from functools import cache

from rrl_cli.law.outcome.cues import either, listed, nouns, words

LONGEST = 2000  # characters of a sentence that are read
QUOTED = re.compile(r'“[^“”]*(?:”|$)|"[^"]*"|‘[^‘]*?(?:’(?![a-z])|$)|^[^“"”]*+”')
BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")
NOT_AN_APPEAL = re.compile(r"\b(grounds?|notices?|points?|rights?|leave|permission) (?:of|to) (?:cross)?appeal\b")
APPEAL_COURT = re.compile(r"\bcourts? of (?:criminal |civil |final )?appeals?\b|\bappeals? (?:court|tribunal)\b")
LABEL = re.compile(r"(?:further )?order: (?=\w)")  # which is not the subject of what follows
CROSS = re.compile(r"\bcross ?[-‑–]? ?(?=appeal)")
DETERMINER = r"(?:the|an?|this|these|that|those|his|her|its|their|such|any|all|both|each)"
GOVERNED = re.compile(
    r"\b(?:of|in|on|for|from|against|by|with|under|upon|at|as|into"
    r"|to(?: [a-z]+(?= (?:the|both|this|these|his|her|its|their) ))?|(?!pending|remaining|following)[a-z]{3,}ing) "
    rf"(?:{DETERMINER} ){{0,2}}(?:(?!(?:{DETERMINER}|result|reasons|circumstances) )[^ ,;:]+ ){{0,3}}$"
)
OWNER = re.compile(r"(?<!dismissal)(?<!merits)(?<!part) (?:of|for) (?!the )(?:[a-z]+ ){0,2}[a-z]+'s? $")
ANY = re.compile(r"\b(?:an?|any|every|no) (?:[a-z]+ )?$")
CHAINED = re.compile(rf",? (?:and |or )?(?:{DETERMINER} )?")
NEW_SUBJECT = re.compile(rf"\b(?:is|are|was|were|has|have)\b.*\b(?:and|but|that) {DETERMINER} (?!same)")
PRONOUN = re.compile(r"\b(?:which|it|they|the same|and)\b(?:,? [a-z]+){0,2},? $")
OBJECT = re.compile(
    r"(?:,? (?:in part|in full|partly|with costs),?)? (?:that )?(?:(?!(?:that|to|and|but) )[^ ,;:]+ ){0,6}?"
)


@cache
def _noun() -> re.Pattern[str]:
    return re.compile(rf"\b{either(nouns())}\b(?!')")


def plain(sentence: str) -> str:
    """The sentence in lower case, without quoted or bracketed text, and with "court of appeal" as one word."""
    text = BRACKETED.sub(" ", QUOTED.sub(" ", mended(sentence[:LONGEST].lower()))).replace("’", "'")
    text = " ".join(text.split()).replace(" ,", ",").replace(" '", "'")
    text = text[label.end() :] if (label := LABEL.match(text)) else text
    if "appeal" in text:
        text = NOT_AN_APPEAL.sub(r"\1", CROSS.sub("cross", APPEAL_COURT.sub("appealcourt", text)))
    text = words("numbers", "request").sub("application no", words("numbers", "appeal").sub("appeal no", text))
    return words("incidental").sub("incidental", text)


def mended(text: str) -> str:
    for broken in listed("broken"):
        if broken in text:
            text = text.replace(broken, broken.replace(" ", "").replace("-", ""))
    return text


def _governed(text: str, start: int) -> bool:
    """Whether a preposition governs the noun at `start`. In "the Secretary of State's appeal" none does."""
    found = GOVERNED.search(text, max(0, start - 80), start)
    return bool(found) and not OWNER.search(text, max(0, start - 80), start)


def subject_of(text: str) -> re.Match[str] | None:
    """In the words before a verb, the last noun that no preposition governs, or the one that a pronoun stands for."""
    head: re.Match[str] | None = None
    last: re.Match[str] | None = None
    for noun in _noun().finditer(text):
        chained = head and last and CHAINED.fullmatch(text, last.end(), noun.start())
        if not chained and not _governed(text, noun.start()):
            head = noun
        last = noun
    if last and not head and PRONOUN.search(text, max(last.end(), len(text) - 40)):
        return last
    if not head or NEW_SUBJECT.search(text[head.end() :][-200:]) or ANY.search(text[: head.start()][-30:]):
        return None
    return head


def object_of(before: str, after: str) -> re.Match[str] | None:
    """In the words after a verb, the noun that is its object, or the one before it that "it" stands for."""
    if re.match(r" (?:it|them|the same)\b", after):
        return [None, *_noun().finditer(before)][-1]
    noun = _noun().search(after, 0, 100)
    if not noun or not OBJECT.fullmatch(after, 0, noun.start()):
        return None
    between = after[: noun.start()].replace(" in part", "")
    return None if _governed(between, len(between)) else noun
