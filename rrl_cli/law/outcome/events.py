"""What is granted, refused or found in a sentence, loosely read. The model learns how far to trust each reading."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from rrl_cli.law.courts import styles
from rrl_cli.law.outcome.clauses import MOST_VERBS, is_own_view
from rrl_cli.law.outcome.cues import either, listed, words
from rrl_cli.law.outcome.wording import DETERMINER, plain

WON, LOST = "won", "lost"
SENSES = dict.fromkeys(("grant", "undo", "remit", "convict", "breach", "award", "favour"), WON)
SENSES |= dict.fromkeys(("refuse", "keep", "acquit"), LOST)
TURNED = {
    ("keep", "appeal"): WON,
    ("keep", "request"): WON,
    ("grant", "defence"): LOST,
    ("refuse", "defence"): WON,
    ("undo", "request"): LOST,
}
ASIDE = ("costs", "ground")  # on which no result turns
REACH = 60  # characters beside a verb
NEGATED = re.compile(r"\b(?:not?|cannot|nor|neither|decline to)\b(?: \w+){0,4} $")
GOVERNED = re.compile(r"\b(?:of|in|on|for|from|against|to|by|with|under|upon|\w+ing) (?:\S+ ){0,2}$")
TAKES_OBJECT = re.compile(rf" {DETERMINER}\b")
FOR_THE_DEFENCE = re.compile(r" (?:the )?(?:defend|respond|govern)")
NOT_DECIDED = re.compile(r"\b(?:may|might|can|could|would have|was|were|had)(?: \w+){0,2} $")
GENERAL = re.compile(r"(?:an?|any|every) (?:appeal|application|motion|petition) (?:is|will be|must be) ")
DECIDER = re.compile(r"\b(?:i|we|this court|tribunal|panel)\b")


class Event(NamedTuple):
    """`verb` and `thing` are keys of `[outcome.verbs]` and `[outcome.things]`. `sense` is for who brought the case."""

    verb: str
    thing: str
    sense: str


@cache
def _named(table: str) -> re.Pattern[str]:
    keys = dict.fromkeys(key for court in styles("outcome").values() for key in court.get(table, ()))
    groups = (f"(?P<{key}>{either(listed(key, table))})" for key in keys)
    return re.compile(rf"\b{either(groups)}\b")


def events_in(sentence: str) -> list[Event]:
    """The sentence's events, without those that it only supposes, or reports of a party or another court."""
    text = words("replaces").split(plain(sentence), 1)[0]
    events: list[Event] = []
    start, thing = 0, ""
    for verb in list(_named("verbs").finditer(text))[:MOST_VERBS]:
        before, after = text[start : verb.start()], text[verb.end() : verb.end() + REACH]
        past = verb[0].endswith(("ed", "held"))
        active = not past or TAKES_OBJECT.match(after)
        named = (_named("things").search(after) if active else None) or _subject(before)
        thing = str(named.lastgroup) if named else thing
        if verb.lastgroup == "award" and "cost" in text:
            thing = "costs"
        opening = text[: verb.start()]
        narrated = NOT_DECIDED.search(before[-REACH:]) or (past and active and not DECIDER.search(opening))
        general = after.startswith((" if ", " unless ")) or (past and GENERAL.match(text))
        noun = verb[0].startswith(("award", "sentence")) and before.endswith("the ")
        if not (narrated or general or noun) and not words("hearsay").search(opening) and is_own_view(opening):
            kind = str(verb.lastgroup)
            events.append(Event(kind, thing, _sense(kind, thing, before[-REACH:], after)))
        start = verb.end()
    return events


def _subject(before: str) -> re.Match[str] | None:
    """The last thing that no preposition governs, or else the first."""
    things = list(_named("things").finditer(before))
    free = [thing for thing in things if not GOVERNED.search(before, max(0, thing.start() - REACH), thing.start())]
    return next(iter(free[-1:] or things), None)


def _sense(verb: str, thing: str, before: str, after: str) -> str:
    sense = TURNED.get((verb, thing)) or SENSES.get(verb, verb)
    if verb == "favour" and FOR_THE_DEFENCE.match(after):
        sense = LOST
    if NEGATED.search(before):
        sense = "aside" if verb == "refuse" else {WON: LOST, LOST: WON}.get(sense, sense)
    if thing in ASIDE or (thing == "cross" and sense == LOST):
        return f"aside {sense}"
    if sense in (WON, LOST) and words("partly").search(f"{before} {after}"):
        return "part"
    return "rest" if sense == LOST and words("remainder").search(f"{before} {after}") else sense
