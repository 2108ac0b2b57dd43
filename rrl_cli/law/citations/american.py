"""Citations of the United States, which eyecite recognises.

Importing eyecite takes most of a second, and it needs a millisecond for a sentence. So it is loaded only for a document
that cites an American source, and is asked once about each spelling of a reporter or a code. Only its tokenizer is
used, which writes no log.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from rrl_cli.law.citations.shapes import Cited, Shape, letters
from rrl_cli.law.courts import styles

FEDERAL_CODE = re.compile(r"U\. ?S\. ?C\.|C\. ?F\. ?R\.|\bUSC\b|\bCFR\b|(?:Code|Stat\.|Ann\.|Laws?) §")
SECTION = re.compile(r"§§? ?([0-9]{1,6}[A-Za-z]{0,3}(?:[-–.:][0-9]{1,6}[A-Za-z]{0,2}){0,3})")
UNSIGNED = re.compile(r"([0-9]{1,2} (?:U\. ?S\. ?C\.|USC|C\. ?F\. ?R\.|CFR)) (?=[0-9])")
TITLED = re.compile(r"\b([0-9]{1,3}) ((?:[A-Z]\.? ?){3,4}),? ?$")
CODE = re.compile(
    r"(?:\b[0-9]{1,3} )?(?:\b[A-Z][A-Za-z'’]{0,12}+\.? ?|& ){1,8}(?:,? ?(?:ch|c|tit|art)\. [0-9A-Z]{1,5})?,? ?$"
)
SAME = re.compile(r"[Ii]d\.,? at ([0-9]{1,5})\b")
LONGEST_OPINION = 150  # pages


class Reporter(NamedTuple):
    name: str
    of_cases: bool


def is_american(texts: Sequence[str], candidates: Sequence[Sequence[Shape]]) -> bool:
    cues = _cues()
    return any(
        cues.fullmatch(letters(shape["series"])) and not (shape["year"] or "").startswith("[")
        for found in candidates
        for shape in found
    ) or any("§" in text and FEDERAL_CODE.search(text) for text in texts)


class American:
    """Reads one document from its start, and remembers the cases that it has cited in full."""

    def __init__(self) -> None:
        self._first_pages: dict[tuple[str, str], dict[int, str]] = defaultdict(dict)
        self._pages: dict[str, int] = {}
        self._last: list[str] = []

    def reported(self, shape: Shape) -> Cited | None:
        volume, page = shape["volume"] or shape["year"], shape["page"]
        joint = "-" if shape.string[shape.start("series") - 1] == "-" else " "
        if not (volume.isdigit() and page.isdigit()) or (shape["year"] or "").startswith("["):
            return None
        reporter = _reporter(shape["series"], joint)
        if reporter is None:
            return None
        if shape["pin"]:
            name = self._repeated(volume, reporter.name, int(page))
        else:
            name = joint.join([volume, reporter.name, page])
            if reporter.of_cases:
                self._first_pages[volume, reporter.name][int(page)] = name
                self._pages[name] = int(page)
        return Cited(shape.start(), shape.end("page"), name) if name else None

    def completed(self, text: str, found: list[Cited]) -> list[Cited]:
        """Adds the statutes, and the case that an "Id., at 153" points to if the page can lie in it."""
        found = sorted([*found, *_statutes(text)]) if "§" in text or "C" in text else found
        for same in SAME.finditer(text) if "d." in text else ():
            before = [cited.name for cited in found if cited.end <= same.start()][-3:] or self._last
            fits = [name for name in before if 0 <= int(same[1]) - self._pages.get(name, -1 << 20) < LONGEST_OPINION]
            if len(fits) == 1:
                found = sorted([*found, Cited(*same.span(), fits[0])])
        if found:
            self._last = [cited.name for cited in found[-3:]]
        return found

    def _repeated(self, volume: str, reporter: str, page: int) -> str:
        """The case in that volume which starts closest before the page."""
        cases = self._first_pages[volume, reporter]
        return next((cases[first] for first in range(page, page - LONGEST_OPINION, -1) if first in cases), "")


def _statutes(text: str) -> Iterator[Cited]:
    if "U.S.C" in text or "USC" in text or "C.F.R" in text or "CFR" in text:
        signed = UNSIGNED.sub(r"\1§", text)  # of the same length
    else:
        signed = text
    for section in SECTION.finditer(signed) if "§" in signed else ():
        start, number = section.start(), section[1].replace("–", "-")
        if (titled := TITLED.search(signed, max(0, start - 20), start)) and (code := _titled(titled[2].strip())):
            yield Cited(titled.start(), section.end(), f"{titled[1]} {code} § {number}")
        elif (words := CODE.search(signed, max(0, start - 60), start)) and (code := _code(words[0].strip())):
            yield Cited(words.start(), section.end(), f"{code} § {number}")


def _token(sample: str) -> Any:
    """The citation that ends the sample, as eyecite reads it, or None."""
    from eyecite.models import CitationToken
    from eyecite.tokenizers import default_tokenizer

    tokens = (token for _, token in default_tokenizer.tokenize(sample)[1] if isinstance(token, CitationToken))
    return next((token for token in tokens if token.end == len(sample)), None)


@lru_cache(maxsize=8192)
def _reporter(series: str, joint: str) -> Reporter | None:
    """Its standard abbreviation, or the one given if that could stand for several."""
    samples = (joint.join([volume, series.replace("’", "'"), "100"]) for volume in ("2000", "1"))
    token = next((token for token in map(_token, samples) if token and token.start == 0), None)
    if token is None:
        return None
    editions = token.exact_editions or token.variation_editions
    names = {edition.short_name for edition in editions}
    of_cases = any(edition.reporter.source == "reporters" for edition in editions)
    return Reporter(names.pop() if len(names) == 1 and of_cases else series, of_cases)


@lru_cache(maxsize=1024)
def _titled(code: str) -> str:
    """The standard abbreviation of a code that is cited by title and section."""
    token = _token(f"1 {code} § 1")
    return (token.exact_editions or token.variation_editions)[0].short_name if token and token.start == 0 else ""


@lru_cache(maxsize=4096)
def _code(words: str) -> str:
    """As many of the last words as name a code."""
    token = _token(f"{words} § 1")
    return words[token.start :] if token else ""


@cache
def _cues() -> re.Pattern[str]:
    return re.compile("|".join(styles("case")["us"]["reporters"]))
