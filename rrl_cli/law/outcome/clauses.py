"""The rulings that one sentence gives: a verb of decision, who says it, and what it is said of."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from rrl_cli.law.outcome.cues import either, listed, nouns, verbs, words

LONGEST = 1500
QUOTED = re.compile(r'“[^“”]*(?:”|$)|"[^"]*"|‘[^‘]*?(?:’(?![a-z])|$)|^[^“"]*”')
BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")
NOT_AN_APPEAL = re.compile(r"\b(?:grounds?|notices?|points?|rights?|leave|permission) (?:of|to) appeal\b")
APPEAL_COURT = re.compile(r"\bcourts? of (?:criminal |final )?appeals?\b|\bappeals? (?:court|tribunal)\b")
CROSS = re.compile(r"\bcross ?[-‑–]? ?(?=appeal)")
DETERMINER = r"(?:the|an?|this|these|that|those|his|her|its|their|such|any|all|both|each)"
GOVERNED = re.compile(
    r"\b(?:of|in|on|for|from|against|to|by|with|under|upon|at|as|into|(?!pending|remaining|following)[a-z]{3,}ing) "
    rf"(?:{DETERMINER} ){{0,2}}(?:(?!{DETERMINER} )[^ ,;:]+ ){{0,3}}$"
)
SUBORDINATE = re.compile(
    r"\b(?:if|whether|when|whenever|unless|should|were|before|until|where|which|why|can|could|nor|because|since|as"
    r"|although|though|once|had|do|case|cases),? $"
)
CONDITION = re.compile(r"[^;]{0,120}?\b(?:if|unless|only (?:when|where|for|upon)|(?:so|as) long as|whenever)\b")
NEXT_CLAUSE = re.compile(r";|,? (?:and|but) (?:we|i|remand|remit|the)\b")
EXCEPTION = re.compile(r"\b(?:except|save|with the exception)\b(?! (?:as to|for|on|in respect of) (?:the )?costs)")
REPLACED = re.compile(r"\b(?:replaced|substituted|amended to read)\b[^:]{0,80}:")


class Ruling(NamedTuple):
    """`level` is "between" or "first" where the clause names the court whose decision it deals with.

    `mood` is "firm", "proposed" (I would, should be) or "past" (we dismissed).
    """

    matter: str
    result: str
    mood: str
    personal: bool
    level: str


class Grammar(NamedTuple):
    stems: tuple[str, ...]
    verb: re.Pattern[str]
    noun: re.Pattern[str]
    judge: re.Pattern[str]
    active: re.Pattern[str]
    passive: re.Pattern[str]
    joined: re.Pattern[str]
    owned: re.Pattern[str]
    absolute: frozenset[str]


@cache
def _grammar() -> Grammar:
    judge, aside = either(listed("judges")), either(listed("asides"))
    asides = rf"(?:,? {aside}){{0,3}},? $"
    starts = {verb[:6] for verb in verbs()}
    return Grammar(
        stems=tuple(stem for stem in starts if not any(stem != other and other in stem for other in starts)),
        verb=re.compile(rf"\b{either(sorted(verbs(), key=len, reverse=True))}\b"),
        noun=re.compile(rf"\b{either(nouns())}\b(?!')"),
        judge=re.compile(rf"\b{judge}\b(?!')"),
        active=re.compile(rf"\b({judge})(?:,? (?:{aside}|{either(listed('resolves'))})){{0,5}},? $"),
        passive=re.compile(rf"\b{either(listed('passives'))}{asides}"),
        joined=re.compile(rf"(?:\b(?:and|but)|[,;])(?:,? (?:{aside}|must|would|do)){{0,3}},? $"),
        owned=re.compile(rf"\b{either(listed('owns'))},? (?:and )?$"),
        absolute=frozenset(listed("absolute")),
    )


def plain(text: str) -> str:
    """The sentence in lower case, without what it quotes or puts in brackets."""
    text = BRACKETED.sub(" ", QUOTED.sub(" ", text[-LONGEST:].lower())).replace("’", "'")
    text = CROSS.sub("cross", APPEAL_COURT.sub("appealcourt", " ".join(text.split()).replace(" ,", ",")))
    return NOT_AN_APPEAL.sub(lambda found: found[0].partition(" ")[0], text)


def rulings_in(sentence: str) -> list[Ruling]:
    grammar = _grammar()
    if not any(map(sentence.lower().__contains__, grammar.stems)):
        return []
    text = REPLACED.split(plain(sentence))[0]
    found = list(grammar.verb.finditer(text))
    rulings: list[Ruling] = []
    for number, verb in enumerate(found):
        start = found[number - 1].end() if number else 0
        end = found[number + 1].start() if number + 1 < len(found) else len(text)
        clause = _Clause(text[: verb.start()], text[start : verb.start()], verb[0], text[verb.end() : end])
        if ruling := clause.active() or clause.passive(rulings[-1] if rulings else None):
            rulings.append(ruling)
    return rulings


class _Clause(NamedTuple):
    """A verb with all the words `before` it, those `since` the last verb, and those `after` it up to the next."""

    before: str
    since: str
    verb: str
    after: str

    def active(self) -> Ruling | None:
        """As in "we affirm the order" and "I agree with her and would dismiss the appeal"."""
        grammar = _grammar()
        past = self.verb.endswith(("ed", "held"))
        if judge := grammar.active.search(self.before, max(0, len(self.before) - 100)):
            speaker, lead, start = judge[1], judge[0], judge.start()
        elif not past and (joined := grammar.joined.search(self.since[-60:])):
            if not (judges := list(grammar.judge.finditer(self.before))):
                return None
            start = judges[-1].start()
            speaker, lead = judges[-1][0], self.before[start : start + 30] + joined[0]
            if re.search(r"\b(?:to|not|will|may|can) [a-z]+\b(?<! the)", self.before[start : start + 25]):
                return None
        else:
            return None
        personal = speaker in ("we", "i")
        if not personal and (past or not (self.verb.endswith("s") or " will " in lead or " would " in lead)):
            return None
        if not self._main(self.before[:start]) or CONDITION.match(self.after):
            return None
        noun = grammar.noun.search(self.after, 0, 90)
        matter = nouns()[noun[0]] if noun and not GOVERNED.search(self.after[: noun.start()]) else ""
        if self.verb in grammar.absolute or (not matter and "appealcourt" in self.after[:30]):
            matter = "decision"
        mood = "past" if past else "proposed" if " would" in lead else "firm"
        return self._ruling(matter, mood, personal, self.after)

    def passive(self, last: Ruling | None) -> Ruling | None:
        """As in "the appeal is allowed and the order set aside", "the claim fails" and "Judgment affirmed"."""
        grammar = _grammar()
        if passive := grammar.passive.search(self.since, max(0, len(self.since) - 80)):
            subject = self.since[: passive.start()]
        elif self.verb.startswith(("fail", "succeed")):
            if re.match(r" (?:to|in)\b(?! part)", self.after) or re.search(
                r"\b(?:not|cannot|to|may|can) $", self.since
            ):
                return None
            subject = self.since
        elif self.verb.endswith(("ed", "aside", "held")) and not re.match(rf" (?:{DETERMINER}|by)\b", self.after):
            terse = len(self.before.split()) < 5 and not re.search(r"\b(?:the|was|were|had|been)\b", self.before)
            if not (terse or (last and re.search(r"(?:\band|\bbut|[,;]) (?:[^ ]+ ){0,12}$", self.since))):
                return None
            if re.search(r"\b(?:was|were|had|been|has|have|which|who|not)\b", self.since):
                return None
            subject = self.since
        else:
            return None
        matter, start = _subject(subject)
        if not matter and last and len(subject.split()) < 6:
            matter = last.matter
        if self.verb in grammar.absolute and (passive or matter or not re.search("[a-z]", self.before)):
            matter = "decision"
        opening = self.before[: len(self.before) - len(self.since) + start]
        if words("hearsay").search(self.before) or not self._own(opening) or CONDITION.match(self.after):
            return None
        mood = "proposed" if passive and passive[0].startswith(("should", "would", "ought")) else "firm"
        return self._ruling(matter, mood, False, subject[start:])

    def _main(self, opening: str) -> bool:
        """Whether the judge who follows these words is the subject of a plain statement."""
        supposed = re.search(r"\b(?:if|had (?:i|we|it|the)|were (?:i|we|it)|otherwise|alternatively)\b", opening)
        return not (supposed or SUBORDINATE.search(opening)) and self._own(opening)

    def _own(self, opening: str) -> bool:
        """Whether what follows "that" is the court's own view."""
        that = re.search(rf"\bthat,? (?:{DETERMINER} )?(?:[^ ,]+ ){{0,2}}$", opening)
        if not that or re.search(r"\b(?:for|in|on|to|of|with) $|^$", opening[: that.start()]):
            return True
        return bool(_grammar().owned.search(opening[: that.start()]))

    def _ruling(self, matter: str, mood: str, personal: bool, about: str) -> Ruling | None:
        if not (result := verbs()[self.verb].get(matter)):
            return None
        reach = NEXT_CLAUSE.split(self.after)[0]
        limited = words("partly").search(f"{self.since[-25:].rpartition(' and ')[2]} {reach[:80]}")
        if result != "other" and (limited or (matter == "decision" and EXCEPTION.search(reach))):
            result = "mixed"
        level = next((level for level in ("between", "first") if words(level).search(about[:100])), "")
        return Ruling(matter, result, mood, personal, level)


def _subject(text: str) -> tuple[str, int]:
    """The matter named by the last noun that no preposition governs, and where that noun starts."""
    head, closed = ("", 0), -1
    for noun in _grammar().noun.finditer(text):
        chained = closed >= 0 and re.fullmatch(rf",? (?:and |or )?(?:{DETERMINER} )?", text[closed : noun.start()])
        if chained or GOVERNED.search(text, max(0, noun.start() - 80), noun.start()):
            closed = noun.end()
        else:
            head, closed = (nouns()[noun[0]], noun.start()), noun.end()
    return head
