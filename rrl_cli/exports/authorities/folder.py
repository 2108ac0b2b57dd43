"""Which of the judgments in one export cite which. Every match is a look-up, so time grows as the citations do."""

from __future__ import annotations

import pickle
import re
from collections.abc import Iterator
from itertools import product
from typing import IO, NamedTuple

from rrl_cli.core.records import Case
from rrl_cli.exports.authorities.citing import Cite, citing
from rrl_cli.exports.rows import DocumentRows
from rrl_cli.law.citations.names import parties
from rrl_cli.law.citations.parallels import series_of, year_in
from rrl_cli.law.citations.series import is_neutral
from rrl_cli.law.citations.short_names import is_public

BY_CITATION, BY_DOCKET, BY_YEAR = "citation", "name and docket", "name and year"
DIVISION = re.compile(r" \([^()]*\)$")
DOCKET = re.compile(r"[\w/–‑-]*\d[\w/–‑-]*")
US_SUPREME_REPORT = re.compile(r"\d+ (?:U\.S\.|S\. Ct\.|L\. Ed\.( 2d)?) \d")
US_SUPREME_COURT = re.compile(r"(?i)supreme court of the united states|(?:united states|u\.s\.) supreme court")
SHORTEST_DOCKET = 5  # characters
PARTY_WORDS = 6


class Judgment(NamedTuple):
    """`position` counts all the export's documents. `first` is that of the first with any of its `own` citations."""

    position: int
    first: int
    doc_id: str
    case: Case
    own: list[str]


class CitedJudgment(NamedTuple):
    judgment: Judgment
    by: str


class Folder:
    """Collects judgments, and then gives what each cites. That waits in the file `spool`, and not in memory."""

    def __init__(self, spool: IO[bytes]) -> None:
        self._spool = spool
        self.judgments: list[Judgment] = []
        self._by_citation: dict[str, Judgment] = {}
        self._by_name: dict[tuple[str, ...], Judgment | None] = {}  # None where several cases have the name

    def add(self, position: int, document: DocumentRows) -> list[Cite]:
        own, cites = citing(document)
        first = next((known.first for key in map(_key, own) if (known := self._by_citation.get(key))), position)
        judgment = Judgment(position, first, document.doc_id, document.case, own)
        self.judgments.append(judgment)
        for citation in own:
            self._by_citation.setdefault(_key(citation), judgment)
        for key in _name_keys(judgment):
            known = self._by_name.setdefault(key, judgment)
            if known and known.first != first and known.case != judgment.case:
                self._by_name[key] = None
        pickle.dump(cites, self._spool)
        return cites

    def matched(self) -> Iterator[tuple[Judgment, Cite, CitedJudgment | None]]:
        """Each judgment with each of its authorities, and the judgment that this is, if it is another in the folder."""
        self._learn_parallels()
        for judgment, cite in self._cites():
            match = self._cited(cite) or self._named(cite)
            yield judgment, cite, match if match and _could_cite(judgment, match) else None

    def _cites(self) -> Iterator[tuple[Judgment, Cite]]:
        self._spool.seek(0)
        return ((judgment, cite) for judgment in self.judgments for cite in pickle.load(self._spool))

    def _learn_parallels(self) -> None:
        """A judgment does not print its place in the law reports, but another may cite it by both."""
        for _, cite in self._cites():
            if len(cite.citations) > 1 and (match := self._cited(cite)):
                for citation in cite.citations:
                    self._by_citation.setdefault(_key(citation), match.judgment)

    def _cited(self, cite: Cite) -> CitedJudgment | None:
        known = filter(None, (self._by_citation.get(_key(citation)) for citation in cite.citations))
        return next((CitedJudgment(judgment, BY_CITATION) for judgment in known if not _differs(cite, judgment)), None)

    def _named(self, cite: Cite) -> CitedJudgment | None:
        """Many prosecutions of one year have one name, so those need the docket, unless the court is the same."""
        sides = parties(cite.name)
        dockets = [
            (_key(number), BY_DOCKET) for number in DOCKET.findall(cite.details) if len(number) >= SHORTEST_DOCKET
        ]
        for detail, by in [*dockets, (cite.year, BY_YEAR)] if sides else ():
            judgment = self._by_name.get((detail, *(side[0] for side in sides)))
            if judgment is None or _differs(cite, judgment) or not _abbreviates(sides, judgment.case.case_name):
                continue
            supreme = any(map(US_SUPREME_REPORT.match, cite.citations))
            same_court = supreme == bool(US_SUPREME_COURT.search(judgment.case.court))
            if by == BY_DOCKET or (same_court and (supreme or not any(map(is_public, sides)))):
                return CitedJudgment(judgment, by)
        return None


def _key(citation: str) -> str:
    return " ".join(re.findall(r"\d+|[^\W\d]+", DIVISION.sub("", citation).replace(".", "").casefold()))


def _name_keys(judgment: Judgment) -> Iterator[tuple[str, ...]]:
    """A caption has "Ann Oke" where a citation has "Oke", so any word of each party is a key."""
    case = judgment.case
    details = filter(None, {case.date[:4] or year_in(case.citation), _key(case.docket)})
    sides = [side[:PARTY_WORDS] for side in parties(case.case_name)]
    return product(details, *sides) if sides else iter(())


def _abbreviates(sides: list[list[str]], name: str) -> bool:
    """Whether each word of the cited parties has the initial of one in the name, as "Dep't" has of "Department"."""
    initials = ({word[0] for word in side} for side in parties(name))
    return all(own.issuperset(word[0] for word in side) for side, own in zip(sides, initials, strict=True))


def _differs(cite: Cite, judgment: Judgment) -> bool:
    """Whether their citations show them to be two decisions, as at two stages of one dispute."""
    return any(
        _key(cited) != _key(own) and ((is_neutral(cited) and is_neutral(own)) or series_of(cited) == series_of(own))
        for cited, own in product(cite.citations, judgment.own)
    )


def _could_cite(judgment: Judgment, match: CitedJudgment) -> bool:
    """A name is not matched with a later judgment, which may be the appeal from the one that is cited."""
    cited = match.judgment
    later = match.by != BY_CITATION and "" < judgment.case.date <= cited.case.date
    return cited.first != judgment.first and not later
