"""The authorities that a judgment cites, each in one spelling and without the page or paragraph that is pointed to."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rrl_cli.law.citations.american import American, is_american
from rrl_cli.law.citations.identifiers import identifiers
from rrl_cli.law.citations.series import reported
from rrl_cli.law.citations.shapes import Cited, Shape, shapes

DIGIT = re.compile("[0-9]")
STAR_PAGE = re.compile(r"(?<!at )(?<!\*)\[?\*{1,3}[0-9]{1,5}\]? ")
PINPOINTS = re.compile(r"[0-9, –-]*")
NUMBER_OF_SOMETHING = re.compile(r"(?i)(?:(?<!opinion )(?<!citation )\bnos?\.|\bart\.|\barticle|\bsection|§):? ?$")
CODE_NUMBER = re.compile(r"[0-9]+[A-Z][A-Za-z]?\.?")  # all but the last part of 112PA24 or 42A.753


def citations_in(texts: Sequence[str]) -> list[list[str]]:
    """The citations in each sentence of one document, in the order of the text and without repeats."""
    return [list(dict.fromkeys([cited.name for cited in found])) if found else [] for found in located(texts)]


def located(texts: Sequence[str]) -> list[list[Cited]]:
    """Each sentence's citations, with their offsets. A short form ("410 U.S., at 153") gets the full one's name."""
    stars = {index: list(STAR_PAGE.finditer(text)) for index, text in enumerate(texts) if "*" in text}
    texts = [STAR_PAGE.sub("", text) if index in stars else text for index, text in enumerate(texts)]
    candidates = {
        index: shapes(text, digit.start()) for index, text in enumerate(texts) if (digit := DIGIT.search(text))
    }
    american = American() if is_american(texts, candidates.values()) else None
    found: list[list[Cited]] = [[] for _ in texts]
    for index, in_sentence in candidates.items():
        found[index] = _in_sentence(texts[index], in_sentence, american)
    for index, removed in stars.items():
        found[index] = [_around(cited, removed) for cited in found[index]]
    return found


def _around(cited: Cited, removed: list[re.Match[str]]) -> Cited:
    """The citation at the offsets that it had before the star pages were `removed` from its sentence."""
    start, end, name = cited
    for star in removed:
        start += len(star[0]) * (star.start() <= start)
        end += len(star[0]) * (star.start() < end)
    return Cited(start, end, name)


def _in_sentence(text: str, candidates: list[Shape], american: American | None) -> list[Cited]:
    found = identifiers(text)
    end = 0
    for shape in candidates:
        if shape.start() >= end and not _is_another_number(shape, end) and (cited := _read(shape, american)):
            found.append(cited)
            end = cited.end
    if american:
        found = american.completed(text, found)
    return sorted(found) if len(found) > 1 else found


def _is_another_number(shape: Shape, last_end: int) -> bool:
    """Whether the candidate is a docket, an article's number or the end of a figure such as 2,400.

    A comma with no space after it is allowed where the last citation, which ends at `last_end`, runs up to it.
    """
    text, start = shape.string, shape.start()
    if not text[start].isdigit():
        return False
    if text[start - 1 : start] == "," and text[start - 2 : start - 1].isdigit():
        return not (last_end and PINPOINTS.fullmatch(text, last_end, start))
    return bool(CODE_NUMBER.fullmatch(shape[0]) or NUMBER_OF_SOMETHING.search(text, max(0, start - 10), start))


def _read(shape: Shape, american: American | None) -> Cited | None:
    """Reads a candidate as a US citation or as another country's, trying the likelier first.

    Some abbreviations serve two countries: 12 A.D. 560 is New York's, and 1934 AD 560 South Africa's.
    """
    if american is None:
        return reported(shape)
    if shape["volume"]:
        return american.reported(shape) or reported(shape)
    return reported(shape) or american.reported(shape)
