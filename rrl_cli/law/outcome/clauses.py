"""The rulings that one sentence gives: a verb of decision, who says it, and what it is said of."""

from __future__ import annotations

import re
from functools import cache
from itertools import groupby, islice
from typing import NamedTuple

from rrl_cli.law.outcome.cues import RESULTS, either, listed, nouns, verbs, words
from rrl_cli.law.outcome.wording import DETERMINER, LONGEST, mended, object_of, plain, subject_of

MOST_VERBS = 12
LEVELS = ("between", "first", "agency")  # of those whose decisions an appeal may reach, the nearest first
SUPPOSED = re.compile(
    r"\b(?:if|had (?:i|we|it|the)|were (?:i|we|it)|alternatively|in the alternative|but for)\b"
    r"|\b(?:whether|when|whenever|unless|should|were|before|until|where|which|why|can|could|nor|because|since|as"
    r"|although|though|once|had|do|case|cases) $"
)
NO_DECISION = re.compile(
    r"\b(?:burden|onus|presumption|position|roles?|situation|principle|rule|affidavit|incidental)\b"
)
THIRD_PERSON = re.compile(r"[a-z]+(?<!s)s\b")
THAT = re.compile(rf"\bthat,? (?:{DETERMINER} )?(?:[^ ,]+ ){{0,2}}$")
NO_CONJUNCTION = re.compile(r"(?:^|\b(?:for|in|on|to|of|with) )$")
CONDITION = re.compile(
    r"[^;]{0,120}?\b(?:(?<!determine )(?<!decide )(?<!consider )if|unless"
    r"|only (?:when|where|for|upon|by)|(?:so|as) long as|whenever)\b"
)
UNSURE = re.compile(r"\b(?:may|might|can|could|cannot|not|never|to)\b(?:,? [a-z]+ly|, [^,]{1,40},| only)? $")
NARRATED = re.compile(r"\b(?:was|were|had|been|has|have|which|who|not|be|being)\b")
TERSE = re.compile(r"(?:(?!the )[^ ]+ ){0,4}|(?:appeal|application|petition)s? (?:by|for|against) (?:[^ ,]+ ){1,6}")
ELIDED = re.compile(r"(?:\band|\bbut|[,;]) (?:[^ ]+ ){0,12}$")
SAME_SUBJECT = re.compile(r"(?:\b(?:and|but)|,)(?: it| they| the same)?(?:,? [a-z]+ly| hereby| therefore)?,? $")
NEXT_CLAUSE = re.compile(r";|,? (?:and|but) (?:we|i|remand|remit|the|is|are)\b")
EXCEPTION = re.compile(r"\b(?:except|save|with the exception)\b(?! (?:as to|for|on|in respect of) (?:the )?costs)")


class Ruling(NamedTuple):
    """What one clause decides.

    `speaker` is "i" or "we" in the first person, else empty. `mood` is "firm", "proposed" (I would, should be) or
    "past" (we dismissed). `level` is one of `LEVELS` where the clause names the court whose decision it deals with.
    `one_of_several` is true of "the wife's appeal" and "the appeal against sentence".
    """

    matter: str
    result: str
    speaker: str
    mood: str
    level: str
    one_of_several: bool

    @property
    def on_the_merits(self) -> bool:
        """Whether it gives a result to the appeal or to the decision under appeal."""
        return self.matter in ("appeal", "decision") and self.result != "other"

    @property
    def of_the_bench(self) -> bool:
        """Whether it is a firm ruling in the plural, as in "we affirm"."""
        return self.speaker == "we" and self.mood == "firm"


class _Grammar(NamedTuple):
    verb: re.Pattern[str]
    judge: re.Pattern[str]
    active: re.Pattern[str]
    passive: re.Pattern[str]
    joined: re.Pattern[str]
    owned: re.Pattern[str]
    absolute: frozenset[str]


