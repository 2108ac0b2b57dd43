"""Who won: the result of a judgment, and the sentences in which the court gives it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rrl_cli.law.outcome.bench import deciding
from rrl_cli.law.outcome.limbs import in_fixed_form
from rrl_cli.law.passage import Passage


class Outcome(NamedTuple):
    """`outcome` is allowed, dismissed, mixed, other or unknown. `sentences` holds the `index` of those that say so."""

    outcome: str = "unknown"
    sentences: tuple[int, ...] = ()


def outcome_of(sentences: Sequence[Passage], labels: Sequence[str] | None = None) -> Outcome:
    court = [s for s in sentences if s.opinion not in ("dissent", "concurrence") and s.voice != "editorial"]
    if fixed := in_fixed_form(court):
        return Outcome(fixed[0], tuple(limb.index for limb in fixed[1]))
    if vote := deciding(sentences):
        return Outcome(vote.closing.result, tuple(sorted({vote.opinion[f.at].index for f in vote.closing.findings})))
    return Outcome()
