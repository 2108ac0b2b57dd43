"""The text that a Word paragraph shows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from rrl_cli.readers import xml
from rrl_cli.readers.judgments.docx.equations import equation_text
from rrl_cli.readers.judgments.docx.styles import Look, Styles, attribute
from rrl_cli.readers.layout.anchors import Mark
from rrl_cli.readers.layout.asides import DELETED, Asides
from rrl_cli.readers.layout.cues import NOTE_MARK
from rrl_cli.readers.layout.marks import LONGEST_SCRIPT, mark_after, pending_superscript
from rrl_cli.readers.layout.symbols import PRIVATE, shown_in
from rrl_cli.readers.scripts import lowered

SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
UNKNOWN = "\ufffd"
HIDDEN = "hidden text"
REFERENCES = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
CODE = re.compile(r"[0-9A-Fa-f]{1,4}")
# These two fields have no result in the file, since Word draws them from their code.
SYMBOL_FIELD = re.compile(r'\s*SYMBOL\s+(\d{1,3})\b(?:.{0,40}?\\f\s*"([^"]*)")?')
FRACTION_FIELD = re.compile(r"(?i)\s*EQ\s*\\f\s*\((\w+)[,;]\s*(\w+)\)")


class Runs:
    """Reads a paragraph's text. Deleted and hidden text goes to `asides`, and superscripts are left pending.

    `references` has the mark of each note, by the note's kind and id.
    """

    def __init__(self, styles: Styles, asides: Asides) -> None:
        self._styles, self._asides = styles, asides
        self._code = ""
        self.references: dict[tuple[str, str], Mark] = {}

    def text(self, paragraph: xml.Element) -> str:
        parts = [""]
        for setting, pieces in groupby(self._pieces(paragraph), itemgetter(0)):
            text = "".join(piece for _, piece in pieces)
            if setting in (HIDDEN, DELETED):
                self._asides.add(setting, text)
            elif setting in REFERENCES:
                self.references |= {(REFERENCES[setting], note): mark_after("", parts) for note in text.split()}
            elif setting == "formula":
                parts.append(f" {text}" if parts[-1][-1:].isdigit() and text[0].isdigit() else text)
            else:
                parts.append(_set(setting, text))
        return "".join(parts)

    def _pieces(self, paragraph: xml.Element) -> Iterator[tuple[str, str]]:
        """Yields each run and equation as (setting, text), where the setting is such as hidden or superscript."""
        style = self._styles.name_of(paragraph)
        for element in paragraph.iter("{*}r", "{*}oMath", "{*}fldSimple"):
            tag, look = xml.name(element), Look()
            around = () if element.getparent() is paragraph else set(map(xml.name, element.iterancestors()))
            if "oMath" in around:
                continue
            if tag == "r":
                look = self._styles.look(style, element)
                text = "".join([self._shown(child, look.font) for child in element])
            elif tag == "oMath":
                text, look = equation_text(element), Look(position="formula")
            else:
                text = "" if len(element) else self._field(attribute(element, "instr"))
            if text:
                is_deleted = "del" in around or "moveFrom" in around or look.strike or look.dstrike
                yield DELETED if is_deleted else HIDDEN if look.hidden else look.position, text
            for reference in element.iterchildren("{*}footnoteReference", "{*}endnoteReference"):
                yield xml.name(reference), f"{attribute(reference, 'id')} "

    def _shown(self, child: xml.Element, font: str) -> str:
        match name := xml.name(child):
            case "t" | "delText":
                return shown_in(font, child.text or "")
            case "sym":
                code = attribute(child, "char")
                return self._symbol(attribute(child, "font"), int(code, 16)) if CODE.fullmatch(code) else ""
            case "instrText":
                self._code = (self._code + (child.text or ""))[:100]
            case "fldChar":
                code, self._code = self._code, ""
                return self._field(code) if attribute(child, "fldCharType") == "end" else ""
            case "object" if any("Equation" in ole.get("ProgID", "") for ole in child.iter("{*}OLEObject")):
                self._asides.add("unreadable signs", "an equation that is stored as a picture")
                return UNKNOWN
        return SIGNS.get(name, "")

    def _field(self, code: str) -> str:
        if symbol := SYMBOL_FIELD.match(code):
            return self._symbol(symbol[2] or "", int(symbol[1]))
        return f" {fraction[1]}/{fraction[2]}" if (fraction := FRACTION_FIELD.match(code)) else ""

    def _symbol(self, font: str, code: int) -> str:
        """The character for a symbol, or U+FFFD if it is unknown. Dropping it would turn "50 μg" into "50 g" unseen."""
        sign = shown_in(font, chr(code))
        if sign.isprintable() and (sign != chr(code) or not _is_pictorial(font)):
            return sign
        if (sign := shown_in(font, chr(PRIVATE | code & 0xFF))).isprintable():
            return sign
        self._asides.add("unreadable signs", f"{font} {code:04X}")
        return UNKNOWN


def _is_pictorial(font: str) -> bool:
    return font.startswith("WP ") or "ding" in font or "Symbol" in font.removeprefix("Segoe UI Symbol")


def _set(position: str, text: str) -> str:
    if not position or len(text) > LONGEST_SCRIPT:
        return text
    if position == "reference":  # a mark that was typed, or that refers again to an earlier note
        return pending_superscript(f"[{mark[1]}]") if (mark := NOTE_MARK.fullmatch(text)) else text
    return pending_superscript(text) if position == "superscript" else lowered(text)
