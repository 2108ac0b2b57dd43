"""Which opinion carries the court."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from rrl_cli.law.outcome.closing import closing_of, findings_in
from rrl_cli.law.outcome.cues import listed, words
from rrl_cli.law.outcome.weighing import Closing, weighed
from rrl_cli.law.outcome.wording import plain
from rrl_cli.law.passage import Passage


class Vote(NamedTuple):
    opinion: Sequence[Passage]
    closing: Closing


def deciding(sentences: Sequence[Passage]) -> Vote | None:
    """The opinion whose result is the court's, with its closing."""
    own = [sentence for sentence in sentences if sentence.voice != "editorial"]
    if majority := [sentence for sentence in own if sentence.opinion == "majority"]:
        return _vote(majority)
    opinions = [list(group) for _, group in groupby(own, key=lambda sentence: (sentence.author, sentence.opinion))]
    votes = [vote for opinion in opinions if opinion[0].opinion != "dissent" and (vote := _vote(opinion))]
    if ordered := [vote for vote in votes if _reports_the_majority(vote)]:
        return ordered[-1]
    votes = [vote for vote in votes if any(f.ruling.on_the_merits for f in vote.closing.findings)] or votes
    unmarked = [vote for vote in votes if not vote.opinion[0].opinion]
    if len({vote.closing.result for vote in votes}) > 1:
        result = _reported(sentences) or _counted(votes, opinions)
        votes, unmarked = ([vote for vote in some if vote.closing.result == result] for some in (votes, unmarked))
    return max(unmarked, key=lambda vote: len(vote.opinion), default=None)


def _vote(opinion: Sequence[Passage]) -> Vote | None:
    """The opinion's closing, unless it may be that of a dissent whose start is not marked."""
    opinion = _up_to_its_order(opinion)
    if not (closing := closing_of(opinion)):
        return None
    vote = Vote(opinion, closing)
    if _reports_the_majority(vote):
        return Vote(opinion, weighed([f for f in closing.findings if f.at == closing.findings[-1].at]) or closing)
    proposed = bool(closing.findings) and all(finding.ruling.mood == "proposed" for finding in closing.findings)
    alone = proposed or any(finding.ruling.speaker == "i" for finding in closing.findings)
    if not alone or (opinion[0].opinion and opinion[0].author):
        return vote
    if any(_dissents(sentence) for sentence in opinion):
        first = next(at for at, sentence in enumerate(opinion) if _dissents(sentence))
        firm = [f for f in findings_in(opinion, range(first)) if f.ruling.of_the_bench]
        earlier = closing_of(opinion[: firm[-1].at + 1]) if firm else None
        return Vote(opinion, earlier) if earlier else None
    if proposed and not opinion[0].author:
        said = (f.ruling for f in findings_in(opinion, range(len(opinion))) if f.ruling.on_the_merits)
        results = {
            r.result for r in said if r.mood != "past" and (r.speaker or r.mood == "proposed") and not r.one_of_several
        }
        if {"allowed", "dismissed"} <= results:
            return None
    return vote


def _up_to_its_order(opinion: Sequence[Passage]) -> Sequence[Passage]:
    """Without the notes and the opinions that come after "It is so ordered"."""
    ends = tuple(listed("ends"))
    end = next((at for at, s in enumerate(opinion) if s.text.endswith(ends) and s.voice != "quotation"), len(opinion))
    return opinion[: end + 1]


def _dissents(sentence: Passage) -> bool:
    text = sentence.text
    cued = "dissent" in text or "majority" in text or "minority" in text or "would have" in text
    return cued and sentence.voice != "quotation" and bool(words("dissents").search(plain(text)))


def _reports_the_majority(vote: Vote) -> bool:
    """As in "In accordance with the opinion of the majority, the appeal is dismissed"."""
    if not vote.closing.findings:
        return False
    at, ruling = vote.closing.findings[-1]
    text = vote.opinion[at].text
    return ruling.mood == "firm" and "ajority" in text and bool(words("by_majority").search(plain(text)))


def _reported(sentences: Sequence[Passage]) -> str:
    """The result that the reporter gives, if there is one and only one."""
    notes = [sentence for sentence in sentences if sentence.voice == "editorial"]
    findings = findings_in(notes, (at for at, note in enumerate(notes) if note.text.startswith("Appeal")))
    reported = weighed(findings)
    return reported.result if reported else ""


def _counted(votes: list[Vote], opinions: list[list[Passage]]) -> str:
    """The result for which more than half of the judges who sign an opinion vote."""
    sitting = sum(_judges(author) for author in {opinion[0].author for opinion in opinions})
    tally: Counter[str] = Counter()
    for author, result in {(vote.opinion[0].author, vote.closing.result) for vote in votes}:
        tally[result] += _judges(author)
    return next((result for result, judges in tally.items() if 2 * judges > sitting), "")


def _judges(author: str) -> int:
    return author.count(";") + 1 if author else 0
