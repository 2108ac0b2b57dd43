"""Finding the opinion whose result is the court's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from rrl_cli.core.records import SEPARATE
from rrl_cli.law.outcome.closing import closing_of, findings_in
from rrl_cli.law.outcome.cues import listed, words
from rrl_cli.law.outcome.weighing import Closing, weighed
from rrl_cli.law.outcome.wording import plain
from rrl_cli.law.sentences import AnySentence


class Vote(NamedTuple):
    opinion: Sequence[AnySentence]
    closing: Closing


DISPUTED = Vote((), Closing("unknown", [], []))


def deciding(sentences: Sequence[AnySentence]) -> Vote | None:
    """The opinion that decides the case, with its result, or None if no opinion has a ruling.

    It is `DISPUTED` if no result prevails, or if it is only proposed and the reporter's line gives another.
    """
    vote = _prevailing_vote(sentences)
    if vote and (vote.closing.proposed or not vote.closing.on_the_merits):
        return vote if _reported(sentences) in ("", vote.closing.result) else DISPUTED
    return vote


def undisputed(sentences: Sequence[AnySentence]) -> Sequence[AnySentence]:
    """The judges' sentences, without separate opinions and what follows an unmarked "I dissent"."""
    own = [sentence for sentence in sentences if sentence.voice != "editorial" and sentence.opinion not in SEPARATE]
    return _up_to_its_order(list(takewhile(lambda sentence: not _dissents(sentence), own)))


def _prevailing_vote(sentences: Sequence[AnySentence]) -> Vote | None:
    """The majority's opinion, or else a speech with which most judges agree."""
    own = [sentence for sentence in sentences if sentence.voice != "editorial"]
    if majority := [sentence for sentence in own if sentence.opinion == "majority"]:
        return _vote(majority, marked=own[-1].opinion not in ("majority", ""))
    opinions = [list(group) for _, group in groupby(own, key=lambda sentence: (sentence.author, sentence.opinion))]
    marked = sum(bool(opinion[0].author) for opinion in opinions) > 1
    votes = [vote for opinion in opinions if opinion[0].opinion != "dissent" and (vote := _vote(opinion, marked))]
    if ordered := [vote for vote in votes if _for_the_majority(*vote) and not vote.opinion[0].opinion]:
        return ordered[-1]
    if not votes:
        return None
    votes = [vote for vote in votes if vote.closing.on_the_merits] or votes
    dissenters = sum(_judges(opinion[0].author) for opinion in opinions if opinion[0].opinion == "dissent")
    outvoted = marked and 2 * dissenters >= sum(_judges(opinion[0].author) for opinion in opinions)
    if len({vote.closing.result for vote in votes}) > 1 or (outvoted and all(v.closing.proposed for v in votes)):
        result = _reported(sentences) or _counted(votes, opinions)
        votes = [vote for vote in votes if vote.closing.result == result]
    speeches = (vote for vote in votes if vote.opinion and not vote.opinion[0].opinion)
    return max(speeches, key=lambda vote: len(vote.opinion), default=DISPUTED)


def _vote(opinion: Sequence[AnySentence], marked: bool) -> Vote | None:
    """An opinion with its result, or None.

    Unless the judgment's opinions are `marked`, the last ruling may be an unmarked dissenter's, so it is checked for
    that.
    """
    opinion = _up_to_its_order(opinion)
    closing = closing_of(opinion)
    if closing and _for_the_majority(opinion, closing):
        closing = weighed([finding for finding in closing.findings if finding.at == closing.findings[-1].at])
    elif closing and not marked and (closing.proposed or any(f.ruling.speaker == "i" for f in closing.findings)):
        if (dissent := next((at for at, sentence in enumerate(opinion) if _dissents(sentence)), None)) is not None:
            ruled = [finding.at for finding in findings_in(opinion, range(dissent)) if finding.ruling.of_the_bench]
            closing = closing_of(opinion[: ruled[-1] + 1]) if ruled else None
        elif closing.proposed and _contradicted(opinion, closing):
            return DISPUTED
    return Vote(opinion, closing) if closing else None


def _up_to_its_order(opinion: Sequence[AnySentence]) -> Sequence[AnySentence]:
    """The opinion up to "It is so ordered", without the notes and opinions that may follow."""
    ends = listed("ends")
    end = next((at for at, s in enumerate(opinion) if s.text.endswith(ends) and s.voice != "quotation"), len(opinion))
    return opinion[: end + 1]


def _dissents(sentence: AnySentence) -> bool:
    text = sentence.text
    cued = "dissent" in text or "ority" in text
    return cued and sentence.voice != "quotation" and bool(words("dissents").search(plain(text)))


def _contradicted(opinion: Sequence[AnySentence], closing: Closing) -> bool:
    """Whether an earlier sentence gives the whole appeal the opposite result."""
    opposite = {"allowed": "dismissed", "dismissed": "allowed"}.get(closing.result)
    earlier = enumerate(opinion[: closing.places[0]] if opposite else ())
    places = (at for at, s in earlier if "ould " in s.text or "appeal is " in s.text or "We " in s.text)
    rulings = (finding.ruling for finding in findings_in(opinion, places))
    return any(
        ruling.result == opposite and ruling.mood != "past" and not ruling.one_of_several
        for ruling in rulings
        if ruling.matter == "appeal" or (ruling.matter == "decision" and ruling.speaker)
    )


def _for_the_majority(opinion: Sequence[AnySentence], closing: Closing) -> bool:
    """Whether the last ruling says that it is the majority's.

    As in "In accordance with the opinion of the majority, the appeal is dismissed".
    """
    if not closing.findings or closing.findings[-1].ruling.mood != "firm":
        return False
    text = opinion[closing.findings[-1].at].text
    return "ajority" in text and bool(words("by_majority").search(plain(text)))


def _reported(sentences: Sequence[AnySentence]) -> str:
    """The result in the reporter's line, such as "Appeal dismissed, Orr J. dissenting"."""
    notes = [sentence for sentence in sentences if sentence.voice == "editorial" and sentence.text.startswith("Appeal")]
    reported = weighed(findings_in(notes, range(len(notes))))
    return reported.result if reported else ""


def _counted(votes: list[Vote], opinions: list[list[AnySentence]]) -> str:
    """The result for which more than half of the judges who sign an opinion vote."""
    sitting = sum(_judges(author) for author in {opinion[0].author for opinion in opinions})
    tally: Counter[str] = Counter()
    for author, result in {(vote.opinion[0].author, vote.closing.result) for vote in votes}:
        tally[result] += _judges(author)
    return next((result for result, judges in tally.items() if 2 * judges > sitting), "")


def _judges(author: str) -> int:
    return author.count(";") + 1 if author else 0
