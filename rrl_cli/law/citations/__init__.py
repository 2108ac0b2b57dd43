"""The authorities that a judgment cites, each in one spelling and without the page or paragraph that is pointed to."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rrl_cli.law.citations.american import American, is_american
from rrl_cli.law.citations.identifiers import identifiers
from rrl_cli.law.citations.series import reported
from rrl_cli.law.citations.shapes import Cited, Shape, shapes

DIGIT = re.compile("[0-9]")


def citations_in(texts: Sequence[str]) -> list[list[str]]:
    """The citations in each sentence of one document, in the order of the text and without repeats."""
    return [list(dict.fromkeys([cited.name for cited in found])) if found else [] for found in located(texts)]


def located(texts: Sequence[str]) -> list[list[Cited]]:
    """Each sentence's citations, with their offsets. A short form ("410 U.S., at 153") gets the full one's name."""
    candidates = {
        index: shapes(text, digit.start()) for index, text in enumerate(texts) if (digit := DIGIT.search(text))
    }
    american = American() if is_american(texts, candidates.values()) else None
    found: list[list[Cited]] = [[] for _ in texts]
    for index, in_sentence in candidates.items():
        found[index] = _in_sentence(texts[index], in_sentence, american)
    return found


def _in_sentence(text: str, candidates: list[Shape], american: American | None) -> list[Cited]:
    found = identifiers(text)
    end = 0
    for shape in candidates:
        if shape.start() >= end and (cited := _read(shape, american)):
            found.append(cited)
            end = cited.end
    if american:
        found = american.completed(text, found)
    return sorted(found) if len(found) > 1 else found


def _read(shape: Shape, american: American | None) -> Cited | None:
    """Reads a candidate as a US citation or as another country's, trying the likelier first.

    Some abbreviations serve two countries: 12 A.D. 560 is New York's, and 1934 AD 560 South Africa's.
    """
    if american is None:
        return reported(shape)
    if shape["volume"]:
        return american.reported(shape) or reported(shape)
    return reported(shape) or american.reported(shape)
