"""Whether an opinion whose byline does not say so is the majority's, a concurrence or a dissent."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rrl_cli.core.records import SEPARATE
from rrl_cli.law.speakers.bylines import Opinion
from rrl_cli.readers.layout.judges import cue, named_in, surname, wordings
from rrl_cli.readers.layout.opinions import kind_of

SHORT = 700  # characters, of a speech that only agrees
LONGEST_ORDER = 40  # sentences
MOST_OPINIONS = 40  # no bench writes more, so such a file holds several judgments
COVER = 6000  # characters
REPLY = 900  # characters
EDGE = 2500  # characters at each end of a speech, where a judge says where they stand
NUMBER = re.compile(r"(?:^|by )\[ ?(\d+) ?\] ")
ROSTER = re.compile(
    r"(?:^|[:;(\]] ?|\b(?:Per|By) )([A-Z][^:;()\[\]]{3,150}?)\.?,? \(?"
    r"((?:dissenting|concurring|majority|minority|unanimous)\b)"
)


@dataclass
class Speech:
    """An opinion, which is the sentences in `span` of the judgment's `texts`."""

    opinion: Opinion
    span: range
    texts: Sequence[str]
    quoted: set[int]

    @cached_property
    def sentences(self) -> list[str]:
        """The opinion's sentences, without quotations."""
        return [self.texts[index] for index in self.span if index not in self.quoted]

    @property
    def number(self) -> str:
        """The number of the opinion's first numbered paragraph, or ""."""
        return next((found[1] for text in self.sentences[:200] if (found := NUMBER.search(text[:200]))), "")

    @property
    def head(self) -> str:
        return " ".join(self.sentences[:12])[:EDGE]

    @property
    def edges(self) -> str:
        return " ".join(self.sentences if len(self.sentences) < 40 else self.sentences[:15] + self.sentences[-25:])


def settle(speeches: Sequence[Speech], front: Sequence[str]) -> None:
    """Gives a kind to each opinion for which the cover, the judge's own words or the count of the bench shows one."""
    _doubt_rival_judgments(speeches)
    if len(speeches) > MOST_OPINIONS or all(speech.opinion.kind for speech in speeches):
        return
    if len(speeches) == 2 and _is_order(speeches[0]) and speeches[0].head.startswith("JUDGMENT OF THE COURT"):
        speeches[1].opinion.kind = speeches[1].opinion.kind or "majority"  # the only reasons for the court's order
    cover = " ".join(front)
    if len(speeches) > 1:
        _from_cover(speeches, front)
    for speech in speeches:
        speech.opinion.kind = speech.opinion.kind or _from_own_words(speech, alone=len(speeches) == 1)
    # An opinion that nobody signed leaves the bench uncounted. The court's order does not.
    if all(speech.opinion.authors or _is_order(speech) for speech in speeches):
        _from_count([speech for speech in speeches if speech.opinion.authors])
    announced = [speech.opinion for speech in speeches if speech.opinion.form == "announcement"]
    if any(opinion.kind == "majority" for opinion in announced) and "Held" in cover:
        for opinion in announced:  # the headnote names each judge who dissents
            names = "|".join(map(re.escape, opinion.bench))
            if not opinion.kind and not re.search(rf"(?i)(?:{names})[^:;(]{{0,150}}\(?dissent", cover):
                opinion.kind = "concurrence"
    _from_replies(speeches)


def _from_replies(speeches: Sequence[Speech]) -> None:
    """Sets the kinds that the later opinions' answers to the first one show. Most of the bench may be behind one."""
    first, *later = speeches
    bench = {name for speech in speeches for name in speech.opinion.bench}
    for speech in later:
        if len(speech.opinion.bench) < 2 or 2 * len(speech.opinion.bench) <= len(bench):
            speech.opinion.kind = speech.opinion.kind or _from_reply(speech)
    others = [speech for speech in later if speech.opinion.kind in SEPARATE]
    if not first.opinion.kind and first.opinion.authors and len(others) == len(later):
        first.opinion.kind = "majority" if any(cue("leads").search(speech.head) for speech in others) else ""


def _from_reply(speech: Speech) -> str:
    """The kind of a later opinion that opens by answering the one that leads, or that ends by dissenting from it."""
    head = speech.head[:REPLY]
    if not (cue("separately").search(head) or cue("lead_judgments").search(head)):
        return ""
    if cue("dissents").search(speech.edges):
        return "dissent"
    differs, agrees = cue("differs").search(head), cue("agrees").search(head) or cue("endorses").search(head)
    if differs and not (agrees and agrees.start() < differs.start()):
        return "dissent"
    return (
        "concurrence"
        if agrees
        and (cue("leads").search(head) or cue("lead_judgments").search(head))
        and (not differs or cue("concurs").search(head))
        else ""
    )


def _is_order(speech: Speech) -> bool:
    return speech.opinion.kind == "majority" and not speech.opinion.authors and len(speech.span) < LONGEST_ORDER


def _doubt_rival_judgments(speeches: Sequence[Speech]) -> None:
    """Takes back `majority` from an opinion that half of the bench or fewer have joined.

    Older reports call each group's opinion a "judgment", whether or not it is the majority's.
    """
    bench = {name for speech in speeches for name in speech.opinion.bench}
    groups = [s.opinion for s in speeches if s.opinion.kind == "majority" and s.opinion.form == "announcement"]
    others = any(not speech.opinion.kind and speech.opinion.form != "announcement" for speech in speeches)
    for opinion in groups:
        if (len(groups) > 1 or others) and opinion.joined and len(opinion.bench) * 2 <= len(bench):
            opinion.kind = ""