@cache
def _grammar() -> _Grammar:
    judge, aside = either(listed("judges")), either(listed("asides"))
    return _Grammar(
        verb=re.compile(rf"\b{either(sorted(verbs(), key=len, reverse=True))}\b"),
        judge=re.compile(rf"\b{judge}\b(?!')"),
        active=re.compile(rf"\b({judge})(?:,? (?:{aside}|{either(listed('resolves'))})){{0,5}},? $"),
        passive=re.compile(rf"\b{either(listed('passives'))}(?:,? {aside}){{0,3}},? $"),
        joined=re.compile(rf"(?:\b(?:and|but)|[,;])(?:,? (?:{aside}|must|would|do)){{0,3}},? $"),
        owned=re.compile(rf"\b{either(listed('owns'))},?(?: that\b.*\band)? $"),
        absolute=frozenset(listed("absolute")),
    )


@cache
def _stems() -> dict[str, re.Pattern[str]]:
    """A quick filter: each five-letter stem that a ruling must contain, with a pattern for its whole words."""
    broken = (word for word in listed("broken") if mended(word) in verbs())
    cues = sorted({*verbs(), *broken, *listed("cues", "verdict")})
    return {stem: re.compile(rf"{either(group)}\b") for stem, group in groupby(cues, key=lambda cue: cue[:5])}


def rulings_in(sentence: str) -> list[Ruling]:
    lowered, stems = sentence[:LONGEST].lower(), _stems()
    for stem in filter(lowered.__contains__, stems):
        if stems[stem].search(lowered):
            break
    else:
        return []
    text = words("replaces").split(plain(sentence), 1)[0]
    return _clauses(text) + _verdicts(text)


def _clauses(text: str) -> list[Ruling]:
    rulings: list[Ruling] = []
    start = 0
    for verb in islice(_grammar().verb.finditer(text), MOST_VERBS):
        clause = _Clause(text[: verb.start()], text[start : verb.start()], verb[0], text[verb.end() :])
        if ruling := clause.active() or clause.passive(rulings[-1] if rulings else None):
            rulings.append(ruling)
            start = verb.end()
    return rulings


def _verdicts(text: str) -> list[Ruling]:
    """The verdicts of a criminal trial, as in "I find him guilty"."""
    if not any(map(text.__contains__, listed("cues", "verdict"))) or words("unless", "verdict").search(text):
        return []
    found = ((result, words(result, "verdict").search(text)) for result in RESULTS)
    openings = ((result, text[: phrase.start()]) for result, phrase in found if phrase)
    return [
        Ruling("verdict", result, "", "firm", "", False)
        for result, opening in openings
        if not words("hearsay").search(opening) and is_own_view(opening)
    ]


