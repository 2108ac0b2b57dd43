"""A formal order, which is read by its own limbs alone and kept whole."""

from __future__ import annotations

from collections.abc import Sequence

from rrl_cli.law.outcome.clauses import rulings_in
from rrl_cli.law.outcome.cues import words
from rrl_cli.law.outcome.limbs import LEADS_IN, MARKER, lead_in_of, limbs_after
from rrl_cli.law.outcome.weighing import Closing, Finding, weighed
from rrl_cli.law.outcome.wording import plain
from rrl_cli.law.sentences import AnySentence

HEAD = 120  # sentences of the cover among which an order may stand
LONGEST_LIST = 12  # sentences; a longer list that is no formal order sums up the reasons


def order_at(opinion: Sequence[AnySentence], lead_in: int) -> Closing:
    """The result of the formal order that starts at `lead_in`. It is `other` if no limb is a known ruling."""
    places = [lead_in, *limbs_after(opinion, lead_in)]
    findings: list[Finding] = []
    substituted = False
    for at in places:
        text = opinion[at].text
        if not substituted:
            limb = text[marker.end() :] if (marker := MARKER.match(text)) else text
            findings += [Finding(at, ruling) for ruling in rulings_in(limb) or rulings_in(f"We {limb}")]
        replaces = text.endswith(LEADS_IN) and bool(words("replaces").search(text.lower()))
        substituted = replaces or (substituted and not text.rstrip(".").endswith(("’", "”", '"')))
    closing = weighed(findings)
    return Closing(closing.result if closing else "other", closing.findings if closing else [], places)


def leads_into_an_order(sentence: AnySentence) -> bool:
    text = sentence.text
    cued = ":" in text and ("order" in text.lower() or "judg" in text.lower())
    return cued and sentence.voice != "quotation" and bool(words("opens").search(plain(text)))


def with_whole_limbs(opinion: Sequence[AnySentence], closing: Closing) -> Closing:
    """Extends the closing's sentences to the whole of each list that they are in, and to consequences after."""
    places = set(closing.places)
    for at in closing.places:
        lead_in = at if opinion[at].text.endswith(LEADS_IN) else lead_in_of(opinion, at)
        if lead_in is None or opinion[lead_in].text.count(" ") < 4:  # a byline or a heading leads into no list
            continue
        if len(limbs := limbs_after(opinion, lead_in)) <= LONGEST_LIST:
            places.update([lead_in, *limbs])
    last = closing.places[-1]
    for at in range(last + 1, min(last + 3, len(opinion))):
        own = opinion[at].voice != "quotation" and opinion[at].paragraph <= opinion[last].paragraph + 1
        if own and words("consequences").search(plain(opinion[at].text)):
            places.add(at)
    return closing._replace(places=sorted(places))


def order_on_the_cover(court: Sequence[AnySentence]) -> Closing | None:
    """The order that some courts set out before their reasons."""
    for at, sentence in enumerate(court[:HEAD]):
        if sentence.text[:5].isupper() and words("heads").match(sentence.text.lower()):
            order = order_at(court, at)
            after = court[order.places[-1] : order.places[-1] + 3]
            formal = order.findings or leads_into_an_order(sentence)
            if formal and any(words("follows").match(sentence.text.lower()) for sentence in after):
                return order
    return None
