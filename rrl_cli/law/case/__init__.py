"""Which case a judgment decides. A field that neither the format nor the first page states clearly stays empty."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from rrl_cli.core.records import Case
from rrl_cli.law.case.cover import Cover
from rrl_cli.law.case.dates import date_of
from rrl_cli.law.case.numbers import docket_of, own_citation
from rrl_cli.law.case.parties import name_of
from rrl_cli.law.case.pieces import name_from_pieces
from rrl_cli.law.case.style import court_and_style
from rrl_cli.law.linear import Weights, learnt
from rrl_cli.law.sentences import AnySentence

UNKNOWN = Case()


def case_of(
    sentences: Sequence[AnySentence],
    known: Case = UNKNOWN,
    title: str = "",
    models: Mapping[str, Weights] | None = None,
) -> Case:
    """Finds the case's name, court, date, citation and docket.

    `known` is what the format's metadata says, and is kept. `title` is that of the file, such as a web page's.
    `models` replace the shipped ones.
    """
    if all(known):
        return known
    cover = Cover.of(sentences, title)
    cited = own_citation(cover)
    citation = known.citation or (cited.name if cited else "")
    court, style = court_and_style(cover, citation, known.court)
    models = models or learnt("case")
    return Case(
        known.case_name or name_of(cover, style, cited) or name_from_pieces(sentences, models),
        known.court or court,
        known.date or date_of(sentences, cover, style, citation, models["date"]),
        citation,
        known.docket or docket_of(cover, style),
    )