class _Clause(NamedTuple):
    """A verb with the words `before` it, those of them `since` the last ruling, and those `after` it."""

    before: str
    since: str
    verb: str
    after: str

    def active(self) -> Ruling | None:
        """The ruling in an active clause, as in "we affirm the order" or "I agree and would dismiss the appeal"."""
        if not (agent := self._agent()):
            return None
        judge, lead, opening = agent
        speaker = judge if judge in ("i", "we") else ""
        past = self.verb.endswith(("ed", "held"))
        if not speaker and (past or not (THIRD_PERSON.match(self.verb) or judge != "the court" or " should" in lead)):
            return None
        if SUPPOSED.search(opening) or not is_own_view(opening) or CONDITION.match(self.after):
            return None
        noun = object_of(self.before, self.after)
        matter = nouns()[noun[0]] if noun else ""
        if self.verb in _grammar().absolute or (not noun and words("between").search(self.after[:40])):
            matter = "" if self.after.startswith((" the incidental", " incidental")) else "decision"
        mood = "past" if past else "proposed" if " would" in lead or " should" in lead else "firm"
        return self._ruling(matter, speaker, mood, self.after)

    def _agent(self) -> tuple[str, str, str] | None:
        """The verb's subject if it is a judge, the words from it to the verb, and the words before it; or None."""
        grammar = _grammar()
        if judge := grammar.active.search(self.before, max(0, len(self.before) - 100)):
            return judge[1], judge[0], self.before[: judge.start()]
        if self.verb.endswith(("ed", "held")) or not (joined := grammar.joined.search(self.since[-60:])):
            return None
        if not (judge := [None, *grammar.judge.finditer(self.before)][-1]):
            return None
        if THIRD_PERSON.match(self.verb) and judge[0] in ("i", "we"):
            return None
        lead = self.before[judge.start() : judge.start() + 30]
        if re.match(r"\w+ (?:\w+ )?(?:will|may|can|could|cannot|decline|are asked)\b(?! the)", lead):
            return None
        return judge[0], lead + joined[0], self.before[: judge.start()]

    def passive(self, last: Ruling | None) -> Ruling | None:
        """The ruling in a clause with no judge as subject, as in "the appeal is allowed" or "the claim fails"."""
        if not (parts := self._subject_and_auxiliary(last)):
            return None
        subject, auxiliary = parts
        noun = subject_of(subject)
        matter = nouns()[noun[0]] if noun else last.matter if last and SAME_SUBJECT.search(subject) else ""
        if self.verb in _grammar().absolute and (matter or auxiliary or not re.search("[a-z]", subject)):
            matter = "" if not noun and NO_DECISION.search(subject) else "decision"
        start = noun.start() if noun else 0
        opening = self.before[: len(self.before) - len(self.since) + start]
        if words("hearsay").search(self.before) or not is_own_view(opening) or CONDITION.match(self.after):
            return None
        proposed = re.match("should|would|ought", auxiliary) or re.search("(?:should|would) $", subject)
        mood = "proposed" if proposed else last.mood if last else "firm"
        return self._ruling(matter, "", mood, subject[max(0, start - 20) :])

    def _subject_and_auxiliary(self, last: Ruling | None) -> tuple[str, str] | None:
        if self.verb.startswith(("fail", "succeed")):
            idle = re.match(r" (?:to|in|on)\b(?! part| th[ei]s? extent)", self.after)
            subject = re.sub(r"\b(?:has|have|bound) to $", "", self.since)
            return None if idle or UNSURE.search(subject) else (subject, "")
        if not self.verb.endswith(("ed", "aside", "held", " of", "roll")):
            return None
        if passive := _grammar().passive.search(self.since, max(0, len(self.since) - 80)):
            subject = self.since[: passive.start()]
            return None if UNSURE.search(subject) else (subject, passive[0])
        if re.match(rf" (?:{DETERMINER}|by)\b", self.after) or NARRATED.search(self.since):
            return None
        terse = TERSE.fullmatch(self.before) and len(self.after.split()) < 16
        return (self.since, "") if terse or (last and ELIDED.search(self.since[-150:])) else None

    def _ruling(self, matter: str, speaker: str, mood: str, about: str) -> Ruling | None:
        """The `Ruling` that this verb gives to `matter`, or None. `about` holds the verb's object or subject."""
        if "remand" in verbs()[self.verb] and words("undoes").search(self.after):
            matter = "remand"
        if not (result := verbs()[self.verb].get(matter)):
            return None
        reach = _grammar().verb.split(NEXT_CLAUSE.split(self.after, 1)[0], 1)[0]
        around = f"{self.since[-40:].rpartition(' and ')[2]} {reach[:80]}"
        remainder = result == "dismissed" and words("remainder").search(around)
        limited = matter == "decision" and (remainder or EXCEPTION.search(reach))
        if result != "other" and (limited or words("partly").search(around)):
            result = "mixed"
        named = about[:70].partition(" and ")[0]
        if matter == "request" and result != "mixed" and words("ends_the_case").search(named):
            result = "dismissed" if result == "allowed" else "other"
        level = next((level for level in LEVELS if words(level).search(named)), "")
        return Ruling(matter, result, speaker, mood, level, bool(words("one_of_several").search(named)))


def is_own_view(opening: str) -> bool:
    """Whether the clause after `opening` is the court's own view, and not one that it reports after "that"."""
    that = THAT.search(opening, max(0, len(opening) - 80))
    if not that or NO_CONJUNCTION.search(opening, max(0, that.start() - 6), that.start()):
        return True
    return bool(_grammar().owned.search(opening[: that.start()][-300:]))
