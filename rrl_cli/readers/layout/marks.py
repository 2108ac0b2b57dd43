"""Raised text: an exponent, which stays, or a footnote mark, which goes.

The words before it seldom prove which it is, so a reader writes `pending_superscript(text)` in its place, and
`settle` decides once the notes are known.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import chain
from typing import NamedTuple

from rrl_cli.readers.layout.anchors import Mark
from rrl_cli.readers.layout.asides import Asides
from rrl_cli.readers.layout.cues import NOTE_MARK
from rrl_cli.readers.layout.outline import SourceParagraph
from rrl_cli.readers.scripts import raised

OPEN, CLOSE = "\ufdd0", "\ufdd1"  # Unicode keeps these for a program's own use
PENDING = re.compile(rf"{OPEN}([^{OPEN}{CLOSE}]*){CLOSE}")
FRACTION = re.compile(rf"(\d?){OPEN}(\d{{1,3}}){CLOSE}([/⁄])([\d₀-₉]{{1,3}})")
LEVEL_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
LABEL = re.compile(rf"[\s({OPEN}]*+{NOTE_MARK.pattern}")
UNIT = re.compile(r"(?:[\d/·] ?(?:[ms]|in|sec)|(?<![^\W\d])(?:[cdkmnµμ]m|ft|yds?|mi)|\d ?(?:met(?:re|er)s?|feet))$")
TIMES_TEN = re.compile(r"(?:\d ?[xX*·⋅]|×)\s?10$")
SUM = re.compile(r"[(\[][^()\[\]]*(?:[+−=×÷*]|\b\w ?[-–/] ?\w\b| [-–x] \d|(?<=\()\d+\.\d+(?=\)))[^()\[\]]*[)\]]$")
NUMBER = re.compile(r"\d+(?:[.,]\d+)*$")
YEAR = re.compile(r"(?:1[6-9]|20)\d\d")
WORD = re.compile(r"[^\W\d_]+$")
ISOTOPE = re.compile(r"(?!A |I |A[nst]\b|B[ey]\b|He\b|I[dfnt]\b|M[rsy]\b|No\b|O[fn]\b|So\b|To\b|We\b)[A-Z][a-z]?\b")
LONGEST_SCRIPT = 60  # more than this, raised or lowered, is small print or comes of a tag that was left open
REACH = 30  # characters


class Odds(IntEnum):
    """How much a raised number looks like an exponent, from what it is attached to."""

    MARK = 0  # after a stop or a name
    AFTER_WORD = 1  # or after a year or a bracket
    EVEN = 2  # after a number, as in "Article 12¹", two letters or a sum
    LIKELY = 3  # after 10 or a single letter
    SURE = 4


class Settled(NamedTuple):
    """A text without its footnote marks."""

    text: str
    marks: list[Mark]


def pending_superscript(text: str) -> str:
    return f"{OPEN}{text}{CLOSE}" if text.strip() else text


def with_superscripts(text: str) -> str:
    """`text` with all that is raised written out, as in a footnote, which has no marks of its own."""
    return PENDING.sub(_written, _prepared(text)) if OPEN in text else text


def settle(
    paragraphs: list[SourceParagraph], notes: Iterable[str], asides: Asides, free: Iterable[str] = ()
) -> list[str]:
    """Takes the marks out of `paragraphs` and writes out their exponents. Returns `notes`, written out too.

    `free` are the labels of those notes to which no link or automatic mark refers, so that a typed one may.
    """
    labels = {*free, *labels_of(p.text for p in paragraphs if p.text.lstrip().startswith(OPEN))}
    for paragraph, (text, marks) in zip(paragraphs, settled([p.text for p in paragraphs], labels), strict=True):
        paragraph.text = text
        set_aside(marks, labels, asides)
    return [with_superscripts(note) for note in notes]


def labels_of(notes: Iterable[str]) -> set[str]:
    return {label[1] for note in notes if (label := LABEL.match(note))}


def mark_after(label: str, parts: Sequence[str]) -> Mark:
    """The mark that follows these pieces of a paragraph."""
    return Mark(label, PENDING.sub("", "".join(part[-10 * REACH :] for part in parts[-2 * REACH :]))[-10 * REACH :])


def set_aside(marks: Sequence[Mark], labels: Collection[str], asides: Asides) -> None:
    """Those that have no footnote are also listed, since they would leave no trace and may have been something else."""
    asides.marks += marks
    strays = (mark for mark in marks if mark.label not in labels)
    asides.add("footnote marks", *("".join(before.split()[-1:])[-REACH:] + raised(label) for label, before in strays))


def settled(texts: Sequence[str], labels: Collection[str]) -> Iterator[Settled]:
    """Removes each text's footnote marks and writes out its exponents. `labels` are those of the known notes."""
    texts = [_prepared(text) if OPEN in text else text for text in texts]
    found = [[(match, *_weighed(match)) for match in PENDING.finditer(text)] if OPEN in text else [] for text in texts]
    claims: dict[str, Odds] = {}
    for _, label, odds in chain.from_iterable(found):
        claims[label] = min(odds, claims.get(label, odds))
    for text, raisings in zip(texts, found, strict=True):
        parts, marks, position = [], [], 0
        for match, label, odds in raisings:
            parts.append(text[position : match.start()])
            if _is_mark(label, odds, labels, claims):
                marks.append(mark_after(label, parts))
                parts.append(_around(match))
            else:
                parts.append(_written(match))
            position = match.end()
        yield Settled("".join([*parts, text[position:]]), marks)


