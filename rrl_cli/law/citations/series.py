"""Neutral citations and law reports outside the United States. The courts' files list the series."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from rrl_cli.law.citations.shapes import ASIDE, Cited, Shape, letters
from rrl_cli.law.courts import styles

BEFORE_YEAR = re.compile(r"\b(A\.? ?I\.? ?R|I\.? ?L\.? ?R|J\.? ?T|P\.? ?L\.? ?D|L\.? ?R)\.?,? ?$")
ABBREVIATED = re.compile(r"[A-Z]\.? ?[A-Z]\b|[A-Z]{2}|^[A-Z][a-z]{0,4}\.? ?&|\b(?:Rep|Cas|Rev)\b|[a-z]\.? [JR]\.?$")
NO_SERIES = re.compile(r"(?i)\b(?:(?<!J\. )nos?|rs|paras?|page|sections?|articles?|act|rules?|vol|dated|of|the|and)\b")
NO_REPORT = re.compile(r"(?i)jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec|civ|crim|app|see|inc|ltd|ibid")
DIVISION = re.compile(r" ?\(([A-Z][A-Za-z]{0,7}(?: [A-Z]{2,4})?)\.?\)")
LATER = re.compile(r"\([2-9](?:d|nd|rd|th)\)$")  # as in 55 C.C.C. (3d) 1
NEUTRAL = re.compile(r"\[?[0-9]{4}\]? ([A-Z][A-Za-z ]*) [0-9]")
PIECE = re.compile(r"\([^)]*\)|[^\s.()]+")


def reported(shape: Shape, named: bool = False) -> Cited | None:
    """Reads a candidate as a citation outside the US, or returns None.

    A listed series needs a year or a volume before it. Any other needs a year in brackets, and to look like an
    abbreviation, unless it is `named`: directly after the name of a case.
    """
    year, volume, series = shape["year"] or "", shape["volume"] or "", shape["series"]
    before = BEFORE_YEAR.search(shape.string, max(0, shape.start() - 10), shape.start())
    prefix = letters(before[1]) if before else ""
    hyphenated = shape.string[shape.start("series") - 1] == "-"  # a docket number, such as 2020-CR-275
    if shape["pin"] or hyphenated or not (_counts(year, volume, series, prefix) or (named and _may_be_series(shape))):
        return None
    name = spelt(series)
    lead = [prefix, year.replace(" ", ""), _supplement(shape["supplement"] or ""), volume]
    page = re.sub("[‑–] ?|- ", "-", shape["page"]).lstrip("0") or "0"
    cited = Cited(
        before.start() if before else shape.start(), shape.end("page"), " ".join(filter(None, [*lead, name, page]))
    )
    if name in _divided() and (division := DIVISION.match(shape.string, cited.end)):
        return cited._replace(end=division.end(), name=f"{cited.name} ({division[1]})")
    return cited


def is_neutral(citation: str) -> bool:
    """Whether it is a listed court's own number for a judgment, as against a place in a law report."""
    neutral = NEUTRAL.match(citation)
    return bool(
        neutral and (neutral[1] in _neutral() or f"[{neutral[1]}]" in _neutral() or _codes().fullmatch(neutral[1]))
    )


def _may_be_series(shape: Shape) -> bool:
    """A date is none, and nor is a docket such as 2020 CV 12 or 20CIV12."""
    series = shape["series"]
    spaced = shape.string[shape.start("series") - 1] == shape.string[shape.end() - 1] == " "
    return spaced and len(letters(series)) > 2 and not (NO_SERIES.search(series) or NO_REPORT.match(series))


def _counts(year: str, volume: str, series: str, prefix: str) -> bool:
    key = letters(series)
    if key.upper() in _listed():
        if len(key) == 1:
            return year.startswith("(") and bool(volume)
        if len(key) > 2 or year[:1] in ("[", "(") or prefix:
            return True
        return key == _listed()[key.upper()] and (bool(year) or "(" in series or key in _by_volume())
    if NO_SERIES.search(series):
        return False
    if prefix:
        return bool(year) and len(key) < 16
    if year.startswith("[") or (year and volume and "(" in year + volume) or (volume and LATER.search(series)):
        return ABBREVIATED.search(series) is not None or (year.startswith("[") and bool(volume))
    return bool(year) and not volume and _codes().fullmatch(key) is not None


@lru_cache(maxsize=4096)
def spelt(series: str) -> str:
    """A series in its standard spelling, without stops: "ALL E. R." gives "All ER"."""
    pieces = PIECE.findall(series)
    asides = [piece for piece in pieces if ASIDE.match(piece)]
    words = " ".join(piece for piece in pieces if not ASIDE.match(piece))
    name = _listed().get(letters(series).upper()) or re.sub(r"(?<=\b[A-Z]) (?=[A-Z]\b)", "", words)
    rest = [aside.replace(".", "").replace(" ", "") if "(" in aside else "Supp" for aside in asides]
    return " ".join([name, *rest]).replace(" (R)", "(R)").replace(" (I)", "(I)").replace(" (A)", "(A)")


def _supplement(text: str) -> str:
    return text and ("LR" if text.startswith("L") else "Supp")


def _gathered(key: str) -> list[str]:
    return [name for style in styles("case").values() for name in style.get(key, ())]


@cache
def _listed() -> dict[str, str]:
    return {
        letters(name).upper(): name
        for key in ("series", "by_volume", "neutral")
        for name in _gathered(key)
        if "(" not in name
    }


@cache
def _neutral() -> frozenset[str]:
    return frozenset(_gathered("neutral"))


@cache
def _by_volume() -> frozenset[str]:
    return frozenset(_gathered("by_volume"))


@cache
def _divided() -> frozenset[str]:
    return frozenset(_gathered("with_division"))


@cache
def _codes() -> re.Pattern[str]:
    return re.compile("|".join(_gathered("codes")))
