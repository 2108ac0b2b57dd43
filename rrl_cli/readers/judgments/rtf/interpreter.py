"""One pass over an RTF file, which follows the formatting in force in each group."""

from __future__ import annotations

import re
from collections import defaultdict

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers.judgments.docx.styles import HEADING
from rrl_cli.readers.judgments.rtf.fonts import CHARSETS, Font, codec_of, decoded
from rrl_cli.readers.judgments.rtf.group import Group
from rrl_cli.readers.judgments.rtf.story import LEVEL, Story
from rrl_cli.readers.judgments.rtf.tokens import CUT_OFF, after_fallback, group_end, scanner, unescaped
from rrl_cli.readers.judgments.rtf.words import BREAKS, CODE_PAGES, PASSED_OVER, SIGNS, STORIES, WORDS
from rrl_cli.readers.layout.asides import Asides
from rrl_cli.readers.layout.assembly import assemble, rejoined
from rrl_cli.readers.layout.cues import is_cell_number
from rrl_cli.readers.layout.headings import is_prose
from rrl_cli.readers.layout.indents import Margins, inset, mark_indents, voice_of
from rrl_cli.readers.layout.marks import labels_of, mark_after, settle, with_superscripts
from rrl_cli.readers.layout.outline import SourceParagraph
from rrl_cli.readers.layout.symbols import shown_in
from rrl_cli.readers.limits import Limits

TOKEN = scanner(WORDS)
SYMBOL_FIELD = re.compile(r'(?i)\s*symbol\s+(\d{1,5})\b(?:.{0,40}?\\f\s*"([^"]{1,60})")?')
DEFAULTS = {"up": 6, "dn": 6}  # any other word without a number switches something on
TWIPS = 20  # in a point
RUNS = 60  # before a footnote, which hold enough words to find its place by


