"""Who won: the result of a judgment, and the sentences in which the court gives it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rrl_cli.core.records import SEPARATE
from rrl_cli.law.linear import Weights, learnt
from rrl_cli.law.outcome.bench import DISPUTED, Vote, deciding, undisputed
from rrl_cli.law.outcome.forms import in_fixed_form
from rrl_cli.law.outcome.model import Ruled, learnt_closing
from rrl_cli.law.outcome.orders import order_on_the_cover, with_whole_limbs
from rrl_cli.law.sentences import AnySentence


class CaseOutcome(NamedTuple):
    """`outcome` is allowed, dismissed, mixed, other or unknown. `sentences` holds the `index` of those that say so."""

    outcome: str = "unknown"
    sentences: tuple[int, ...] = ()


def outcome_of(sentences: Sequence[AnySentence], models: Mapping[str, Weights] | None = None) -> CaseOutcome:
    """The result for the party who brought the case to this court. It uses the words, and not the labels.

    Rules read a fixed form, a ruling on an appeal and a verdict. The shipped `models`, or these, read anything else.
    """
    ruled = by_rule(sentences)
    if ruled.settled:
        return CaseOutcome(ruled.outcome, tuple(sorted(ruled.sentences)))
    opinion = undisputed(sentences)
    if closing := learnt_closing(opinion, ruled, models or learnt("outcome")):
        return CaseOutcome(closing.result, tuple(opinion[at].index for at in with_whole_limbs(opinion, closing).places))
    return CaseOutcome()


def by_rule(sentences: Sequence[AnySentence]) -> Ruled:
    court = [s for s in sentences if s.opinion not in SEPARATE and s.voice != "editorial"]
    if fixed := in_fixed_form(court):
        return Ruled(fixed[0], frozenset(limb.index for limb in fixed[1]), settled=True)
    order, vote = order_on_the_cover(court), deciding(sentences)
    if order and not (vote and (vote.closing.result == order.result or (vote.opinion and not order.findings))):
        vote = Vote(court, order)
    if not vote:
        return Ruled()
    saying = frozenset(vote.opinion[at].index for at in vote.closing.places)
    return Ruled(vote.closing.result, saying, vote is DISPUTED or vote.closing.settled)
