"""HTML to paragraphs and footnotes."""

from __future__ import annotations

import re
from dataclasses import replace

from lxml import etree

from rrl_cli.readers.judgments.html import markup
from rrl_cli.readers.layout.assembly import rejoined, without_stamps
from rrl_cli.readers.layout.builder import Builder
from rrl_cli.readers.layout.cues import NOTE_MARK
from rrl_cli.readers.layout.lines import with_line_feeds
from rrl_cli.readers.layout.opinions import opinion_opened_by
from rrl_cli.readers.layout.outline import Paragraph
from rrl_cli.readers.layout.plain_text import lay_out
from rrl_cli.readers.layout.spans import collapsed, excerpt
from rrl_cli.readers.xml import Element

NOTES_TITLE = re.compile(r"(?i)\W*(?:foot|end)?notes\W*")
NOTE_OPENING = re.compile(rf"\s*{NOTE_MARK.pattern}[.:]?(?:\s|$|(?<=\]))")
LINE_BREAK = "\u2028"
BLANK_LINE = re.compile(rf"{LINE_BREAK}[^\S{LINE_BREAK}]*+{LINE_BREAK}")


class Walk:
    """One pass over a tree. It keeps no stack of its own calls, so any depth that the limits allow is safe."""

    def __init__(self, root: Element) -> None:
        self._root = root
        self._builder = Builder()
        self._marks: set[str] = set()
        self._taken: Element | None = None
        self._counts: dict[Element, int] = {}

    def run(self) -> tuple[list[Paragraph], list[str]]:
        walk = etree.iterwalk(self._root, events=("start", "end"))
        for event, element in walk:
            if event == "end":
                self._close(element)
            elif self._takes_whole(element):
                walk.skip_subtree()
            else:
                self._open(element)
        paragraphs = [piece for paragraph in self._builder.finish() for piece in _at_blank_lines(paragraph)]
        paragraphs, notes = _closing_notes(paragraphs)
        return rejoined(without_stamps(paragraphs)), self._builder.notes + notes

    def _takes_whole(self, element: Element) -> bool:
        """Deals with an element whose content is no running text, and says whether it was one."""
        builder = self._builder
        if element is self._taken or markup.is_furniture(element) or markup.is_link_bar(element):
            return True
        if markup.is_note(element, self._marks):
            builder.notes.append(markup.text_of(element))
            self._join_note_text(element)
        elif mark := markup.note_mark(element, builder.parts[-1] if builder.parts else ""):
            self._marks.add(mark)
            self._drop_brackets(element)
        elif element.tag == "pre":
            self._preformatted(element)
        else:
            return False
        return True

    def _join_note_text(self, note: Element) -> None:
        """Where a note's number is a paragraph of its own, its text is in the next."""
        following = note.getnext()
        if NOTE_MARK.fullmatch(self._builder.notes[-1].strip()) and following is not None and following.tag == "p":
            self._builder.notes[-1] += f" {markup.text_of(following)}"
            self._taken = following

    def _drop_brackets(self, mark: Element) -> None:
        parts = self._builder.parts
        if parts[-1].endswith("[") and (mark.tail or "").startswith("]"):
            parts[-1], mark.tail = parts[-1][:-1].rstrip(), (mark.tail or "")[1:]

    def _preformatted(self, element: Element) -> None:
        self._builder.end_paragraph()
        page = lay_out(with_line_feeds(markup.text_of(element)))
        self._builder.notes += page.notes
        for block in page.blocks:
            self._builder.add(excerpt(page.text, block.start, block.end, page.furniture))
            self._builder.end_paragraph()

    def _open(self, element: Element) -> None:
        builder = self._builder
        if element.tag in markup.BLOCKS:
            builder.end_paragraph()
            builder.heading = markup.is_heading(element)
        if element.tag == "br":
            builder.add(LINE_BREAK)
        elif element.tag == "opinion":
            builder.opinion = markup.opinion(element)
        elif element.tag == "li" and (number := markup.item_number(element, self._counts)):
            builder.hold_number(number)
            builder.label = number if markup.is_outermost_item(element) else builder.label
        builder.add(element.text)

    def _close(self, element: Element) -> None:
        if element.tag in markup.BLOCKS:
            self._builder.end_paragraph()
        if element.tag == "opinion":
            self._builder.opinion = ""
        self._builder.add(element.tail)


def _at_blank_lines(paragraph: Paragraph) -> list[Paragraph]:
    """Older pages part their paragraphs with two <br>."""
    first, *rest = (text.replace(LINE_BREAK, "\n") for text in BLANK_LINE.split(paragraph.text))
    return [replace(paragraph, text=first), *(replace(paragraph, text=text, label="") for text in rest)]


def _closing_notes(paragraphs: list[Paragraph]) -> tuple[list[Paragraph], list[str]]:
    """Splits off the numbered notes under a title such as "NOTES". A later opinion ends them."""
    body: list[Paragraph] = []
    notes: list[list[str]] = []
    within = False
    texts = [paragraph for paragraph in paragraphs if paragraph.text.strip()]
    for index, paragraph in enumerate(texts):
        following = texts[index + 1].text if index + 1 < len(texts) else None
        if NOTES_TITLE.fullmatch(paragraph.text) and (following is None or NOTE_OPENING.match(following)):
            within = True
        elif within and NOTE_OPENING.match(paragraph.text):
            notes.append([paragraph.text])
        elif within and not paragraph.heading and opinion_opened_by(collapsed(paragraph.text)) is None:
            notes[-1].append(paragraph.text)
        else:
            within = False
            body.append(paragraph)
    return body, [" ".join(note) for note in notes]
