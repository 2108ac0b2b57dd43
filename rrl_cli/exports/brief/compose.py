"""A document's rows to a brief."""

from __future__ import annotations

from dataclasses import replace

from rrl_cli.core.labels import KNOWN
from rrl_cli.exports.brief.authorities import authorities, cited
from rrl_cli.exports.brief.budget import Draft
from rrl_cli.exports.brief.court import Voices, voices
from rrl_cli.exports.brief.excerpts import Excerpt, whole_excerpts, without_headings
from rrl_cli.exports.brief.frame import case_frame, named, plain_frame
from rrl_cli.exports.brief.parts import Brief, Part, count, place
from rrl_cli.exports.brief.ruling import with_ruling
from rrl_cli.exports.rows import DocumentRows, Row

CITED_SHARE = 0.1
NOTHING = "No sentence fits this brief."


def compose(document: DocumentRows, max_words: int) -> Brief:
    rows = document.whole()
    if len(rows) > 1 and rows[0].paragraph == rows[-1].paragraph:  # "1st paragraph" would help nobody to find a line
        rows = [replace(row, paragraph=0) for row in rows]
    selected = {row.index for row in document.rows}
    wanted = selected.intersection(row.index for row in without_headings(rows))
    heard = voices(rows)
    if not (document.is_judgment and any(row.voice or row.label in KNOWN for row in rows)):
        brief = plain_frame(document, heard, max_words)
        excerpts = [Excerpt.of(row) for row in _among(heard.court, wanted)]
        brief.parts.extend(Draft(excerpts, max_words - brief.words).filled())
    elif not _among(heard.court, selected) and (apart := _selected_opinions(heard, selected)):
        brief = case_frame(document, Voices(heard.court, [], None, False), max_words)
        _add_separate(brief, [_among(opinion, wanted) for opinion in apart], max_words)
    else:
        brief = case_frame(document, heard, max_words)
        operative = _among(heard.court, selected.intersection(document.outcome.sentences))
        _add_case(brief, _among(heard.court, wanted), operative, heard.seriatim, document.case.citation, max_words)
    if not brief.parts and brief.words + count(NOTHING) <= max_words:
        brief.notes.insert(0, NOTHING)
    return brief


def _add_case(brief: Brief, rows: list[Row], operative: list[Row], signed: bool, citation: str, limit: int) -> None:
    """Fills a judgment's brief: first the ruling, then the other sections, then the authorities.

    A share of the words is kept back for the authorities, which also get any that are left over.
    """
    ruling, others = with_ruling(rows, operative)
    if operative and Part("Ruling", [limb.line(signed) for limb in ruling]).words > limit - brief.words:
        warning = f"The ruling ({place(operative[0])}) is not given in full."
        brief.notes.extend([warning] * (brief.words + count(warning) <= limit))
    draft = Draft(sorted(ruling + others, key=lambda excerpt: excerpt.index), limit - brief.words, signed)
    for limb in ruling:
        draft.take(limb.index)
    sources = authorities(rows, citation)
    draft.budget -= sum(part.words for part in cited(sources, int(draft.budget * CITED_SHARE)))
    brief.parts.extend(draft.filled())
    brief.parts.extend(cited(sources, limit - brief.words))


def _add_separate(brief: Brief, opinions: list[list[Row]], limit: int) -> None:
    """Fills the brief when the filters select only dissents or concurrences.

    Each opinion gets one section, under a heading that cannot be mistaken for the court's ruling.
    """
    for number, rows in enumerate(opinions):
        heading = f"Not the court's decision: {named(rows[0])}" if rows else ""
        share = (limit - brief.words) // (len(opinions) - number)
        excerpts = [replace(excerpt, label=heading) for excerpt in whole_excerpts(rows)]
        brief.parts.extend(Draft(excerpts, share).filled())


def _selected_opinions(heard: Voices, selected: set[int]) -> list[list[Row]]:
    return [rows for rows in heard.separate if all(row.index in selected for row in rows)]


def _among(rows: list[Row], indices: set[int]) -> list[Row]:
    return [row for row in rows if row.index in indices]