def _prepared(text: str) -> str:
    """Joins raised runs that touch, and writes fractions on the line: 2 1/2."""
    return FRACTION.sub(
        lambda m: f"{m[1]}{' ' * len(m[1])}{m[2]}{m[3]}{m[4].translate(LEVEL_DIGITS)}", text.replace(CLOSE + OPEN, "")
    )


def _before(match: re.Match[str]) -> str:
    """The last few words, however much the markup has indented them."""
    text = match.string[max(0, match.start() - 10 * REACH) : match.start()].replace(OPEN, "").replace(CLOSE, "")
    return " ".join(text.split())[-REACH:] + " " * text[-1:].isspace()


def _opens(match: re.Match[str]) -> bool:
    return not _before(match).strip()


def _is_isotope(match: re.Match[str]) -> bool:
    alone = not _before(match)[-1:].strip(" \n\t\xa0([/-")
    return alone and match[1][-1].isdecimal() and ISOTOPE.match(match.string, match.end()) is not None


def _written(match: re.Match[str]) -> str:
    """Writes out raised text as a superscript. A number that opens a paragraph is written on the line instead."""
    if _opens(match) and NOTE_MARK.fullmatch(match[1].strip().rstrip(".")) and not _is_isotope(match):
        return f"{match[1]} "
    return "°" if match[1] in ("o", "O") and _before(match)[-1:].isdecimal() else raised(match[1])


def _around(match: re.Match[str]) -> str:
    """The stop or space that was raised along with a mark."""
    rest = match[1][len(match[1].rstrip(" \xa0.,;")) :]
    return rest or " " * (match[1][0].isspace() and match.string[match.end() : match.end() + 1].isalnum())


def _weighed(match: re.Match[str]) -> tuple[str, Odds]:
    text, before = match[1].strip().rstrip(".,;"), _before(match)
    mark = NOTE_MARK.fullmatch(text)
    if mark is None or _opens(match) or _is_isotope(match) or match.string.startswith(("/", "⁄"), match.end()):
        return "", Odds.SURE
    if text != mark[1] or "," in text:
        return mark[1], Odds.MARK
    if text in ("2", "3") and UNIT.search(before.rstrip()):
        return text, Odds.SURE
    return text, _odds(before.rstrip()) if text.isdecimal() or WORD.search(before) else Odds.MARK


def _odds(before: str) -> Odds:
    if TIMES_TEN.search(before):
        return Odds.SURE
    if number := NUMBER.search(before):
        return Odds.AFTER_WORD if YEAR.fullmatch(number[0]) else Odds.LIKELY if number[0] == "10" else Odds.EVEN
    if word := WORD.search(before):
        letters = len(word[0]) + 2 * before[: word.start()].endswith(("'", "’"))
        if letters > 2 and word[0].istitle() and word[0] not in ("Chi", "Tau"):  # the end of a case's name
            return Odds.MARK
        return Odds.LIKELY if letters == 1 else Odds.EVEN if letters == 2 else Odds.AFTER_WORD
    return Odds.EVEN if SUM.search(before) else Odds.AFTER_WORD if before.endswith(")") else Odds.MARK


def _is_mark(label: str, odds: Odds, labels: Collection[str], claims: dict[str, Odds]) -> bool:
    """Whether a raised number is a footnote mark.

    Of several with one label, the note belongs to the one that is least like an exponent. `claims` has its odds, by
    label.
    """
    if odds in (Odds.MARK, Odds.SURE):
        return odds is Odds.MARK
    if label in labels:
        return odds is Odds.AFTER_WORD or odds is claims[label]
    if not label.isdecimal():
        return odds is Odds.AFTER_WORD
    neighbours = sum(claims.get(str(int(label) + step), Odds.SURE) <= Odds.AFTER_WORD for step in (-1, 1))
    if odds is Odds.AFTER_WORD:  # with no note and no series, "height²" and "uranium²³⁵" stay
        return neighbours > 0 or not (label in ("2", "3") or len(label) > 2)
    return odds is Odds.EVEN is claims[label] and neighbours == 2
