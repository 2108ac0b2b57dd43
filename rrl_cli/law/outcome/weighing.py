"""Combining several rulings into one result."""

from __future__ import annotations

from typing import NamedTuple

from rrl_cli.law.outcome.clauses import LEVELS, Ruling


class Finding(NamedTuple):
    """A ruling, and the place in its opinion of the sentence that gives it."""

    at: int
    ruling: Ruling


class Closing(NamedTuple):
    """An opinion's result, the rulings that it rests on, and the places of the sentences that say so."""

    result: str
    findings: list[Finding]
    places: list[int]

    @property
    def on_the_merits(self) -> bool:
        return any(finding.ruling.on_the_merits for finding in self.findings)

    @property
    def settled(self) -> bool:
        """Whether it rests on what the rules read better than the model does: the fate of an appeal, or a verdict."""
        return self.on_the_merits or any(finding.ruling.matter == "verdict" for finding in self.findings)

    @property
    def proposed(self) -> bool:
        """Whether it says only what its author would do."""
        return bool(self.findings) and all(finding.ruling.mood == "proposed" for finding in self.findings)


def weighed(findings: list[Finding]) -> Closing | None:
    """Combines rulings into one result, or None. Those on the appeal count first, then on the decision, then others.

    To reverse the court of appeal and affirm the trial court is to allow the appeal. A cross-appeal counts only if
    it succeeds. A verdict outranks the requests on the way to it.
    """
    named = {finding.ruling.level for finding in findings if finding.ruling.matter == "decision"}
    nearest = next((level for level in LEVELS if level in named), "")
    findings = [f for f in findings if f.ruling.matter != "decision" or f.ruling.level in (nearest, "")]
    if nearest == "between":
        findings = [finding for finding in findings if finding.ruling.matter != "remand"]
    if any(finding.ruling.mood != "past" and finding.ruling.on_the_merits for finding in findings):
        findings = [f for f in findings if f.ruling.mood != "past" or f.ruling.matter == "appeal"]

    def results(matter: str) -> set[str]:
        return {finding.ruling.result for finding in findings if finding.ruling.matter == matter}

    if told := results("appeal") - {"other"} or results("decision"):
        if (results("cross-appeal") | results("remand")) & {"allowed", "mixed"} or "allowed" in results("decision"):
            told.add("allowed")
        if not results("appeal"):
            told |= results("request") & {"mixed"}
        findings = [finding for finding in findings if finding.ruling.matter not in ("request", "leave", "verdict")]
    elif told := results("verdict"):
        findings = [finding for finding in findings if finding.ruling.matter == "verdict"]
    else:
        told = results("appeal") or results("remand") or results("request") - {"other"}
        told = told or results("request") or results("question") or results("leave")
    if not told:
        return None
    return Closing("mixed" if len(told) > 1 else told.pop(), findings, sorted({finding.at for finding in findings}))
