"""Tells a judgment's own name and citations from the authorities that it cites."""

from __future__ import annotations

import re
from itertools import takewhile

from rrl_cli.core.records import Case
from rrl_cli.exports.authorities.wording import CitingText
from rrl_cli.law.citations import citations_in
from rrl_cli.law.citations.merging import Authority
from rrl_cli.law.citations.names import parties

BELOW = re.compile(r"(?i)\bappeal(?:ed)? from\b|\bbelow\b|\bappealed\b")
REPORTED_AT = re.compile(r"(?i)(?:^(?:note\W+)?(?:also )?reported (?:at|in|as)|\bcite as):? $")
EUROPEAN_DOCKET = re.compile(r"(?:\b([CTF])[-‑–])?([0-9]+/[0-9]{2}\b(?: P\b)?)")
PROSE = re.compile(r"(?:\b[a-z]+,? ){4}")
CAPTION = 15  # sentences at the most


def set_apart(found: list[Authority], case: Case, sources: list[CitingText]) -> tuple[list[str], list[Authority]]:
    """The judgment's own citations, and the authorities that are not the judgment itself.

    A citation in the caption that may be its own, or that of the court below, is in neither.
    """
    caption = len(list(takewhile(lambda source: source.label in ("PREAMBLE", "NONE"), sources[:CAPTION])))
    own, others = _stated(case), []
    stated = set(own)
    for authority in found:
        if not stated.isdisjoint(authority.citations) or _is_announced(authority, case, sources):
            own += authority.citations
        elif not _is_caption(authority, case, sources, caption):
            others.append(authority)
    return list(dict.fromkeys(own)), others


def _stated(case: Case) -> list[str]:
    """In the spelling of any other citation. The European courts' cases are cited by what is also their docket."""
    own = citations_in([case.citation])[0] or [case.citation]
    if (docket := EUROPEAN_DOCKET.search(case.docket)) and (docket[1] or "Human Rights" in case.court):
        own.append(f"{docket[1]}-{docket[2]}" if docket[1] else f"Application no. {docket[2]}")
    return list(filter(None, own))


def _is_announced(authority: Authority, case: Case, sources: list[CitingText]) -> bool:
    """Whether the judgment opens with its name and this citation, or says "Reported at" or "Cite as" before it."""
    text, start, _ = authority.mentions[0]
    if authority.name:
        return (text, start) == (0, 0) and _same_parties(authority.name, case.case_name)
    return bool(REPORTED_AT.search(sources[text].text, max(0, start - 30), start))


def _is_caption(authority: Authority, case: Case, sources: list[CitingText], caption: int) -> bool:
    """Whether it is the judgment's own name or number, on its first page or in a running head."""
    first = sources[authority.mentions[0].text]
    on_top = first.number < caption and not PROSE.search(first.text)
    same = _same_parties(authority.name, case.case_name)
    if not authority.citations:
        return on_top or same or authority.mentions[-1].text < caption
    named_otherwise = authority.name and case.case_name and not same
    return on_top and authority.kind == "case" and not (named_otherwise or BELOW.search(first.text))


def _same_parties(name: str, other: str) -> bool:
    """Whether each party of one name is that of the other, or a shorter form of it."""
    sides, others = ([set(side) for side in parties(own)] for own in (name, other))
    return 0 < len(sides) == len(others) and all(a <= b or b <= a for a, b in zip(sides, others, strict=True))
