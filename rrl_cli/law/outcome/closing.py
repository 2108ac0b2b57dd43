"""The result that one opinion reaches, from the rulings with which it closes and the one that it announces."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rrl_cli.law.outcome.clauses import Ruling, rulings_in
from rrl_cli.law.outcome.limbs import anothers, lead_in_of
from rrl_cli.law.outcome.orders import leads_into_an_order, order_at
from rrl_cli.law.outcome.weighing import Closing, Finding, weighed
from rrl_cli.law.passage import Passage

OPENING = 25  # sentences in which an opinion may announce its result
GAP = 8  # sentences that may part two rulings of one closing
TAIL = 40  # sentences that are the end of an opinion, or its last quarter if that is more


def findings_in(opinion: Sequence[Passage], places: Iterable[int]) -> list[Finding]:
    """The rulings of the sentences at `places`, but for those that are quoted or are limbs of another's order."""
    findings: list[Finding] = []
    for at in places:
        if opinion[at].voice != "quotation" and (rulings := rulings_in(opinion[at].text)):
            lead_in = lead_in_of(opinion, at)
            if lead_in is None or not anothers(opinion[lead_in]):
                findings += [Finding(at, ruling) for ruling in rulings]
    return findings


def closing_of(opinion: Sequence[Passage]) -> Closing | None:
    tail = max(0, len(opinion) - max(TAIL, len(opinion) // 4))
    closing = weighed(_last_findings(opinion, tail))
    lead_in = next((at for at in reversed(range(tail, len(opinion))) if leads_into_an_order(opinion[at])), None)
    if lead_in is not None:
        order = order_at(opinion, lead_in)
        merits = any(finding.ruling.on_the_merits for finding in order.findings)
        if merits or not closing or closing.places[0] >= lead_in:
            return order
    return closing and _with_announcement(opinion, closing)


def _last_findings(opinion: Sequence[Passage], tail: int) -> list[Finding]:
    """Reading backwards, up to a gap. Where there are several appeals, each may be decided in its own place."""
    findings: list[Finding] = []
    stop = -1
    for at in reversed(range(len(opinion))):
        if at < stop:
            break
        found = findings_in(opinion, [at])
        if stop < 0 and at < tail and not any(_sure(finding.ruling, at) for finding in found):
            continue
        if stop >= 0 and at < findings[0].at - GAP:
            found = [f for f in found if f.ruling.matter == "appeal" and f.ruling.one_of_several]
        findings[:0] = found
        if merits := [finding.ruling for finding in found if finding.ruling.on_the_merits]:
            several = any(ruling.one_of_several for ruling in merits)
            stop = max(0, min(at - GAP, tail if several else at, stop if stop >= 0 else at))
    return findings


def _sure(ruling: Ruling, at: int) -> bool:
    """Before the tail, only a judge's own "I", "we" or "should" tells a ruling from the story of the case."""
    said = ruling.speaker or (ruling.matter == "appeal" and ruling.mood == "proposed")
    return bool(said) and ruling.on_the_merits and (ruling.mood != "past" or at < OPENING)


def _with_announcement(opinion: Sequence[Passage], closing: Closing) -> Closing | None:
    """An opinion that opens with "we affirm in part and reverse in part" may close with only one of the two."""
    if closing.result == "mixed" or closing.places[0] < OPENING or closing.findings[-1].ruling.mood == "proposed":
        return closing
    opening = findings_in(opinion, (at for at in range(OPENING) if "we " in opinion[at].text.lower()))
    announced = weighed([f for f in opening if f.ruling.of_the_bench and f.ruling.on_the_merits])
    if not announced or announced.result == closing.result:
        return closing
    if not any(finding.ruling.on_the_merits for finding in closing.findings):
        return announced
    return weighed(announced.findings + closing.findings)
