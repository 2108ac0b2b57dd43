"""Gives each judgment of a brief or a page the others that cite it."""

from __future__ import annotations

import pickle
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from rrl_cli.exports.authorities.citing import Cite, citing
from rrl_cli.exports.authorities.folder import BY_YEAR, Folder, Judgment
from rrl_cli.exports.authorities.wording import COURT
from rrl_cli.exports.rows import DocumentRows
from rrl_cli.law.citations.treatment import TREATMENTS

GRAVITY = {treatment: rank for rank, treatment in enumerate([*TREATMENTS, ""])}
SPEAKERS = {
    "party": "by a party",
    "lower court": "by the court below",
    "quotation": "in a quotation",
    "editorial": "by an editor",
    "unknown": "speaker unknown",
}


class Citer(NamedTuple):
    """A judgment that cites another. `index` and `place` are of its sentence, and `remarks` say how it cites."""

    position: int
    index: int | None  # type: ignore[assignment]
    title: str
    place: str
    treatment: str
    remarks: str


class Links(NamedTuple):
    """`cited_by` has the gravest treatments first. Copies of a judgment share one list."""

    cites: list[Cite]
    cited_by: list[Citer]


def links_of(document: DocumentRows) -> Links:
    return document.links or Links(citing(document).cites, [])


def linked(documents: Iterable[DocumentRows]) -> Iterator[DocumentRows]:
    """The documents with their `links`. From the first judgment on, they wait in a file until all have been read."""
    numbered = enumerate(documents)
    for position, document in numbered:
        if document.is_judgment:
            yield from _linked(chain([(position, document)], numbered))
        else:
            yield document


def _linked(numbered: Iterable[tuple[int, DocumentRows]]) -> Iterator[DocumentRows]:
    with tempfile.TemporaryFile() as waiting, tempfile.TemporaryFile() as spool:
        folder, positions = Folder(spool), []
        for position, document in numbered:
            positions.append(position)
            pickle.dump((document, folder.add(position, document) if document.is_judgment else []), waiting)
        citers = _citers(folder)
        firsts = {judgment.position: judgment.first for judgment in folder.judgments}
        waiting.seek(0)
        for position in positions:
            document, cites = pickle.load(waiting)
            document.links = Links(cites, citers.get(firsts.get(position, position), []))
            yield document


def _citers(folder: Folder) -> dict[int, list[Citer]]:
    """By the first position of the cited judgment. Of a citing judgment's copies, one is listed."""
    found: dict[int, dict[int, Citer]] = {}
    for judgment, cite, match in folder.matched():
        if match:
            citer, own = _citer(judgment, cite, match.by), found.setdefault(match.judgment.first, {})
            own[judgment.first] = min(own.get(judgment.first, citer), citer, key=_gravity)
    return {first: sorted(own.values(), key=_gravity) for first, own in found.items()}


def _citer(judgment: Judgment, cite: Cite, by: str) -> Citer:
    case, source = judgment.case, cite.best
    title = " ".join(
        filter(None, [case.case_name or judgment.doc_id, case.citation or (case.date and f"({case.date})")])
    )
    remarks = [cite.treatment, speaker(source.whose), "matched by name" * (by == BY_YEAR)]
    return Citer(judgment.position, source.index, title, source.place, cite.treatment, ", ".join(filter(None, remarks)))


def speaker(whose: str) -> str:
    """Words that say who cites an authority, unless it is the court."""
    return "" if whose == COURT else SPEAKERS.get(whose, f"in a {whose}")


def _gravity(citer: Citer) -> int:
    return GRAVITY[citer.treatment]
