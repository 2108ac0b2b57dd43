"""HTML to paragraphs and footnotes."""

from __future__ import annotations

import re
from dataclasses import replace

from lxml import etree

from rrl_cli.readers.judgments.html import markup, numbers
from rrl_cli.readers.judgments.html.voices import BlockStyle, mark_voices
from rrl_cli.readers.layout.anchors import Mark
from rrl_cli.readers.layout.asides import Asides, footnotes
from rrl_cli.readers.layout.assembly import rejoined
from rrl_cli.readers.layout.builder import Builder
from rrl_cli.readers.layout.cues import NOTE_MARK
from rrl_cli.readers.layout.lines import with_line_feeds
from rrl_cli.readers.layout.marks import (
    labels_of,
    mark_after,
    pending_superscript,
    set_aside,
    settle,
    with_superscripts,
)
from rrl_cli.readers.layout.opinions import opinion_opened_by
from rrl_cli.readers.layout.outline import SourceParagraph
from rrl_cli.readers.layout.plain_text import lay_out
from rrl_cli.readers.layout.spans import collapsed, excerpt
from rrl_cli.readers.layout.stamps import strip_stamps
from rrl_cli.readers.xml import Element

NOTES_TITLE = re.compile(r"(?i)\W*(?:foot|end)?notes\W*")
NOTE_OPENING = re.compile(rf"\s*{NOTE_MARK.pattern}[.:]?(?:\s|$|(?<=\]))")
LINE_BREAK = "\u2028"
BLANK_LINE = re.compile(rf"{LINE_BREAK}[^\S{LINE_BREAK}]*+{LINE_BREAK}")


