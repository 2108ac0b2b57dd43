"""A Word document's paragraphs, as they stand with every change accepted."""

from __future__ import annotations

from collections.abc import Iterable

from rrl_cli.readers.judgments.docx.numbering import Numbering
from rrl_cli.readers.judgments.docx.runs import Runs
from rrl_cli.readers.judgments.docx.styles import Styles
from rrl_cli.readers.layout.cues import is_cell_number
from rrl_cli.readers.layout.headings import is_prose
from rrl_cli.readers.layout.indents import Margins, inset, mark_indents
from rrl_cli.readers.layout.outline import SourceParagraph
from rrl_cli.readers.xml import Element, name


class Body:
    def __init__(self, styles: Styles, numbering: Numbering, runs: Runs) -> None:
        self._styles, self._numbering, self._runs = styles, numbering, runs
        self._paragraphs: list[SourceParagraph] = []
        self._margins: list[Margins] = []
        self._carried: list[str] = []  # the paragraphs whose marks are gone, and which so run into the next
        self._place: Element | None = None  # the cell or the body that they are in
        self._number_cell: Element | None = None

    def add(self, element: Element) -> int:
        """Adds a paragraph, and returns the number of characters that it shows."""
        text = self._runs.text(element)
        place = next(element.iterancestors("{*}tc", "{*}txbxContent", "{*}body"), None)
        boxed = place is not None and name(place) == "txbxContent"
        if not boxed and place is not self._place:
            self.extend([])
            self._place = place
        if not boxed and self._styles.lacks_mark(element):
            self._carried.append(text)
        elif boxed:
            self._append(element, text)
        else:
            self._append(element, "".join([*self._carried, text]))
            self._carried = []
            self._join_number(place)
        return len(text) + 1

    def extend(self, paragraphs: Iterable[SourceParagraph]) -> None:
        """Adds paragraphs that come from elsewhere, after any that is waiting for its end."""
        added = [*([SourceParagraph("".join(self._carried))] if self._carried else []), *paragraphs]
        self._paragraphs += added
        self._margins += [(0, 0)] * len(added)
        self._carried = []

    def finish(self) -> list[SourceParagraph]:
        self.extend([])
        mark_indents(self._paragraphs, inset(self._paragraphs, self._margins))
        return self._paragraphs

    def _append(self, element: Element, text: str) -> None:
        """Appends a paragraph with its automatic number.

        An empty one uses up a number, unless it is a section break.
        """
        if not text.strip() and element.find("{*}pPr/{*}sectPr") is not None:
            return
        properties = self._styles.properties(element)
        number, level = self._numbering.next(properties)
        if not number:
            number, level = self._numbering.next_field(element, self._styles.of(properties.style))
        label = number if level == 0 and not (properties.heading and len(text) < 100) else ""
        if text.strip():
            self._paragraphs.append(
                SourceParagraph(f"{number} {text}", label, properties.heading, voice=properties.voice)
            )
            self._margins.append(properties.margins)

    def _join_number(self, cell: Element | None) -> None:
        """Joins a number that is alone in a row's first cell to the prose in the second."""
        if cell is None or name(cell) != "tc" or not self._paragraphs:
            self._number_cell = None
            return
        last, before = self._paragraphs[-1], next(cell.itersiblings("{*}tc", preceding=True), None)
        if before is not None and before is self._number_cell and is_prose(last.text) and not last.label:
            number = self._paragraphs.pop(-2).text.strip()
            del self._margins[-2]
            last.text, last.label = f"{number} {last.text}", number if number.isdecimal() else ""
        self._number_cell = cell if before is None and is_cell_number(last.text.strip()) else None
