"""The result that one opinion reaches, from the rulings with which it closes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rrl_cli.law.outcome.clauses import Ruling, rulings_in
from rrl_cli.law.passage import Passage

GAP = 8
SEARCH = 40


class Finding(NamedTuple):
    at: int
    ruling: Ruling


class Closing(NamedTuple):
    result: str
    findings: list[Finding]


def closing_of(speech: Sequence[Passage]) -> Closing | None:
    findings: list[Finding] = []
    stop = -1
    for at in reversed(range(len(speech))):
        if at < stop:
            break
        if speech[at].voice != "quotation" and (rulings := rulings_in(speech[at].text)):
            findings[:0] = [Finding(at, ruling) for ruling in rulings]
            strong = any(_strong(finding.ruling) for finding in findings)
            if any(map(_strong, rulings)) or not strong:
                stop = at - (GAP if strong else SEARCH)
    return weighed(findings)


def _strong(ruling: Ruling) -> bool:
    return ruling.matter in ("appeal", "decision") and ruling.result != "other" and ruling.mood != "past"


def weighed(findings: list[Finding]) -> Closing | None:
    def results(matter: str) -> set[str]:
        return {f.ruling.result for f in findings if f.ruling.matter == matter} - {"other"}

    if any(f.ruling.level == "between" for f in findings):
        findings = [f for f in findings if f.ruling.level != "first" or f.ruling.matter != "decision"]
    told = results("appeal") or results("decision")
    if told and "allowed" in results("cross-appeal"):
        told.add("allowed")
    if told:
        findings = [f for f in findings if f.ruling.matter not in ("request", "question")]
    told = told or results("request")
    if not findings:
        return None
    return Closing("mixed" if len(told) > 1 else next(iter(told), "other"), findings)
