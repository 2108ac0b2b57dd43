"""A document's rows to a brief."""

from __future__ import annotations

from dataclasses import replace

from rrl_cli.exports.brief.authorities import authorities, cited
from rrl_cli.exports.brief.budget import Draft
from rrl_cli.exports.brief.court import Voices, voices
from rrl_cli.exports.brief.excerpts import Excerpt, whole_excerpts, without_headings
from rrl_cli.exports.brief.frame import case_frame, named, plain_frame
from rrl_cli.exports.brief.issues import arranged
from rrl_cli.exports.brief.parts import Brief, BriefSection, count, place
from rrl_cli.exports.brief.reported import attributed
from rrl_cli.exports.brief.ruling import WholeRuling, with_ruling
from rrl_cli.exports.places import placed
from rrl_cli.exports.rows import DocumentRows, StoredRow

CITED_SHARE = 0.1
RULING_SHARE = 0.25  # of the words, beyond which orders on costs and the like are left out
NOTHING = "No sentence fits this brief."


def compose(document: DocumentRows, max_words: int) -> Brief:
    rows = placed(document)
    selected = {row.index for row in document.rows}
    wanted = selected.intersection(row.index for row in without_headings(rows))
    heard = voices(rows)
    if not document.is_judgment:
        brief = plain_frame(document, heard, max_words)
        excerpts = [Excerpt.of(row) for row in _among(heard.court, wanted)]
        brief.parts.extend(Draft(excerpts, max_words - brief.words).filled())
    elif not _among(heard.court, selected) and (apart := _selected_opinions(heard, selected)):
        brief = case_frame(document, Voices(heard.court, [], None, False), max_words)
        _add_separate(brief, [_among(opinion, wanted) for opinion in apart], max_words)
    else:
        brief = case_frame(document, heard, max_words)
        operative = _among(heard.court, selected.intersection(document.outcome.sentences))
        _add_case(brief, _among(heard.court, wanted), operative, heard.seriatim, document, max_words)
    if not brief.parts and brief.words + count(NOTHING) <= max_words:
        brief.notes.insert(0, NOTHING)
    return brief


def _add_case(
    brief: Brief, rows: list[StoredRow], operative: list[StoredRow], signed: bool, document: DocumentRows, limit: int
) -> None:
    """Fills a judgment's brief: first the ruling, then the other sections, then the authorities.

    A share of the words is kept back for the authorities, which also get any that are left over.
    """
    ruling, others = with_ruling(rows, operative)
    limbs = _within(ruling, brief, signed, limit)
    others = attributed(others, rows, ruling.limbs)
    draft = Draft(arranged(limbs + others), limit - brief.words, signed)
    for limb in limbs:
        draft.take(limb.index)
    sources = authorities(document, rows)
    draft.budget -= sum(part.words for part in cited(sources, int(draft.budget * CITED_SHARE)))
    brief.parts.extend(draft.filled())
    brief.parts.extend(cited(sources, limit - brief.words))


def _within(ruling: WholeRuling, brief: Brief, signed: bool, limit: int) -> list[Excerpt]:
    """As much of the ruling as there are words for. A note says so if that is not all, or if it breaks off."""
    limbs, room = list(ruling.limbs), limit - brief.words
    for order in ruling.further:
        if _words([*limbs, order], signed) <= room * RULING_SHARE:
            limbs.append(order)
    whole = len(limbs) == len(ruling.limbs) + len(ruling.further) and _words(limbs, signed) <= room
    if limbs and (not whole or any(limb.text.endswith((":", ":-")) for limb in limbs)):
        warning = f"The ruling ({place(min(limbs, key=lambda limb: limb.index).rows[0])}) is not given in full."
        brief.notes.extend([warning] * (count(warning) <= room))
    return limbs


def _words(limbs: list[Excerpt], signed: bool) -> int:
    return BriefSection("Ruling", [limb.line(signed) for limb in limbs]).words


def _add_separate(brief: Brief, opinions: list[list[StoredRow]], limit: int) -> None:
    """Fills the brief when the filters select only dissents or concurrences.

    Each opinion gets one section, under a heading that cannot be mistaken for the court's ruling.
    """
    for number, rows in enumerate(opinions):
        heading = f"Not the court's decision: {named(rows[0])}" if rows else ""
        share = (limit - brief.words) // (len(opinions) - number)
        excerpts = [replace(excerpt, label=heading) for excerpt in whole_excerpts(rows)]
        brief.parts.extend(Draft(excerpts, share).filled())


def _selected_opinions(heard: Voices, selected: set[int]) -> list[list[StoredRow]]:
    return [rows for rows in heard.separate if all(row.index in selected for row in rows)]


def _among(rows: list[StoredRow], indices: set[int]) -> list[StoredRow]:
    return [row for row in rows if row.index in indices]
