"""A labelled document as coloured text, with each role named in the margin."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from itertools import groupby

from rich.console import Console
from rich.style import Style
from rich.text import Text

from rrl_cli.cli.console import plain
from rrl_cli.exports.layout import ShownParagraph, paragraphs
from rrl_cli.exports.roles import Palette
from rrl_cli.exports.rows import DocumentRows, StoredRow
from rrl_cli.readers.layout.asides import footnotes

MAX_WIDTH = 110
MAX_MARGIN = 18


class Reading:
    """Prints labelled documents to stdout. With `color` unset, it uses colour only on a terminal."""

    def __init__(self, color: bool | None) -> None:
        self._console = Console(force_terminal=color, color_system=None if color is False else "auto")
        self._palette = Palette()

    def show(self, document: DocumentRows) -> None:
        margin = min(MAX_MARGIN, max(self._name(row.label).cell_len for row in document.rows))
        lines = [_text(document.title or document.doc_id, "bold underline"), Text()]
        for paragraph in paragraphs(document.in_order()):
            lines += [*self._paragraph(paragraph, margin), Text()]
        for note in footnotes(document.notes):
            lines += [*self._wrapped(_text(note, "dim"), 0), Text()]
        with self._console.capture() as capture:  # Rich itself would exit with 1 on a closed pipe
            self._console.print(Text("\n").join(lines), soft_wrap=True)
        sys.stdout.buffer.write(capture.get().encode())
        sys.stdout.buffer.flush()

    def _paragraph(self, paragraph: ShownParagraph, margin: int) -> Iterator[Text]:
        indent = Text(" " * (margin + 3))
        for line in _signposts(paragraph):
            yield indent + line
        for label, rows in groupby(paragraph.rows, key=lambda row: row.label):
            colour = Style(color=self._palette.role(label).colour)
            name = self._name(label)
            name.truncate(margin, overflow="ellipsis")
            for line in self._wrapped(Text(" ").join(map(self._sentence, rows)), margin + 3):
                name.align("right", margin)
                line.stylize("bold" if paragraph.is_heading else "")
                yield Text.assemble(Text.assemble(name, " ┃ ", style=colour), line)
                name = Text()

    def _sentence(self, row: StoredRow) -> Text:
        if not row.review:
            return _text(row.text)
        doubt = f"[or {self._palette.role(row.runner_up).title}?]" if row.runner_up else "[doubtful]"
        return Text.assemble(_text(row.text, "underline"), " ", _text(doubt, "dim"))

    def _name(self, label: str) -> Text:
        return _text(self._palette.role(label).title, "bold")

    def _wrapped(self, text: Text, margin: int) -> Iterator[Text]:
        for line in text.wrap(self._console, max(20, min(MAX_WIDTH, self._console.width) - margin)):
            line.rstrip()
            yield line


def _signposts(paragraph: ShownParagraph) -> Iterator[Text]:
    if paragraph.skipped:
        yield _text(f"[{paragraph.skipped:,} not shown]", "dim")
    if paragraph.opinion:
        yield _text(f"══ {paragraph.opinion} ══", "bold")
    if paragraph.heading:
        yield _text(paragraph.heading, "bold")
    place = [f"¶{paragraph.number}" if paragraph.number else "", f"p. {paragraph.page}" if paragraph.page else ""]
    if any(place):
        yield _text(", ".join(filter(None, place)), "dim")


def _text(words: str, style: str = "") -> Text:
    return Text(plain(" ".join(words.split())), style)
