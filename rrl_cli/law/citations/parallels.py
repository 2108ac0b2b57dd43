"""Which citations in a sentence are of one case, and which name goes with them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rrl_cli.law.citations.american import is_journal
from rrl_cli.law.citations.names import case_names, lone_name
from rrl_cli.law.citations.series import is_neutral, reported
from rrl_cli.law.citations.shapes import SHAPE, YEAR, Cited, letters

PINPOINT = r"[\d\s,–—*¶§\[\]-]|\b(?:at|paras?|paragraphs?|pp?|nn?|and(?= \[?\d{1,3}\b(?! [A-Z])))\b\.?|(?<=\d)[A-J]\b"
COURT_AND_YEAR = r"\((?![^()]*\b[a-z]{4})[^()]{1,45}\)"
DETAILS = re.compile(rf"(?>(?:{PINPOINT}|{COURT_AND_YEAR})*)")
PARALLEL = re.compile(rf"(?>(?:{PINPOINT}|{COURT_AND_YEAR}|[;:=/(]|\b(?:also|reported|in|as)\b)*)")
TO_CITATION = re.compile(
    r"(?>(?:[^a-z;]|(?<=[A-Za-z'’])[a-z]|\b(?:reported|in(?= $)|as|at(?= $)|nos?|pp?|of|dated|dec|cv|cr|judgment"
    r"|case|others|and(?= [Oo]thers| [Aa]nother| \d)|another|application|supra|"
    r"appeals?|matters?|suits?|and(?= other)|ex rel|for|the(?= [A-Z]))\b|(?<=\d)[a-z]{2}\b)*);? ?"
)
REST_OF_NAME = re.compile(r",? (?!No\b)[A-Z](?:(?!\b(?:Nos?|Case|Appeal|[a-z]{4,}|in|at)\b)[^\d;:()\[\]“”])*?(?=,? $)")
REPORTED_IN = re.compile(r"[,:]? ?(?:\(?reported (?:in|as|at) )?\(??(?=[\d\[(])")
DEFINED = re.compile(r" ?\((?:hereinafter,? |the )?[“\"‘_* ]*([A-Z][^()“”\"]{2,40}?)[”\"’_* ]*\)")
LEAVE_REFUSED = re.compile(r"(?i)\b(?:den(?:ied|\.)|refused|dismissed)\W{0,3}(?:[\d-]+ \([^()]+\), )?$")
LEGISLATION = re.compile(r"§|^\d+ (?:Stat\.|Fed\. Reg\.) ")
JOURNAL = re.compile(r" (?:Rev|Review|Journal|LQR|OJLS|ICLQ|LMCLQ|SAcLJ|SALJ) [0-9]")
OF_EUROPE = re.compile(r"[CTF]-\d|Case \d")
YEAR_OF = re.compile(rf"(?:^(?:AIR )?|[\[(:])({YEAR})\b")
LAST_YEAR = re.compile(rf"(?<![\d/-])(?<!at )({YEAR})(?=\)|,? ?$)")
FARTHEST = 90  # characters from a name to its citation
LATEST_REPORT = 3  # years between two reports of a case


@dataclass(slots=True)
class CitingPlace:
    """One place that cites an authority: its name, its citations, or both. `short` is a name defined there."""

    start: int
    end: int
    name: str = ""
    citations: list[str] = field(default_factory=list)
    year: str = ""
    short: str = ""


def kind_of(citation: str) -> str:
    if LEGISLATION.search(citation):
        return "legislation"
    return "article" if JOURNAL.search(citation) or is_journal(citation) else "case"


def references(text: str, citations: Sequence[Cited]) -> list[CitingPlace]:
    """A sentence's references, in order. The refusal of leave to appeal ("cert. denied") is part of the one before."""
    found: list[CitingPlace] = []
    for item in _in_order(text, citations):
        last = found[-1] if found else None
        if last and item.start < last.end:
            continue
        if last and _continues(last, item, gap := text[last.end : item.start]):
            if not last.citations and (rest := REST_OF_NAME.match(gap)):  # "Oke v. State, Dep't of Revenue"
                last.name += rest[0]
            last.end, last.name, last.citations = item.end, last.name or item.name, last.citations + item.citations
        else:
            found.append(_with_lone_name(item, text, last.end if last else 0))
    found = [own for own in found if own.name or not LEAVE_REFUSED.search(text, max(0, own.start - 45), own.start)]
    for reference, ceiling in zip(found, [*(later.start for later in found[1:]), len(text)], strict=False):
        _add_details(reference, text, ceiling)
    return found


