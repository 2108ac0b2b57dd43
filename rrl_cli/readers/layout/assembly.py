"""A document made from the paragraphs that a reader found."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from rrl_cli.core.records import SET_OFF, Document
from rrl_cli.readers.layout.cues import closes, is_marker, runs_on
from rrl_cli.readers.layout.hyphens import Hyphens
from rrl_cli.readers.layout.outline import SourceParagraph, outline
from rrl_cli.readers.layout.spans import collapsed

SEPARATOR = "\n\n"
INNER_STOP = re.compile(r"[a-z]{3}[.?!][”’\"']?\s+[A-Z]")


def assemble(
    paragraphs: list[SourceParagraph], notes: Iterable[str] = (), title: str = "", paged: bool = False
) -> Document:
    """Joins broken words and collapses whitespace. If `paged`, each form feed in a paragraph turns the page."""
    notes = list(notes)
    hyphens = Hyphens("\n".join([*(paragraph.text for paragraph in paragraphs), *notes]))
    kept, spans, page_starts, position = [], [], [0], 0
    for paragraph in paragraphs:
        text, turns = _flattened(hyphens.mend(paragraph.text, keep_form_feeds=True))
        page_starts += [position + turn for turn in turns]
        if text:
            kept.append(replace(paragraph, text=text))
            spans.append((position, position + len(text)))
            position += len(text) + len(SEPARATOR)
    return Document(
        SEPARATOR.join(paragraph.text for paragraph in kept),
        title=collapsed(title),
        blocks=outline(kept, spans),
        notes=[text for note in notes if (text := collapsed(hyphens.mend(note)))],
        page_starts=page_starts if paged else [],
    )


def _flattened(text: str) -> tuple[str, list[int]]:
    """`text` on one line, and the offsets in it at which form feeds stood."""
    parts: list[str] = []
    turns, length, space = [], 0, False
    for piece in text.split("\f"):
        words = collapsed(piece)
        gap = " " if words and length and (space or piece[0].isspace()) else ""
        turns.append(length + len(gap))
        parts += [gap, words]
        length += len(gap) + len(words)
        space = piece[-1:].isspace() or (space and not words)
    return "".join(parts), turns[1:]


def rejoined(paragraphs: Iterable[SourceParagraph]) -> list[SourceParagraph]:
    """Puts together what markup split: a number and its paragraph, or the halves of a sentence."""
    groups: list[list[SourceParagraph]] = []
    for paragraph in paragraphs:
        paragraph.text = paragraph.text.strip()
        if not paragraph.text:
            continue
        if groups and _continues(groups[-1][-1], paragraph):
            groups[-1].append(paragraph)
        else:
            groups.append([paragraph])
    return [group[0] if len(group) == 1 else _joined(group) for group in groups]


def _joined(group: list[SourceParagraph]) -> SourceParagraph:
    """Joins paragraphs into one. It keeps their voice only if they agree, so a part quotation is the court's."""
    voices = {paragraph.voice for paragraph in group if not is_marker(paragraph.text)}
    text = "\n".join(paragraph.text for paragraph in group)
    return replace(group[0], text=text, voice=voices.pop() if len(voices) == 1 else "")


def _continues(above: SourceParagraph, below: SourceParagraph) -> bool:
    if above.heading or above.opinion != below.opinion:
        return False
    if below.heading or below.label:
        return is_marker(above.text) and not below.label and closes(above.text)
    if above.voice != below.voice and not is_marker(above.text) and not _is_quoted_phrase(above, below):
        return False
    return runs_on(above.text, below.text)


def _is_quoted_phrase(*pair: SourceParagraph) -> bool:
    """Whether one of the two may be a quotation of less than a sentence, which can be part of the court's sentence."""
    return any(p.voice in ("quotation", *SET_OFF) and not INNER_STOP.search(p.text) for p in pair)