class Interpreter:
    def __init__(self, data: bytes, limits: Limits, encoding: str | None) -> None:
        self._data, self._limits, self._position = data, limits, data.find(b"{")
        self._codec = encoding or "cp1252"
        self._groups = [Group(Story("body"))]
        self._fonts: defaultdict[int, Font] = defaultdict(Font)
        self._default_font = self._characters = self._numbered_notes = 0
        self._styles: dict[int, tuple[bool, str]] = {}  # whether it is a heading's, and its voice
        self._paragraphs: list[SourceParagraph] = []
        self._margins: list[Margins] = []
        self._notes: list[str] = []
        self._asides = Asides()
        self._unseen: defaultdict[str, Story] = defaultdict(lambda: Story(""))
        self._title = self._number = self._symbol = ""
        self._after_number_cell = False
        self._last_written: Story | None = None

    def run(self) -> Document:
        self._read()
        for kind, story in self._unseen.items():
            self._asides.add(kind, with_superscripts(story.take()))
        mark_indents(self._paragraphs, inset(self._paragraphs, self._margins))
        notes = settle(self._paragraphs, self._notes, self._asides)
        document = assemble(rejoined(self._paragraphs), notes, self._title)
        self._asides.add_to(document)
        return document

    def _read(self) -> None:
        """Interprets every token up to the last closing brace, even if an earlier brace seems to close the file."""
        last = self._data.rfind(b"}")
        while self._position <= last and (token := TOKEN.match(self._data, self._position)):
            self._position = token.end()
            if token["text"]:
                self._text(unescaped(token["text"]))
            elif token["open"]:
                self._open(passed_over=bool(token["optional"]))
            elif token["close"]:
                self._close()
            else:
                word = (token["word"] or token["symbol"]).decode("latin-1")
                self._control(word, int(token["number"]) if token["number"] else None)
        if len(self._groups) > 1:
            raise InputError(CUT_OFF)
        self._end_paragraph("par")

    def _open(self, passed_over: bool) -> None:
        if passed_over:
            self._position = group_end(self._data, self._position) + 1
        else:
            self._groups.append(self._groups[-1].inner())
            self._limits.check_depth(len(self._groups) - 1)

    def _close(self) -> None:
        if len(self._groups) == 2:
            self._end_paragraph("par")
        if len(self._groups) > 1 and (story := self._groups.pop().story) is not self._groups[-1].story:
            self._file(story)

    def _file(self, story: Story) -> None:
        """Puts a finished story where it belongs."""
        text = with_superscripts(story.take())
        match story.kind:
            case "note" if text.strip() and not self._groups[-1].unseen:
                self._notes.append(text)
                before = [run for script, run in self._groups[-1].story.runs[-RUNS:] if script == LEVEL]
                self._asides.marks += [mark_after(label, before) for label in labels_of([text])]
            case "number":
                self._number = text.strip()
            case "title":
                self._title = text
            case "field" if symbol := SYMBOL_FIELD.match(text):
                self._symbol = shown_in(symbol[2] or "", chr(int(symbol[1])))
                self._write(self._symbol)
            case "field":
                self._symbol = ""
            case "body":
                self._add(SourceParagraph(text), (0, 0))
            case "note" | "running heads" | "comments" | "equations":
                self._asides.add(self._groups[-1].unseen or story.kind, text)

    def _text(self, data: bytes) -> None:
        group = self._groups[-1]
        if group.story.kind == "fonts":
            self._fonts[group.font].name += data.decode("latin-1").partition(";")[0].strip()[:60]
        elif group.story.kind == "styles":
            name = data.decode("latin-1").strip("; ")[:60]
            self._styles[group.style] = HEADING.search(name) is not None, voice_of(name)
        elif data:
            self._write(decoded(data, self._font(), self._codec))

    def _font(self) -> Font:
        group = self._groups[-1]
        plain, number = group.story.kind in ("field", "title"), group.associated.get(group.kind, group.font)
        return Font() if plain else self._fonts[self._default_font if number < 0 else number]

    def _write(self, text: str) -> None:
        group = self._groups[-1]
        story = self._unseen[group.unseen] if group.removals and group.story.kind != "field" else group.story
        if story is not self._last_written and not story.kind:  # two stretches that do not show are not one word
            story.runs.append((LEVEL, " "))
        self._last_written = story
        story.runs.append((group.script, text))
        self._characters += len(text)
        self._limits.check_characters(self._characters)

    def _control(self, word: str, number: int | None) -> None:
        group, value = self._groups[-1], DEFAULTS.get(word, 1) if number is None else number
        if word in SIGNS:
            self._write(SIGNS[word])
        elif word in BREAKS:
            self._end_paragraph(word)
        elif word in STORIES:
            group.story, group.script = Story(STORIES[word]), LEVEL
        elif word in PASSED_OVER or (word == "fldrslt" and self._symbol):
            self._position = group_end(self._data, self._position)
        elif word == "bin":
            self._position += max(0, value)
        elif word == "u":
            self._write(
                shown_in(self._font().name, sign) if "\uf000" <= (sign := chr(value % 0x10000)) <= "\uf0ff" else sign
            )
            self._position = after_fallback(self._data, self._position, group.fallback)
        elif word == "upr":  # two groups follow: the text for older readers, and then the same in Unicode
            self._position = group_end(self._data, max(self._position, self._data.find(b"{", self._position) + 1)) + 1
        elif word == "chftn" and group.story.kind == "note" and not group.unseen:
            self._numbered_notes += 1
            group.story.runs.append((LEVEL, f"{self._numbered_notes} "))
        else:
            self._setting(group, word, value)

    def _setting(self, group: Group, word: str, value: int) -> None:
        match word:
            case "deff":
                self._default_font = value
            case "fcharset" | "cpg":
                self._fonts[group.font].code_page = value if word == "cpg" else CHARSETS.get(value, 0)
            case "ansicpg" | "mac" | "pc" | "pca" if value:
                self._codec = codec_of(CODE_PAGES.get(word, value))
            case _:
                group.format(word, value)

    def _end_paragraph(self, word: str) -> None:
        group = self._groups[-1]
        if group.story.kind != "body" or (word == "par" and group.removals & {"v", "deleted"}):
            self._write("\n")
            return
        text, number, self._number = group.story.take(), self._number, ""
        if not text.strip():
            return
        heading, voice = self._styles.get(group.style, (False, ""))
        label = (
            number if group.level == 0 and any(map(str.isdigit, number)) and not (heading and len(text) < 100) else ""
        )
        if self._after_number_cell and not number and is_prose(text):
            number, _ = self._paragraphs.pop().text.strip(), self._margins.pop()
            label = number if number.isdecimal() else ""
        paragraph = SourceParagraph(f"{number} {text}", label, heading, voice=voice)
        self._add(paragraph, (group.left / TWIPS, group.right / TWIPS))
        self._after_number_cell = word == "cell" and is_cell_number(text.strip())

    def _add(self, paragraph: SourceParagraph, margins: Margins) -> None:
        self._paragraphs.append(paragraph)
        self._margins.append(margins)
        self._after_number_cell = False
