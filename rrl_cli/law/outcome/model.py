"""The learnt outcome. One model finds the sentences that are the ruling, and a second reads the result from them."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from rrl_cli.law.linear import Weights, chance, chances
from rrl_cli.law.outcome.cues import RESULTS, listed
from rrl_cli.law.outcome.events import LOST, WON, Event, events_in
from rrl_cli.law.outcome.limbs import lead_in_of, reports_others_words
from rrl_cli.law.outcome.weighing import Closing
from rrl_cli.law.sentences import AnySentence

SURE, AGREED = 0.8, 0.45  # the least probability at which a result is given: alone, and where the rules give it too
NO_WINNER = 0.6  # the least for `other`, which takes no side
POSSIBLE, PLAUSIBLE, LIKELY = 0.03, 0.15, 0.4  # that a sentence is part of the ruling
FAINT = 0.2  # the best ruling counts in full if it is at least so likely
LAST, END, CAPTION = 3, 40, 25  # sentences
LONGEST, STEM = 600, 7  # characters of a sentence, and of a word
WORD = re.compile(r"[a-z]+|[$€£%:]")
FILLER = frozenset("the a an of hereby therefore accordingly thus also and s".split())  # noqa: SIM905
GRAMMAR = frozenset(
    "is are be been was were to by that this in on with for it we i must "  # noqa: SIM905
    "should will shall has have as his her its their these".split()
)
DECISIVE = (WON, LOST, "part")
OUTRIGHT = ("grant", "refuse", "keep", "undo"), ("appeal", "decision", "request", "")
SCALES = {"word": 0.3, "pair": 0.18, "caption": 0.1, "rules": 2}  # beside an event's 1. Less is learnt more warily


class Ruled(NamedTuple):
    """What the rules make of a judgment. Unless it is `settled`, it is only one of the things that the model weighs."""

    outcome: str = "unknown"
    sentences: frozenset[int] = frozenset()
    settled: bool = False


class Said(NamedTuple):
    """A sentence that may be part of the ruling: its place, how likely that is, and its events."""

    at: int
    chance: float
    events: list[Event]


def learnt_closing(opinion: Sequence[AnySentence], ruled: Ruled, models: Mapping[str, Weights]) -> Closing | None:
    """The result and the sentences that give it, or None if the models are not sure."""
    ruled = ruled if ruled.sentences else _last_word(opinion)
    ruling = ruling_in(opinion, ruled, models["ruling"])
    odds = chances({result: models[result] for result in RESULTS}, result_features(opinion, ruling, ruled))
    result = max(odds, key=odds.__getitem__)
    places = [at for at, s in enumerate(opinion) if s.index in ruled.sentences] if result == ruled.outcome else []
    places = sorted({*places, *_saying(ruling, result)})
    least = AGREED if result == ruled.outcome else NO_WINNER if result == "other" else SURE
    return Closing(result, [], places) if places and odds[result] >= least else None


def _last_word(opinion: Sequence[AnySentence]) -> Ruled:
    """What stands in for the rules if the very last sentence, in any words, ends an appeal or finds for a party."""
    events = _own_events(opinion, len(opinion) - 1) if opinion else []
    senses = {event.sense for event in events if event.verb == "favour" or _ends_an_appeal(event)}
    result = {WON: "allowed", LOST: "dismissed"}.get(senses.pop()) if len(senses) == 1 else None
    return Ruled(result, frozenset([opinion[-1].index])) if result else Ruled()


def ruling_in(opinion: Sequence[AnySentence], ruled: Ruled, weights: Weights) -> list[Said]:
    """What may be the ruling. So is what the rules found, and the fate of an appeal at the very end."""
    scored = {at: chance(weights, features) for at, features in ruling_features(opinion)}
    last = [at for at in list(scored)[-LAST:] if any(map(_ends_an_appeal, _own_events(opinion, at)))]
    found = [at for at, sentence in enumerate(opinion) if sentence.index in ruled.sentences]
    scored |= {at: max(LIKELY, scored.get(at, 0)) for at in last + found}
    return [Said(at, odds, _own_events(opinion, at)) for at, odds in sorted(scored.items()) if odds >= POSSIBLE]


def ruling_features(opinion: Sequence[AnySentence]) -> Iterator[tuple[int, set[str]]]:
    """The place and features of each sentence that is near the end or has a word of decision."""
    total, cues = len(opinion), _cues()
    for at, sentence in enumerate(opinion):
        if total - at > END and cues.isdisjoint(WORD.findall(sentence.text[:LONGEST].lower())):
            continue
        stems = _stems(sentence.text)
        features = {*stems, *map(" ".join, pairwise(["^", *stems]))}
        features.update(f"section {stem}" for stem in _stems(sentence.section)[:3])
        features.update(f"after {stem}" for stem in (_stems(opinion[at - 1].text[-40:])[-3:] if at else ()))
        features |= {f"@end {int(1.5 * math.log2(total - at))}", f"@start {at.bit_length()}", f"@{10 * at // total}"}
        yield at, features | {f"@length {len(stems).bit_length()}", f"@quoted {sentence.voice == 'quotation'}"}


def result_features(opinion: Sequence[AnySentence], ruling: list[Said], ruled: Ruled) -> dict[str, float]:
    """Each word and event of the ruling, by how likely its sentence is beside the best one that decides anything."""
    best = max([FAINT, *(said.chance for said in ruling if _decides(said))])
    values = {f"caption {stem}": SCALES["caption"] for s in opinion[:CAPTION] for stem in _stems(s.text[:80])}
    values[f"ruled {ruled.outcome}"] = SCALES["rules"]
    for said in sorted(ruling, key=lambda said: said.chance):
        weight = min(1, said.chance / best) ** 2
        if weight > FAINT:
            stems = [stem[:5] for stem in _stems(opinion[said.at].text) if stem not in GRAMMAR]
            values |= dict.fromkeys(stems, weight * SCALES["word"])
            values |= dict.fromkeys((" ".join(sorted(pair)) for pair in pairwise(stems)), weight * SCALES["pair"])
        for verb, thing, sense in said.events:
            values |= dict.fromkeys((f"={sense}", f"={sense} of {thing}", f"={sense} by {verb}"), weight)
            if _is_outright(Event(verb, thing, sense)):
                values[f"={sense} outright"] = weight
    if outright := [(said.chance, event.sense) for said in ruling for event in said.events if _is_outright(event)]:
        values[f"={max(outright)[1]} first"] = max(outright)[0]
    for pair in ((WON, LOST), (WON, "rest"), (f"{WON} outright", f"{LOST} outright")):
        values[f"={' and '.join(pair)}"] = min(values.get(f"={sense}", 0) for sense in pair)
    return values


def _saying(ruling: list[Said], result: str) -> list[int]:
    """The places of the ruling. There are none unless one of its sentences has an event that bears the result out."""
    senses = {"allowed": (WON,), "dismissed": (LOST,), "mixed": (*DECISIVE, "vary"), "other": ("close",)}[result]
    bearing = [said for said in ruling if any(event.sense in senses for event in said.events)]
    bearing = [said for said in bearing if said.chance >= PLAUSIBLE]
    if result == "other":
        bearing += [said for said in ruling if said.chance >= LIKELY]
    if not bearing:
        return []
    main = max(bearing, key=lambda said: said.chance)
    return [said.at for said in ruling if said is main or (said.chance >= LIKELY and abs(said.at - main.at) <= END)]


def _own_events(opinion: Sequence[AnySentence], at: int) -> list[Event]:
    events = events_in(opinion[at].text) if opinion[at].voice != "quotation" else []
    lead_in = lead_in_of(opinion, at) if events else None
    return [] if lead_in is not None and reports_others_words(opinion[lead_in]) else events


def _is_outright(event: Event) -> bool:
    return event.verb in OUTRIGHT[0] and event.thing in OUTRIGHT[1] and event.sense in DECISIVE


def _ends_an_appeal(event: Event) -> bool:
    return event.thing == "appeal" and _is_outright(event)


def _decides(said: Said) -> bool:
    return any(event.sense in DECISIVE for event in said.events)


def _stems(text: str) -> list[str]:
    return [word[:STEM] for word in WORD.findall(text[:LONGEST].lower()) if word not in FILLER]


@cache
def _cues() -> frozenset[str]:
    return frozenset(listed("deciding"))