class Walk:
    """Collects paragraphs and footnotes in one pass over a tree. It does not recurse, so a deep tree is safe."""

    def __init__(self, root: Element, asides: Asides) -> None:
        self._root = root
        self._asides = asides
        self._builder = Builder()
        self._marks: set[str] = set()
        self._linked: list[Mark] = []
        self._taken: Element | None = None
        self._counts: dict[Element, int] = {}
        self._settings = [BlockStyle()]
        self._set: list[BlockStyle] = []  # that of each paragraph so far

    def run(self) -> tuple[list[SourceParagraph], list[str]]:
        walk = etree.iterwalk(self._root, events=("start", "end"))
        for event, element in walk:
            if event == "start" and element.tag in markup.BLOCKS:
                self._enter(element)
            if event == "end":
                self._close(element)
            elif self._takes_whole(element):
                walk.skip_subtree()
            else:
                self._open(element)
        paragraphs = self._builder.finish()
        self._note_settings()
        mark_voices(paragraphs, self._set)
        paragraphs, notes = _closing_notes([piece for paragraph in paragraphs for piece in _at_blank_lines(paragraph)])
        labels = labels_of(notes := self._builder.notes + notes)
        notes = settle(paragraphs, notes, self._asides, labels - {label for label, _ in self._linked})
        set_aside(self._linked, labels, self._asides)
        strip_stamps(paragraphs, self._asides)
        return rejoined(paragraphs), notes

    def _enter(self, block: Element) -> None:
        self._builder.end_paragraph()
        self._note_settings()
        self._settings.append(self._settings[-1].within(block))

    def _note_settings(self) -> None:
        self._set += [self._settings[-1]] * (len(self._builder.paragraphs) - len(self._set))

    def _takes_whole(self, element: Element) -> bool:
        """Handles an element that is not running text, such as a note or furniture. Returns whether it was one."""
        builder = self._builder
        if element is self._taken:
            return True
        if markup.is_furniture(element):
            markup.set_aside(element, self._asides)
        elif markup.is_link_bar(element):
            self._asides.add("site", " ".join(element.itertext()))
        elif markup.is_note(element, self._marks):
            builder.notes.append(with_superscripts(markup.text_of(element, self._asides)))
            self._join_note_text(element)
        elif mark := markup.note_mark(element, builder.parts[-1] if builder.parts else ""):
            self._marks.add(mark)
            self._drop_brackets(element)
            self._linked.append(mark_after(mark, builder.parts))
        elif (text := markup.script(element)) is not None:
            self._add_script(element, text)
        elif element.tag == "pre":
            self._preformatted(element)
        elif element.tag == "td" and (number := numbers.cell_number(element)):
            builder.hold_number(number)
            builder.label = number if numbers.is_own_number(element, number) else builder.label
        else:
            return False
        return True

    def _add_script(self, element: Element, text: str) -> None:
        builder = self._builder
        if builder.parts and element.tag == "sup" and (mark := NOTE_MARK.fullmatch(markup.opening(element))):
            self._marks.add(mark[1])
            if self._drop_brackets(element):
                text = pending_superscript(f"[{mark[1]}]")
        builder.add(text)

    def _join_note_text(self, note: Element) -> None:
        """Where a note's number is a paragraph of its own, its text is in the next."""
        following = note.getnext()
        if NOTE_MARK.fullmatch(self._builder.notes[-1].strip()) and following is not None and following.tag == "p":
            self._builder.notes[-1] += f" {markup.text_of(following, self._asides)}"
            self._taken = following

    def _drop_brackets(self, mark: Element) -> bool:
        """Takes away the brackets around a mark, and says whether it had any."""
        parts, last = self._builder.parts, mark
        while not (last.tail or "").strip() and last.getnext() is None and last.getparent().tag in ("span", "sup"):
            last = last.getparent()
        before, after = "".join(parts[-3:]).rstrip(), (last.tail or "").lstrip()
        bracketed = before[-1:] + after[:1] in ("[]", "()")
        if bracketed:
            parts[-3:], last.tail = [before[:-1].rstrip()], after[1:]
        return bracketed

    def _preformatted(self, element: Element) -> None:
        page = lay_out(with_line_feeds(markup.text_of(element, self._asides)))
        self._builder.notes += footnotes(page.notes)
        self._asides.adopt(page.notes)
        for block in page.blocks:
            self._builder.add(excerpt(page.text, block.start, block.end, page.furniture))
            self._builder.end_paragraph()

    def _open(self, element: Element) -> None:
        builder = self._builder
        if element.tag in markup.BLOCKS:
            builder.heading = markup.is_heading(element)
        if element.tag == "br":
            builder.add(LINE_BREAK)
        elif element.tag == "opinion":
            builder.opinion = markup.opinion(element)
        elif (
            element.tag == "li"
            and (number := numbers.item_number(element, self._counts))
            and any(map(str.strip, element.itertext()))
        ):
            builder.hold_number(number)
            builder.label = number if numbers.is_outermost_item(element) else builder.label
        elif element.tag == "a" and not builder.parts:
            builder.label = numbers.point_number(element) or builder.label
        builder.add(element.text)

    def _close(self, element: Element) -> None:
        if element.tag in markup.BLOCKS:
            self._builder.end_paragraph()
            self._note_settings()
            self._settings.pop()
        if element.tag == "opinion":
            self._builder.opinion = ""
        self._builder.add(element.tail)


def _at_blank_lines(paragraph: SourceParagraph) -> list[SourceParagraph]:
    """Splits a paragraph at each pair of <br>, which is how older pages separate their paragraphs."""
    first, *rest = (text.replace(LINE_BREAK, "\n") for text in BLANK_LINE.split(paragraph.text))
    return [replace(paragraph, text=first), *(replace(paragraph, text=text, label="") for text in rest)]


def _closing_notes(paragraphs: list[SourceParagraph]) -> tuple[list[SourceParagraph], list[str]]:
    """Splits off the numbered notes under a title such as "NOTES". A later opinion ends them."""
    body: list[SourceParagraph] = []
    notes: list[list[str]] = []
    within = False
    texts = [paragraph for paragraph in paragraphs if paragraph.text.strip()]
    for index, paragraph in enumerate(texts):
        following = texts[index + 1].text if index + 1 < len(texts) else None
        if NOTES_TITLE.fullmatch(paragraph.text) and (
            following is None or NOTE_OPENING.match(with_superscripts(following))
        ):
            within = True
        elif within and NOTE_OPENING.match(with_superscripts(paragraph.text)):
            notes.append([paragraph.text])
        elif within and not paragraph.heading and opinion_opened_by(collapsed(paragraph.text)) is None:
            notes[-1].append(paragraph.text)
        else:
            within = False
            body.append(paragraph)
    return body, [" ".join(note) for note in notes]
