"""The bylines that have an opinion's prose below them, unlike a list of the bench or a signature."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rrl_cli.core.records import SEPARATE
from rrl_cli.law.speakers.paragraphs import JudgmentParagraph
from rrl_cli.readers.layout.judges import cue, surname
from rrl_cli.readers.layout.opinions import CONTENTS, Byline

NEAR = 5  # paragraphs, of headings and the like, between a byline and the first prose


@dataclass(slots=True)
class Opinion:
    """An opinion, from the paragraph `start` on. `form` is its byline's, or "formal" if a court's formula opens it."""

    start: int
    kind: str = ""
    authors: tuple[str, ...] = ()
    joined: tuple[str, ...] = ()
    form: str = "unsigned"

    @property
    def signers(self) -> set[str]:
        return set(map(surname, self.authors))

    @property
    def bench(self) -> set[str]:
        return {surname(name) for name in (*self.authors, *self.joined)}


def bylines_from(start: int, paragraphs: Sequence[JudgmentParagraph], quoted: set[int]) -> Iterator[Opinion]:
    """Yields a possible opinion for each byline from `start` on. A title and the name under it count as one."""
    lines = [
        (index, line)
        for index, paragraph in enumerate(paragraphs)
        if (line := paragraph.byline)
        and index >= start
        and paragraph.start not in quoted
        and not _is_in_cover(paragraphs, index)
    ]
    pending: Opinion | None = None
    for (index, line), following in zip(lines, [*(at for at, _ in lines[1:]), len(paragraphs)], strict=False):
        if pending and _belongs(pending, line):
            opinion = _merged(pending, index, line)
        else:
            opinion = Opinion(index, line.opinion, line.authors, line.joined, line.form)
        prose = _has_prose_below(paragraphs, index, following, opinion)
        listed = opinion.form == "bare" and not opinion.kind and _is_listed(paragraphs, index, len(opinion.authors))
        last = following == len(paragraphs) and opinion.form == "signed" and bool(opinion.kind)
        if (prose and not listed) or last:
            yield opinion
        pending = opinion if not prose and (following - index <= NEAR or opinion.form == "announcement") else None


def _has_prose_below(paragraphs: Sequence[JudgmentParagraph], index: int, end: int, opinion: Opinion) -> bool:
    """Whether prose comes before the next byline and any line of a cover sheet, and soon after a bare name."""
    bare = opinion.form == "bare"
    for at in range(index, end):
        paragraph = paragraphs[at]
        if opinion.kind in SEPARATE and cue("judgment_titles").match(paragraph.text):
            return False
        if cue("fields", re.IGNORECASE).match(paragraph.text) or (bare and at > index + NEAR):
            return False
        if paragraph.has_reasons:
            return True
        bare = bare and not CONTENTS.match(paragraph.text)
    return False


def _is_in_cover(paragraphs: Sequence[JudgmentParagraph], index: int) -> bool:
    """Whether a byline is part of the cover. Markup sometimes ends the cover with the first real byline."""
    below = paragraphs[index : index + 2]
    signed = below[0].byline is not None and below[0].byline.form == "signed"
    return below[0].first.voice == "editorial" and (below[-1].first.voice == "editorial" or not signed)


def _belongs(pending: Opinion, line: Byline) -> bool:
    if line.form == "announcement":
        return False
    if not pending.authors:
        return line.form != "title" or not line.opinion
    return {*map(surname, line.authors)} <= pending.bench and (bool(line.authors) or pending.form == "announcement")


def _merged(pending: Opinion, index: int, line: Byline) -> Opinion:
    form = pending.form if pending.form == "announcement" or line.form == "bare" else line.form
    kind = line.opinion if line.opinion and line.form != "unsigned" else pending.kind or line.opinion
    start = index if pending.form in ("bare", "summary") and line.form == "signed" else pending.start
    return Opinion(
        start,
        kind,
        line.authors or pending.authors,
        tuple(dict.fromkeys(pending.joined + pending.authors + line.joined)),
        form,
    )


def _is_listed(paragraphs: Sequence[JudgmentParagraph], index: int, names: int) -> bool:
    """Whether the line ends a list of the bench or of signatures, or is the bench above the court's order."""
    above = paragraphs[index - 1].byline if index else None
    if above and above.form == "bare":
        return True
    return names > 1 and any(cue("orders").match(below.text) for below in paragraphs[index + 1 : index + NEAR])
