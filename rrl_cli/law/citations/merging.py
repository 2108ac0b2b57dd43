"""A document's authorities, each once, however many ways it is cited."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rrl_cli.law.citations import located
from rrl_cli.law.citations.names import ANCHOR, name_key
from rrl_cli.law.citations.parallels import CitingPlace, kind_of, references, series_of
from rrl_cli.law.citations.series import is_neutral
from rrl_cli.law.citations.short_names import ShortNames

SAME = re.compile(r"(?i)(?:see )?(?:ibid|id)\b|at (?:\[\d|para|\d)")
VERSUS = re.compile(r" (?:v|[Vv]s|versus|-[vV]s?)\b")  # a "V." may be an initial
MARK_REACH = 3  # characters from a name to its footnote's mark


class Mention(NamedTuple):
    """Where an authority is cited: the number of the text, and offsets into it."""

    text: int
    start: int
    end: int


@dataclass(slots=True)
class Authority:
    """A case, a law or an article. A case that is only named has no `citations`; a neutral one comes first.

    `namesakes` are bare uses of its short name, which may mean the party and not the case.
    """

    name: str = ""
    citations: list[str] = field(default_factory=list)
    year: str = ""
    mentions: list[Mention] = field(default_factory=list)
    namesakes: list[Mention] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return kind_of(self.citations[0]) if self.citations else "case"


def authorities_in(
    sentences: Sequence[str], notes: Sequence[str] = (), marks: Mapping[int, tuple[int, int]] = {}, own_name: str = ""
) -> list[Authority]:
    """The authorities, in the order in which they are first cited. The `notes` are numbered on from the sentences.

    `marks` has the sentence and the offset of each note's mark, by the note's number, where they are known.
    """
    texts = [*sentences, *notes]
    found = [references(text, cited) for text, cited in zip(texts, located(texts), strict=True)]
    for note, (sentence, offset) in marks.items():
        _join_to_note(found[sentence], offset, found[note])
    placed = [(number, reference) for number, in_text in enumerate(found) for reference in in_text]
    cases = _by_citation([pair for pair in placed if pair[1].citations])
    _add_named(cases, [pair for pair in placed if not pair[1].citations])
    authorities = [_merged(case) for case in cases]
    _add_short_names(authorities, cases, ShortNames(texts, len(sentences), own_name), found)
    _add_same(authorities, texts, len(sentences))
    for authority in authorities:
        authority.mentions.sort()
    return sorted(authorities, key=lambda authority: authority.mentions[0])


Placed = list[tuple[int, CitingPlace]]


def _join_to_note(in_sentence: list[CitingPlace], mark: int, in_note: list[CitingPlace]) -> None:
    """A name that ends at a mark takes the citation with which the footnote opens."""
    for reference in in_sentence if in_note and in_note[0].start <= MARK_REACH and not in_note[0].name else ():
        if not reference.citations and reference.start < mark <= reference.end + MARK_REACH:
            reference.citations, reference.year = in_note[0].citations, in_note[0].year


def _by_citation(placed: Placed) -> list[Placed]:
    """Groups the references that share a citation, directly or through others, unless they disagree in a series."""
    leaders: dict[str, str] = {}
    series = {citation: {series_of(citation)} for _, reference in placed for citation in reference.citations}

    def leader(citation: str) -> str:
        while (above := leaders.setdefault(citation, citation)) != citation:
            leaders[citation] = citation = leaders[above]
        return citation

    for _, reference in placed:
        for citation in reference.citations[1:]:
            first, other = leader(reference.citations[0]), leader(citation)
            if series[first].isdisjoint(series[other]):
                leaders[other] = first
                series[first] |= series[other]
    cases: dict[str, Placed] = {}
    for number, reference in placed:
        first = leader(reference.citations[0])
        reference.citations = [citation for citation in reference.citations if leader(citation) == first]
        cases.setdefault(first, []).append((number, reference))
    return list(cases.values())


def _add_named(cases: list[Placed], named: Placed) -> None:
    """A name with no citation joins the case that has that name, or else, if it has a plain "v", is a case by itself.

    It is passed over if several have the name, as the decisions at each stage of one dispute do.
    """
    known: dict[str, set[int]] = {}
    for number, case in enumerate(cases):
        for _, reference in case:
            known.setdefault(_loose_key(reference.name), set()).add(number)
    for pair in named:
        key = _loose_key(pair[1].name)
        if key not in known and VERSUS.search(pair[1].name) and " v " in key:
            known[key] = {len(cases)}
            cases.append([])
        if len(meant := known.get(key, ())) == 1:
            cases[min(meant)].append(pair)


def _loose_key(name: str) -> str:
    """The first two words of each party, since a name is often cut short when it is repeated."""
    return " v ".join(" ".join(party.split()[:2]) for party in name_key(name).split(" v "))


def _merged(case: Placed) -> Authority:
    """Its name is the commonest full one that stands before a citation."""
    names = Counter(reference.name for _, reference in case if reference.name)
    cited = {reference.name for _, reference in case if reference.citations}
    short = next((reference.short for _, reference in case if reference.short), "")
    citations = dict.fromkeys(citation for _, reference in case for citation in reference.citations)
    return Authority(
        max(names, key=lambda name: (bool(ANCHOR.search(name)), name in cited, names[name]), default=short),
        sorted(citations, key=lambda citation: not is_neutral(citation)),
        next((reference.year for _, reference in case if reference.year), ""),
        [Mention(number, reference.start, reference.end) for number, reference in case],
    )


def _add_short_names(
    authorities: list[Authority], cases: list[Placed], short_names: ShortNames, found: list[list[CitingPlace]]
) -> None:
    for number, case in enumerate(cases):
        texts = sorted(text for text, _ in case)
        for name in {reference.name for _, reference in case}:
            short_names.add(name, number, texts)
        lone = {reference.name for _, reference in case if not ANCHOR.search(reference.name)}  # "Oke, 410 U.S., at 9"
        for name in filter(None, lone | {reference.short for _, reference in case}):
            short_names.define(name, number)
    for text, start, end, meant, sure in short_names.found():
        before = bisect_left(found[text], end, key=lambda reference: reference.start)
        if not before or found[text][before - 1].end <= start:
            (authorities[meant].mentions if sure else authorities[meant].namesakes).append(Mention(text, start, end))


def _add_same(authorities: list[Authority], texts: list[str], first_note: int) -> None:
    """A footnote that opens with "Ibid" or "At [4]" cites again the only authority of the note before it."""
    citing: dict[int, dict[int, Authority]] = {}
    for number, authority in enumerate(authorities):
        for mention in authority.mentions:
            citing.setdefault(mention.text, {})[number] = authority
    for note in range(first_note + 1, len(texts)):
        before = citing.get(note - 1, {})
        if len(before) == 1 and note not in citing and (same := SAME.match(texts[note])):
            citing[note] = before
            next(iter(before.values())).mentions.append(Mention(note, *same.span()))