def _from_cover(speeches: Sequence[Speech], front: Sequence[str]) -> None:
    """Sets the opinions' kinds from the cover's table of paragraphs, or lines such as "Held (Oke J. dissenting)"."""
    listed = {}
    if "(para" in (cover := " ".join(front)[:COVER]):
        listed = {
            entry["number"]: kind_of(entry["kind"]) or ("majority" if "Judgment" in entry["kind"] else "")
            for pattern in wordings("contents")
            for entry in pattern.finditer(cover)
        }
    stances: dict[str, set[str]] = {}
    lines = (
        line for line in front if "issenting" in line or "oncurring" in line or "ority)" in line or "mous)" in line
    )
    for entry in ROSTER.finditer(
        ": ".join(line if len(line) < 1200 else f"{line[:600]}: {line[-600:]}" for line in lines)
    ):
        names = named_in(entry[1])
        # "(Oke and Rao JJ. concurring)" names those who join another's opinion.
        if entry[2] != "concurring" or entry[0].endswith("(concurring"):
            for name in names:
                stances.setdefault(surname(name), set()).add(kind_of(entry[2]) or "majority")
    for speech in speeches:
        opinion = speech.opinion
        told = stances.get(surname(opinion.authors[0]), set()) if opinion.authors else set()
        opinion.kind = opinion.kind or listed.get(speech.number, "") or (next(iter(told)) if len(told) == 1 else "")


def _from_own_words(speech: Speech, alone: bool) -> str:
    if not speech.opinion.authors:
        return ""
    if cue("joint").search(speech.head[:600]):
        return "majority"
    if cue("lead_judgments").search(speech.head[:REPLY]) and (kind := _from_reply(speech)):
        return kind
    edges = speech.edges
    if ("dissent" in edges or "minority" in edges) and cue("dissents").search(edges) and not alone:
        return "dissent"
    if not alone and cue("concurs").search(speech.head[:400]) and not cue("reservations").search(speech.head[:400]):
        return "concurrence"
    joined = alone and any(
        cue("joiners").match(text) for text in speech.sentences[-12:] if "oncur" in text or "ONCUR" in text
    )
    return "majority" if joined else ""


def _from_count(speeches: Sequence[Speech]) -> None:
    """Sets the kinds of separate speeches, by who agrees with whom and by how each judge would decide."""
    bench = {name for speech in speeches for name in speech.opinion.bench}
    if len(bench) < 2:
        return
    follows = {index: leader for index in range(len(speeches)) if (leader := _leader(speeches, index)) is not None}
    if not any(speech.opinion.kind == "majority" for speech in speeches):
        _find_majority(speeches, follows, len(bench))
    votes = [_vote(speech) for speech in speeches]
    votes = [vote or (votes[follows[index]] if index in follows else "") for index, vote in enumerate(votes)]
    majority = next((index for index, speech in enumerate(speeches) if speech.opinion.kind == "majority"), None)
    sides = Counter(
        vote for vote, _ in {(v, name) for v, s in zip(votes, speeches, strict=True) for name in s.opinion.bench}
    )
    winner = next((vote for vote, count in sides.items() if vote and count * 2 > len(bench)), "")
    for index, (speech, vote) in enumerate(zip(speeches, votes, strict=True)):
        if speech.opinion.kind:
            continue
        followed = speeches[follows[index]].opinion.kind if index in follows else ""
        if majority is not None and speech.opinion.authors == speeches[majority].opinion.authors:
            speech.opinion.kind = "majority"  # the presiding judge speaks again, to give the order
        elif winner and vote and vote != winner:
            speech.opinion.kind = "dissent"
        elif majority is not None and (followed == "majority" or (winner and vote)):
            speech.opinion.kind = "concurrence"


def _find_majority(speeches: Sequence[Speech], follows: dict[int, int], bench: int) -> None:
    unmarked = [index for index, speech in enumerate(speeches) if speech.opinion.kind not in SEPARATE]
    for index in unmarked:
        behind = [speeches[index], *(speeches[other] for other, leader in follows.items() if leader == index)]
        support = {name for speech in behind for name in speech.opinion.bench}
        if index not in follows and (len(support) * 2 > bench or unmarked == [0]):
            speeches[index].opinion.kind = "majority"
            return


def _leader(speeches: Sequence[Speech], index: int) -> int | None:
    """The index of the speech with which this one agrees without reservation, or None."""
    speech = speeches[index]
    if speech.opinion.kind in ("majority", "dissent"):
        return None
    short = sum(map(len, speech.sentences[:20])) < SHORT
    text = speech.head if short else " ".join(speech.sentences[:4])
    if adopting := [line for line in speech.sentences[:5] if cue("adopts").search(line) and _vote_in(line)]:
        text = adopting[0]
    elif not cue("agrees").search(text) or cue("reservations").search(text) or not (short or _vote_in(text)):
        return None
    named = [surname(name) for name in named_in(text)]
    others = {surname(s.opinion.authors[0]): at for at, s in reversed(list(enumerate(speeches))) if at != index}
    leader = next((others[name] for name in named if name in others), None)
    if leader is None and short and index > 0 and not any(s.opinion.kind == "dissent" for s in speeches[:index]):
        return 0
    return leader


def _vote(speech: Speech) -> str:
    return _vote_in(speech.edges)


def _vote_in(text: str) -> str:
    """The judge's vote, "allow" or "dismiss", or "" if the text has both or neither."""
    if "cross" in text and re.search(r"cross.appeal", text):
        return ""
    sides = {vote[1] for pattern in wordings("votes") for vote in pattern.finditer(text)}
    return sides.pop() if len(sides) == 1 else ""
