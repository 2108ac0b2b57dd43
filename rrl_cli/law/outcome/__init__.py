"""Who won: the result of a judgment, and the sentences in which the court gives it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rrl_cli.core.records import SEPARATE
from rrl_cli.law.outcome.bench import deciding
from rrl_cli.law.outcome.forms import in_fixed_form
from rrl_cli.law.outcome.orders import order_on_the_cover
from rrl_cli.law.outcome.unvoiced import voiced
from rrl_cli.law.passage import Passage


class Outcome(NamedTuple):
    """`outcome` is allowed, dismissed, mixed, other or unknown. `sentences` holds the `index` of those that say so."""

    outcome: str = "unknown"
    sentences: tuple[int, ...] = ()


def outcome_of(sentences: Sequence[Passage]) -> Outcome:
    """The result for the party who brought the case to this court. It uses the words, and not the labels."""
    if sentences and not any(sentence.voice for sentence in sentences):
        outcome, places = _outcome_of(voiced(sentences))
        return Outcome(outcome, tuple(sentences[at].index for at in places))
    return _outcome_of(sentences)


def _outcome_of(sentences: Sequence[Passage]) -> Outcome:
    court = [s for s in sentences if s.opinion not in SEPARATE and s.voice != "editorial"]
    if fixed := in_fixed_form(court):
        return Outcome(fixed[0], tuple(limb.index for limb in fixed[1]))
    order, vote = order_on_the_cover(court), deciding(sentences)
    if order and not (vote and (vote.closing.result == order.result or not order.findings)):
        return Outcome(order.result, tuple(court[at].index for at in order.places))
    if vote:
        return Outcome(vote.closing.result, tuple(vote.opinion[at].index for at in vote.closing.places))
    return Outcome()
