"""What one judgment cites: where, in whose words, and how the court treats it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rrl_cli.exports.authorities.own import set_apart
from rrl_cli.exports.authorities.wording import COURT, CitingText, sources_of
from rrl_cli.exports.rows import DocumentRows
from rrl_cli.law.citations.merging import Authority, authorities_in
from rrl_cli.law.citations.treatment import TREATMENTS, is_doubted, treatments

DOCKET_REACH = 40  # characters


class Cite(NamedTuple):
    """An authority with each sentence or footnote that cites it. `best` says the `treatment`, if there is one.

    `details` is the text of its first mention and what follows, which may hold a docket.
    """

    name: str
    citations: list[str]
    kind: str
    year: str
    sources: list[CitingText]
    treatment: str
    best: CitingText
    details: str

    def within(self, wanted: Callable[[CitingText], bool]) -> Cite | None:
        """The authority as far as the `wanted` sources cite it, or None if none does."""
        sources = list(filter(wanted, self.sources))
        if not sources:
            return None
        if wanted(self.best):
            return self._replace(sources=sources)
        return self._replace(sources=sources, treatment="", best=_most_telling(sources))

    @property
    def title(self) -> str:
        return " ".join(filter(None, [self.name, *self.citations[:1]]))

    @property
    def times(self) -> int:
        """A sentence and its own footnotes count as one."""
        return len({source.text if source.index is None else source.index for source in self.sources})


class Citing(NamedTuple):
    """`own` holds the judgment's own citations, which are in none of its `cites`."""

    own: list[str]
    cites: list[Cite]


def citing(document: DocumentRows) -> Citing:
    """The authorities of the whole document, whichever of its rows are selected. An abstract has none."""
    if not (document.is_judgment and (document.rows or document.dropped)):
        return Citing([], [])
    case = document.case
    sentences, notes, marks = sources_of(document)
    sources = sentences + notes
    found = authorities_in([own.text for own in sentences], [own.text for own in notes], marks, case.case_name)
    own, others = set_apart(found, case, sources)
    treated = _treated(others, sources)
    cites = [_cite(authority, sources, treated.get(number, {})) for number, authority in enumerate(others)]
    cites.sort(key=lambda cite: cite.sources[0].order)
    return Citing(own, cites)


def _treated(authorities: list[Authority], sources: list[CitingText]) -> dict[int, dict[str, CitingText]]:
    """For each authority by its number, the first sentence that says each treatment.

    A court may agree with part of a case that it overrules, so one whose overruling is spoken of is never "followed".
    """
    mentions: dict[int, list[tuple[int, int, int]]] = {}
    for number, authority in enumerate(authorities):
        for text, start, end in authority.mentions + authority.namesakes if authority.kind == "case" else ():
            mentions.setdefault(text, []).append((start, end, number))
    treated: dict[int, dict[str, CitingText]] = {}
    for number in sorted({*mentions, *(text + 1 for text in mentions if text + 1 < len(sources))}):
        for case, treatment in _said(sources, number, mentions):
            treated.setdefault(case, {}).setdefault(treatment, sources[number]._replace(whose=COURT))
    for case, said in treated.items():
        named = authorities[case].mentions + authorities[case].namesakes
        if "followed" in said and any(is_doubted(sources[text].text, start, end) for text, start, end in named):
            del said["followed"]
    return treated


def _said(
    sources: list[CitingText], number: int, mentions: dict[int, list[tuple[int, int, int]]]
) -> Iterator[tuple[int, str]]:
    """The role may show that a sentence reports a party or the court below, but "we" and "I" outweigh it.

    What follows a colon may be a quotation that the document does not mark.
    """
    source, before = sources[number], sources[number - 1] if number else None
    runs_on = before is not None and not source.is_note
    if not source.by_the_court or (before and runs_on and before.text.endswith((":", ":-"))):
        return
    earlier = {case for *_, case in mentions.get(number - 1, ())} if runs_on else set()
    for said in treatments(source.text, sorted(mentions.get(number, ())), earlier.pop() if len(earlier) == 1 else None):
        if (said.personal or source.whose == COURT) and (source.decides or not said.tentative):
            yield said.case, said.treatment


def _cite(authority: Authority, sources: list[CitingText], treated: dict[str, CitingText]) -> Cite:
    treatment = next((treatment for treatment in TREATMENTS if treatment in treated), "")
    own = [sources[number] for number in dict.fromkeys(mention.text for mention in authority.mentions)]
    if treatment:
        own = [source for source in own if source.number != treated[treatment].number] + [treated[treatment]]
    own.sort(key=lambda source: source.order)
    best = treated[treatment] if treatment else _most_telling(own)
    text, start, end = authority.mentions[0]
    details = sources[text].text[start : end + DOCKET_REACH].partition(";")[0]
    return Cite(authority.name, authority.citations, authority.kind, authority.year, own, treatment, best, details)


def _most_telling(sources: list[CitingText]) -> CitingText:
    return next((source for source in sources if source.whose == COURT), sources[0])
