"""Whether two records are one publication: certainly, possibly or not."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from rrl_cli.exports.table.identity import SKETCH_BITS, Author, Identity

TELLING_TITLE = 30  # letters. Many publications share a shorter one, such as "Reply" or "Editorial board"
TELLING_ABSTRACT = 5  # different words
CLOSE_TITLE = 0.8  # of the shorter title's runs of three letters
SAME_ABSTRACT, CLOSE_ABSTRACT = 0.95, 0.7  # of the shorter abstract's words, since databases cut abstracts short


class Match(Enum):
    SAME = auto()
    CLOSE = auto()
    DIFFERENT = auto()
    UNKNOWN = auto()


SAME, CLOSE, DIFFERENT, UNKNOWN = Match
NAMES = ("DOI", "PMID", "title", "first author", "year", "journal", "volume", "issue", "first page", "abstract")


class Comparison(NamedTuple):
    """How each field of two records compares, in the order of `NAMES`. It is `UNKNOWN` if either lacks it."""

    doi: Match
    pmid: Match
    title: Match
    author: Match
    year: Match
    journal: Match
    volume: Match
    issue: Match
    page: Match
    abstract: Match
    telling_title: bool

    @classmethod
    def of(cls, one: Identity, other: Identity) -> Comparison:
        return cls(
            _exactly(one.doi, other.doi),
            _exactly(one.pmid, other.pmid),
            _titles(one, other),
            _authors(one.author, other.author),
            _years(one.year, other.year),
            _journals(one.journal, other.journal),
            _exactly(one.volume, other.volume),
            _exactly(one.issue, other.issue),
            _exactly(one.first_page, other.first_page),
            _abstracts(one.abstract, other.abstract),
            min(len(one.title), len(other.title)) >= TELLING_TITLE,
        )

    @property
    def same_place(self) -> bool:
        """Whether they share an id, or a volume and page. Chapters, letters and a meeting's abstracts can do so too."""
        return SAME in (self.doi, self.pmid) or self.volume is self.page is SAME

    @property
    def contradicted(self) -> bool:
        """Whether a field differs by more than two databases' records of one publication do."""
        if DIFFERENT in (self.doi, self.pmid):
            return True
        if self.pmid is SAME and self.title is SAME:
            return self.author is DIFFERENT and self.abstract is not SAME
        if self.author is DIFFERENT and not (self.same_place and self.title is self.abstract is SAME):
            return True
        if DIFFERENT in (self.title, self.year, self.volume, self.page, self.abstract):
            return True
        if self.same_place:  # a regular column can open every issue on page 1
            return self.issue is DIFFERENT and not self.telling_title
        return DIFFERENT in (self.journal, self.issue) or CLOSE in (self.title, self.year, self.abstract)

    @property
    def certain(self) -> bool:
        """Whether nothing contradicts it, and enough agrees that one of the two can be removed unseen."""
        if self.contradicted:
            return False
        if self.title is CLOSE:  # "in men" and "in women" can share a page, and nearly every word of an abstract
            return self.pmid is SAME
        if SAME in (self.pmid, self.abstract) or self.doi is self.title is SAME:
            return True
        if self.same_place:
            return self.telling_title or self.title is self.author is self.journal is SAME
        return self.telling_title and self.author is self.year is self.journal is SAME

    @property
    def possible(self) -> bool:
        """Whether a person should look at a pair that is not `certain`."""
        if self.pmid is SAME:
            return True
        if self.title in (DIFFERENT, UNKNOWN):
            return self.same_place and DIFFERENT not in (self.author, self.page, self.abstract)
        if self.same_place or self.abstract is SAME:
            return True
        if self.author is DIFFERENT:
            return self.telling_title and self.title is self.year is SAME and self.page is not DIFFERENT
        if self.title is SAME and self.telling_title:
            return True
        return DIFFERENT not in (self.doi, self.year, self.volume, self.page, self.abstract)

    def differences(self) -> list[str]:
        return [name for name, match in zip(NAMES, self, strict=False) if match in (CLOSE, DIFFERENT)]


def _exactly(one: str, other: str) -> Match:
    return UNKNOWN if not (one and other) else SAME if one == other else DIFFERENT


def _titles(one: Identity, other: Identity) -> Match:
    if (match := _exactly(one.title, other.title)) is not DIFFERENT:
        return CLOSE if match is SAME and one.signs != other.signs else match
    ours, theirs = (set(zip(title, title[1:], title[2:], strict=False)) for title in (one.title, other.title))
    return CLOSE if len(ours & theirs) > CLOSE_TITLE * min(len(ours), len(theirs)) else DIFFERENT


def _authors(one: Author, other: Author) -> Match:
    if not (one.surnames and other.surnames):
        return UNKNOWN
    named_alike = set(one.surnames) & set(other.surnames) and _exactly(one.given[:1], other.given[:1]) is not DIFFERENT
    return SAME if named_alike or _swapped(one, other) or _swapped(other, one) else DIFFERENT


def _swapped(one: Author, other: Author) -> bool:
    """Whether `other` has the given name of `one` as its surname, as in "Lin, Qiao" and "Qiao, L."."""
    return one.given in other.surnames and one.surnames[-1][:1] == other.given[:1]


def _years(one: str, other: str) -> Match:
    """A paper is often online in the year before it is printed."""
    match = _exactly(one, other)
    return CLOSE if match is DIFFERENT and abs(int(one[:4]) - int(other[:4])) == 1 else match


def _journals(one: str, other: str) -> Match:
    """They are the same if one name could abbreviate the other, word for word or by its initials."""
    if (match := _exactly(one, other)) is not DIFFERENT:
        return match
    short, long = sorted((one, other), key=len)
    cut, whole = short.split(), long.split()
    if len(cut) == 1 < len(whole):  # initials
        cut = list(short)
    return SAME if len(cut) == len(whole) and all(map(_abbreviates, cut, whole)) else DIFFERENT


def _abbreviates(short: str, long: str) -> bool:
    rest = iter(long)
    return long[0] == short[0] and all(letter in rest for letter in short)


def _abstracts(one: int, other: int) -> Match:
    words, most = sorted((one.bit_count(), other.bit_count()))
    if not words or most > SKETCH_BITS // 2:  # a whole paper sets so many bits that it seems to hold any abstract
        return UNKNOWN
    shared = (one & other).bit_count() / words
    if shared >= SAME_ABSTRACT:
        return SAME if words >= TELLING_ABSTRACT else UNKNOWN
    return CLOSE if shared >= CLOSE_ABSTRACT else DIFFERENT
