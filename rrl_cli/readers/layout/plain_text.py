"""The structure of a plain text, found without changing a character of it."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rrl_cli.core.records import Document, Span
from rrl_cli.readers.layout.anchors import NOT_FOUND
from rrl_cli.readers.layout.asides import Asides
from rrl_cli.readers.layout.footnotes import Footnotes
from rrl_cli.readers.layout.hyphens import Hyphens
from rrl_cli.readers.layout.indents import mark_indents
from rrl_cli.readers.layout.line_numbers import line_numbers
from rrl_cli.readers.layout.lines import TextLine, read_lines, with_line_feeds
from rrl_cli.readers.layout.outline import SourceParagraph, outline
from rrl_cli.readers.layout.pagination import find_heads
from rrl_cli.readers.layout.paragraphs import paragraphs
from rrl_cli.readers.layout.run_in import parted_at_numbers
from rrl_cli.readers.layout.spans import blanked, collapsed, merged
from rrl_cli.readers.layout.stamps import inline_furniture


@dataclass(frozen=True, slots=True)
class Markup:
    """What a markup language says of a text. `signs` are its markup; `items` and `quoted` are offsets of lines."""

    signs: Sequence[Span] = ()
    headings: Sequence[Span] = ()
    items: Sequence[int] = ()
    quoted: Sequence[int] = ()
    notes: Sequence[str] = ()
    asides: Asides = field(default_factory=Asides)
    note_offsets: Sequence[int] = ()


def lay_out(text: str, *, lift_notes: bool = True, markup: Markup | None = None) -> Document:
    """`text` with its paragraphs, pages and furniture. Without `lift_notes`, footnotes stay among the paragraphs."""
    markup = markup or Markup()
    asides = markup.asides
    unified = with_line_feeds(text)
    unmarked = blanked(unified, merged(markup.signs))
    numbers = list(line_numbers(unmarked))
    asides.add("line numbers", *(text[start:end] for start, end in numbers))
    unmarked = blanked(unmarked, numbers)
    inline = merged([*markup.signs, *numbers, *inline_furniture(unmarked, asides)])
    view = blanked(unified, inline)
    lines = parted_at_numbers(read_lines(view, unmarked), view)
    _apply(markup, lines)
    heads = find_heads(lines)
    asides.add("running heads", *(lines[index].text for index in sorted(heads)))
    footnotes = Footnotes(
        blanked(view, [(lines[i].start, lines[i].end) for i in sorted(heads)]), list(_pages(lines, heads))
    )
    body = footnotes.lift() if lift_notes else footnotes.lines
    kept = {line.start for line in body}
    groups = paragraphs(body)
    found = [SourceParagraph(" ".join(line.text for line in group), heading=group[0].heading) for group in groups]
    if markup.quoted:
        mark_indents(found, [group[0].quoted for group in groups], tagged=True)
    hyphens, marks = Hyphens(text), [note.mark for note in footnotes.notes if note.mark]
    return Document(
        text,
        blocks=outline(found, [(group[0].start, group[-1].end) for group in groups]),
        notes=[*(collapsed(hyphens.mend(note.text)) for note in footnotes.notes), *markup.notes, *asides.notes()],
        furniture=merged([*inline, *marks, *((ln.start, ln.end) for ln in lines if ln.start not in kept)]),
        page_starts=_page_starts(text),
        note_offsets=[*(note.mark[0] if note.mark else NOT_FOUND for note in footnotes.notes), *markup.note_offsets],
    )


def _apply(markup: Markup, lines: list[TextLine]) -> None:
    for start, end in markup.headings:
        index = bisect_right(lines, start, key=lambda line: line.end)
        if index < len(lines) and lines[index].start < end:
            lines[index].heading = lines[index].opens_paragraph = True
    for start in markup.items:
        if (index := bisect_right(lines, start, key=lambda line: line.end)) < len(lines):
            lines[index].opens_paragraph = True
    for start in markup.quoted:
        index = bisect_right(lines, start, key=lambda line: line.end)
        if index < len(lines) and lines[index].start - lines[index].indent <= start:
            lines[index].quoted = True
            lines[index].opens_paragraph |= not lines[index - 1].quoted


def _page_starts(text: str) -> list[int]:
    return [0, *(feed.end() for feed in re.finditer("\f", text))] if "\f" in text else []


def _pages(lines: list[TextLine], heads: set[int]) -> Iterator[list[TextLine]]:
    """The runs of lines between one head or form feed and the next."""
    page: list[TextLine] = []
    for index, line in enumerate(lines):
        if page and (index in heads or line.after_form_feed):
            yield page
            page = []
        if index not in heads:
            line.after_furniture |= index - 1 in heads
            page.append(line)
    if page:
        yield page
