"""The result that one opinion reaches, from the rulings with which it closes and the one that it announces."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rrl_cli.law.outcome.clauses import Ruling, rulings_in
from rrl_cli.law.passage import Passage

OPENING = 25  # sentences in which an opinion may announce its result
GAP = 8  # sentences that may part two rulings of one closing
TAIL = 40  # sentences that are the end of an opinion, or its last quarter if that is more


class Finding(NamedTuple):
    """A ruling, and the place in its opinion of the sentence that gives it."""

    at: int
    ruling: Ruling


class Closing(NamedTuple):
    result: str
    findings: list[Finding]

    @property
    def proposed(self) -> bool:
        """Whether it says only what its author would do."""
        return all(finding.ruling.mood == "proposed" for finding in self.findings)


def findings_in(opinion: Sequence[Passage], places: Iterable[int]) -> list[Finding]:
    own = (at for at in places if opinion[at].voice != "quotation")
    return [Finding(at, ruling) for at in own for ruling in rulings_in(opinion[at].text)]


def on_the_merits(ruling: Ruling) -> bool:
    """Whether it gives a result to the appeal or to the decision under appeal."""
    return ruling.matter in ("appeal", "decision") and ruling.result != "other"


def closing_of(opinion: Sequence[Passage]) -> Closing | None:
    closing = weighed(_last_findings(opinion))
    if not closing or closing.proposed or closing.result == "mixed" or closing.findings[0].at < OPENING:
        return closing
    opening = findings_in(opinion, (at for at in range(OPENING) if "we " in opinion[at].text.lower()))
    announced = weighed([f for f in opening if f.ruling[2:4] == ("we", "firm") and on_the_merits(f.ruling)])
    if not announced or announced.result == closing.result:
        return closing
    if not any(on_the_merits(finding.ruling) for finding in closing.findings):
        return announced
    return weighed(announced.findings + closing.findings)


def _last_findings(opinion: Sequence[Passage]) -> list[Finding]:
    """Reading backwards. Before the tail, only a judge's "I" or "we" tells a ruling from the story of the case."""
    tail = len(opinion) - max(TAIL, len(opinion) // 4)
    findings: list[Finding] = []
    stop = 0
    for at in reversed(range(len(opinion))):
        if at < stop:
            break
        found = findings_in(opinion, [at])
        if at < tail and not stop:
            found = found if any(_sure(finding.ruling, at) for finding in found) else []
        elif stop and at < findings[0].at - GAP:
            found = [f for f in found if f.ruling.matter == "appeal" and f.ruling.one_of_several]
        findings[:0] = found
        if merits := [finding.ruling for finding in found if on_the_merits(finding.ruling)]:
            several = any(ruling.one_of_several for ruling in merits)
            stop = max(1, min(at - GAP, tail if several else at, stop or at))
    return findings


def _sure(ruling: Ruling, at: int) -> bool:
    said = ruling.speaker or (ruling.matter == "appeal" and ruling.mood == "proposed")
    return bool(said) and on_the_merits(ruling) and (ruling.mood != "past" or at < OPENING)


def weighed(findings: list[Finding]) -> Closing | None:
    """What becomes of the appeal comes first, then of the decision under appeal, and last of any other request."""
    if any(finding.ruling.level == "between" for finding in findings):
        findings = [f for f in findings if f.ruling.level != "first" or f.ruling.matter != "decision"]
    if any(finding.ruling.mood != "past" and on_the_merits(finding.ruling) for finding in findings):
        findings = [f for f in findings if f.ruling.mood != "past" or f.ruling.matter == "appeal"]

    def results(matter: str) -> set[str]:
        return {finding.ruling.result for finding in findings if finding.ruling.matter == matter}

    if told := results("appeal") - {"other"} or results("decision"):
        if (results("cross-appeal") | results("remand")) & {"allowed", "mixed"} or "allowed" in results("decision"):
            told.add("allowed")
        findings = [finding for finding in findings if finding.ruling.matter != "request"]
    else:
        told = results("appeal") or results("remand") or results("request") - {"other"}
        told = told or results("request") or results("question")
    return Closing("mixed" if len(told) > 1 else told.pop(), findings) if told else None
