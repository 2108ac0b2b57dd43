"""The brief's last sections: what the court cites, and which other judgments of the export cite it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from rrl_cli.exports.authorities.citing import Cite
from rrl_cli.exports.authorities.links import Citer, links_of, speaker
from rrl_cli.exports.authorities.wording import CitingText
from rrl_cli.exports.brief.parts import BriefLine, BriefSection
from rrl_cli.exports.rows import DocumentRows, StoredRow

CITED_BY_SHARE = 2 / 3


class Sources(NamedTuple):
    cites: list[Cite]
    cited_by: list[Citer]


def authorities(document: DocumentRows, rows: list[StoredRow]) -> Sources:
    """What these rows and their footnotes cite. Those with a treatment come first, and then the most cited."""
    cites, cited_by = links_of(document)
    indices = {row.index for row in rows}
    unplaced = not document.dropped  # a footnote whose mark was not found cannot be filtered

    def wanted(source: CitingText) -> bool:
        return source.by_the_court and unplaced if source.index is None else source.index in indices

    kept = filter(None, (cite.within(wanted) for cite in cites))
    return Sources(sorted(kept, key=lambda cite: (not cite.treatment, -cite.times, not cite.citations)), cited_by)


def cited(sources: Sources, budget: int) -> list[BriefSection]:
    """The sections Cited and Cited by, in `budget` words. A heading says so if its list is not whole."""
    cites, citers = sources
    share = int(budget * CITED_BY_SHARE) if cites else budget
    cited_by = _fitted("Cited by", map(_citer, citers), len(citers), share)
    cited_by = cited_by or _fitted("Cited by", map(_citer, citers[:1]), len(citers), budget)
    budget -= sum(section.words for section in cited_by)
    if cites and (whole := BriefSection("Cited", [_in_full(cite) for cite in cites])).words <= budget:
        return [whole, *cited_by]
    return _fitted("Cited", map(_in_short, cites), len(cites), budget) + cited_by


def _fitted(heading: str, lines: Iterable[BriefLine], total: int, budget: int) -> list[BriefSection]:
    budget -= BriefSection(f"{heading} (1 of 2)", []).words
    kept = []
    for line in lines:
        if (budget := budget - line.words) < 0:
            break
        kept.append(line)
    return (
        [BriefSection(heading if len(kept) == total else f"{heading} ({len(kept)} of {total})", kept)] if kept else []
    )


def _in_full(cite: Cite) -> BriefLine:
    text = f"{cite.title}: {cite.treatment} ({cite.best.place})" if cite.treatment else cite.title
    return BriefLine("; ".join(dict.fromkeys(map(_place, cite.sources))), text)


def _in_short(cite: Cite) -> BriefLine:
    more = len({source.place for source in cite.sources}) - 1
    return BriefLine(_place(cite.best) + f"; {more} more" * (more > 0), _joined(": ", cite.title, cite.treatment))


def _place(source: CitingText) -> str:
    return _joined(", ", source.place, speaker(source.whose))


def _citer(citer: Citer) -> BriefLine:
    return BriefLine(f"its {citer.place}", _joined(": ", citer.title, citer.remarks))


def _joined(separator: str, *parts: str) -> str:
    return separator.join(filter(None, parts))
