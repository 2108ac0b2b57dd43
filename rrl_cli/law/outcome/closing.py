"""The result that one opinion reaches, from the rulings with which it closes and the one that it announces."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rrl_cli.law.outcome.clauses import Ruling, rulings_in
from rrl_cli.law.outcome.cues import words
from rrl_cli.law.outcome.limbs import lead_in_of, reports_others_words
from rrl_cli.law.outcome.orders import leads_into_an_order, order_at, with_whole_limbs
from rrl_cli.law.outcome.weighing import Closing, Finding, weighed
from rrl_cli.law.sentences import AnySentence

OPENING = 25  # sentences in which an opinion may announce its result
GAP = 8  # sentences that may part two rulings of one closing
TAIL = 40  # sentences that are the end of an opinion, or its last quarter if that is more


def findings_in(opinion: Sequence[AnySentence], places: Iterable[int]) -> list[Finding]:
    """The rulings in the sentences at `places`, except those that are quoted or are part of another court's order."""
    findings: list[Finding] = []
    for at in places:
        if opinion[at].voice != "quotation" and (rulings := rulings_in(opinion[at].text)):
            lead_in = lead_in_of(opinion, at)
            if lead_in is None or not reports_others_words(opinion[lead_in]):
                findings += [Finding(at, ruling) for ruling in rulings]
    return findings


def closing_of(opinion: Sequence[AnySentence]) -> Closing | None:
    tail = max(0, len(opinion) - max(TAIL, len(opinion) // 4))
    closing = weighed(_last_findings(opinion, tail))
    lead_in = next((at for at in reversed(range(tail, len(opinion))) if leads_into_an_order(opinion[at])), None)
    order = None if lead_in is None else order_at(opinion, lead_in)
    if not closing or (order and _prevails(order, closing)):
        return order
    return with_whole_limbs(opinion, _with_announcement(opinion, closing) or closing)


def _prevails(order: Closing, closing: Closing) -> bool:
    """Whether a formal order overrides the closing rulings.

    It does, unless it leaves the merits to a ruling beside it, or a firm ruling comes later.
    """
    if not order.findings or not closing.on_the_merits:
        return bool(order.findings)
    if closing.places[0] > order.places[-1] + GAP:
        return closing.proposed
    return order.on_the_merits or closing.places[-1] < order.places[0] - GAP


def _last_findings(opinion: Sequence[AnySentence], tail: int) -> list[Finding]:
    """The opinion's last group of rulings, found by reading backwards until there is a gap.

    Where there are several appeals, each may be decided in a place of its own.
    """
    findings: list[Finding] = []
    stop = -1
    for at in reversed(range(len(opinion))):
        if at < stop:
            break
        early = stop < 0 and at < tail
        found = _before_the_tail(opinion, at, bool(findings)) if early else findings_in(opinion, [at])
        if found and findings and at < findings[0].at - GAP:
            found = [f for f in found if _adds_to(f.ruling, stop >= 0)]
        elif found and not findings and at < len(opinion) - TAIL:
            found = found if any(_outright(f.ruling, opinion[at]) or f.ruling.on_the_merits for f in found) else []
        findings[:0] = found
        if merits := [finding.ruling for finding in found if finding.ruling.on_the_merits]:
            several = any(ruling.one_of_several for ruling in merits)
            stop = max(0, min(at - GAP, tail if several else at, stop if stop >= 0 else at))
    return findings


def _adds_to(ruling: Ruling, merits_known: bool) -> bool:
    """Whether a ruling that stands apart from the closing ones still belongs with them."""
    if merits_known:
        return ruling.matter == "appeal" and ruling.one_of_several
    return (ruling.on_the_merits and ruling.mood != "past") or ruling.matter == "verdict"


def _before_the_tail(opinion: Sequence[AnySentence], at: int, ruled: bool) -> list[Finding]:
    """The rulings of a sentence before the opinion's end, where most only tell the case's history.

    So one counts only if it is outright. If a later one has been found (`ruled`), it must also be on the merits.
    """
    text, late = opinion[at].text, not ruled and 2 * at > len(opinion)
    if not (late or "we " in text or "We " in text or "I " in text or "ppeal" in text):
        return []
    found = findings_in(opinion, [at])
    sure = (f.ruling for f in found if f.ruling.mood != "past" or at < OPENING)
    return found if any((r.on_the_merits or late) and _outright(r, opinion[at]) for r in sure) else []


def _outright(ruling: Ruling, sentence: AnySentence) -> bool:
    """Whether a judge gives it as "I" or "we", as what should become of the appeal, or as a conclusion."""
    if ruling.speaker or (ruling.matter == "appeal" and ruling.mood == "proposed"):
        return True
    return bool(words("concludes").search(f"{sentence.section} {sentence.text[:80]}".lower()))


def _with_announcement(opinion: Sequence[AnySentence], closing: Closing) -> Closing | None:
    """Combines the closing result with one that the opinion announces at its start.

    An opinion that opens with "we affirm in part and reverse in part" may close with only one of the two.
    """
    if closing.result == "mixed" or closing.places[0] < OPENING or closing.proposed:
        return closing
    opening = findings_in(opinion, (at for at in range(OPENING) if "we " in opinion[at].text.lower()))
    announced = weighed([f for f in opening if f.ruling.of_the_bench and f.ruling.on_the_merits])
    if not announced or announced.result == closing.result:
        return closing
    if not closing.on_the_merits:
        return announced
    return weighed(announced.findings + closing.findings)