def _in_order(text: str, citations: Sequence[Cited]) -> Iterator[CitingPlace]:
    names = case_names(text, citations)
    named = [CitingPlace(start, end, name) for start, end, name in names]
    unlisted = filter(None, (_unlisted(text, name.end) for name in names))
    cited = [CitingPlace(start, end, citations=[citation]) for start, end, citation in [*citations, *unlisted]]
    return iter(sorted(named + cited, key=lambda reference: reference.start))


def _unlisted(text: str, name_end: int) -> Cited | None:
    """What has a citation's shape and directly follows a case's name is one, even in a series that no file lists."""
    gap = REPORTED_IN.match(text, name_end)
    shape = gap and (SHAPE.match(text, gap.end()) or SHAPE.match(text, gap.end() + 1))
    return reported(shape, named=True) if shape else None


def _continues(last: CitingPlace, item: CitingPlace, gap: str) -> bool:
    if len(gap) > FARTHEST or any(kind_of(citation) != "case" for citation in last.citations[:1] + item.citations):
        return False
    if not item.citations:  # "Case C-12/20 Oke v Rao"
        return not last.name and bool(OF_EUROPE.match(last.citations[-1])) and not gap.strip(" ,_*")
    if not last.citations or (last.name and OF_EUROPE.match(last.citations[0]) and not gap.strip(" ,_*")):
        return bool(TO_CITATION.fullmatch(gap))
    if OF_EUROPE.match(item.citations[0]):  # joined cases
        return bool(OF_EUROPE.match(last.citations[-1])) and gap.strip() in (",", "and", "to", "&")
    if OF_EUROPE.match(last.citations[-1]) and gap == ") ":  # "(Case C-12/20) EU:C:2021:3"
        gap = " "
    if item.citations[0].startswith(("Application", "Series A")):
        return last.citations[-1].startswith("Application") and ";" not in gap and "v." not in gap
    return bool(PARALLEL.fullmatch(gap)) and all(_may_be_one(own, item.citations[0], gap) for own in last.citations)


def _may_be_one(first: str, second: str, gap: str) -> bool:
    """Whether two citations could be of one decision, which has one neutral citation and one place in a series."""
    years = year_in(first), year_in(second)
    if all(years) and abs(int(years[0]) - int(years[1])) > LATEST_REPORT:
        return False
    if ";" in gap and LAST_YEAR.search(gap) and not any(years):  # "1 U.S. 1 (1790); 3 F.3d 4"
        return False
    if is_neutral(first) and is_neutral(second):
        return False
    return first == second or series_of(first) != series_of(second)


def series_of(citation: str) -> str:
    """A case has one place in a series. Each of the numbers of joined European cases counts as a series."""
    numbered = OF_EUROPE.match(citation) or citation.startswith("Application")
    return citation if numbered else letters(citation).strip("0123456789")


def year_in(citation: str) -> str:
    year = YEAR_OF.search(citation)
    return year[1] if year else ""


def _with_lone_name(item: CitingPlace, text: str, floor: int) -> CitingPlace:
    if not item.name and kind_of(item.citations[0]) == "case" and (name := lone_name(text, floor, item.start)):
        item.start, item.name = name.start, name.name
    return item


def _add_details(reference: CitingPlace, text: str, ceiling: int) -> None:
    """Takes in the pinpoint, the court and year, and a short name in brackets."""
    details = DETAILS.match(text, reference.end, min(ceiling, reference.end + FARTHEST))
    end = reference.end + len(details[0].rstrip(" ,–—-[") if details else "")
    if reference.citations and (defined := DEFINED.search(text, reference.end, min(ceiling, end + 50))):
        quoted = any(mark in defined[0] for mark in '“"‘')
        if defined.start() <= end and (quoted or defined[1].split()[0] in reference.name.split()):
            reference.short, end = defined[1], max(end, defined.end())
    year = LAST_YEAR.search(text, reference.start, end)
    reference.year = next(filter(None, map(year_in, reference.citations)), year[1] if year else "")
    reference.end = end
