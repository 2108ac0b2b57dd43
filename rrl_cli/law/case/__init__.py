"""Which case a judgment decides. A field that neither the format nor the first page states plainly stays empty."""

from __future__ import annotations

from collections.abc import Sequence

from rrl_cli.core.records import Case
from rrl_cli.law.case.cover import Cover
from rrl_cli.law.case.dates import date_of
from rrl_cli.law.case.numbers import docket_of, own_citation
from rrl_cli.law.case.parties import name_of
from rrl_cli.law.case.style import court_cited, court_on, style_of, style_shown
from rrl_cli.law.passage import Passage

UNKNOWN = Case()
SIGNATURE = 600  # characters at the end in which a judgment may be signed and dated


def case_of(sentences: Sequence[Passage], known: Case = UNKNOWN, title: str = "") -> Case:
    """Finds the case's name, court, date, citation and docket.

    `known` is what the format's metadata says, and is kept. `title` is that of the file, such as a web page's.
    """
    if all(known):
        return known
    cover = Cover.of(sentences, title)
    cited = own_citation(cover)
    citation = known.citation or (cited.name if cited else "")
    court = court_cited(citation) or court_on(cover) or court_on(Cover([(known.court, False)]))
    style = style_of((court and court.style) or style_shown(cover))
    ending = " ".join(sentence.text for sentence in sentences[-12:])[-SIGNATURE:]
    return Case(
        known.case_name or name_of(cover, style, cited),
        known.court or (court.name if court else ""),
        known.date or date_of(cover, ending, style, citation),
        citation,
        known.docket or docket_of(cover, style),
    )
