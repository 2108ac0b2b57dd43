"""What a Word paragraph's own properties and its style say about its numbering, rank and look."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from rrl_cli.readers.layout.indents import Margins, voice_of
from rrl_cli.readers.layout.symbols import is_symbol_font
from rrl_cli.readers.xml import Element, name

HEADING = re.compile(r"(?i)(?<!page )heading|subhead")
LOOK_TAGS = ("{*}vanish", "{*}strike", "{*}dstrike", "{*}vertAlign", "{*}rFonts")


def attribute(element: Element, key: str) -> str:
    """An attribute in the element's own namespace, which differs between strict and transitional files."""
    return element.get(element.tag[: element.tag.find("}") + 1] + key, "")


def value(element: Element, path: str) -> str:
    """The `val` of the child at `path`, such as "numPr/numId", or ""."""
    child = element.find("{*}" + path.replace("/", "/{*}"))
    return "" if child is None else attribute(child, "val")


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch, "val") not in ("0", "false", "off")


@dataclass(frozen=True, slots=True)
class Properties:
    style: str = ""
    list_id: str = ""
    level: str = ""
    heading: bool = False
    voice: str = ""
    margins: Margins = (0, 0)


class Look(NamedTuple):
    """How a run is set. `position` is "superscript", "subscript", "reference" for a note's mark, or empty."""

    hidden: bool = False
    position: str = ""
    font: str = ""
    strike: bool = False
    dstrike: bool = False  # a double line


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else root.findall("{*}style")
        self._styles = {attribute(style, "styleId"): style for style in styles}
        defaults = (s for s in styles if attribute(s, "type") == "paragraph" and attribute(s, "default") == "1")
        self._default = next((attribute(style, "styleId") for style in defaults), "")
        self._resolved: dict[str, Properties] = {}
        self._looks: dict[tuple[str, str], Look] = {}

    def name_of(self, paragraph: Element) -> str:
        return value(paragraph, "pPr/pStyle") or self._default

    def properties(self, paragraph: Element) -> Properties:
        own = self.of(value(paragraph, "pPr/pStyle"))
        return Properties(
            own.style,
            value(paragraph, "pPr/numPr/numId") or own.list_id,
            value(paragraph, "pPr/numPr/ilvl") or own.level,
            own.heading,
            own.voice,
            _margins(self.of(own.style or self._default).margins, paragraph),
        )

    def of(self, style: str) -> Properties:
        if style not in self._resolved:
            chain = self._chain(style)
            list_id, level = (
                next(filter(None, (value(s, f"pPr/numPr/{key}") for s in chain)), "") for key in ("numId", "ilvl")
            )
            title = value(chain[0], "name") if chain else style
            heading, margins = HEADING.search(title) is not None, reduce(_margins, reversed(chain), (0.0, 0.0))
            self._resolved[style] = Properties(style, list_id, level, heading, voice_of(title), margins)
        return self._resolved[style]

    def look(self, paragraph_style: str, run: Element) -> Look:
        """How a run is set: by the paragraph's style, then the run's style, then the run's own properties."""
        own = run[0] if len(run) and name(run[0]) == "rPr" else None
        given = None if own is None else next(own.iter("{*}rStyle"), None)
        key = paragraph_style, "" if given is None else attribute(given, "val")
        if key not in self._looks:
            self._looks[key] = self._look(*key)
        return _changed(self._looks[key], own)

    def lacks_mark(self, paragraph: Element) -> bool:
        """Whether the paragraph's end is deleted or hidden. One that only separates two styles still ends a heading."""
        mark = paragraph.find("{*}pPr/{*}rPr")
        tags = set() if mark is None else set(map(name, mark))
        hidden = _changed(self.look(self.name_of(paragraph), paragraph), mark).hidden
        return "del" in tags or "moveFrom" in tags or (hidden and "specVanish" not in tags)

    def _look(self, paragraph_style: str, run_style: str) -> Look:
        """How a run with these two styles is set. Hiding and striking toggle: set by both styles, they are off."""
        outer, inner = ([s.find("{*}rPr") for s in reversed(self._chain(key))] for key in (paragraph_style, run_style))
        base = reduce(_changed, outer, Look())
        look = reduce(_changed, inner, base._replace(hidden=False, strike=False))
        position = "reference" if run_style in ("FootnoteReference", "EndnoteReference") else look.position
        return Look(base.hidden != look.hidden, position, look.font, base.strike != look.strike, look.dstrike)

    def _chain(self, style: str) -> list[Element]:
        """The style and those that it is based on."""
        chain: dict[str, Element] = {}
        while style in self._styles and style not in chain:
            chain[style] = self._styles[style]
            style = value(chain[style], "basedOn")
        return list(chain.values())


def _changed(look: Look, properties: Element | None) -> Look:
    for change in () if properties is None else properties.iterchildren(*LOOK_TAGS):
        if (tag := name(change)) == "vanish":
            look = look._replace(hidden=is_on(change))
        elif tag == "strike":
            look = look._replace(strike=is_on(change))
        elif tag == "dstrike":
            look = look._replace(dstrike=is_on(change))
        elif tag == "rFonts":
            font = attribute(change, "ascii") or attribute(change, "asciiTheme") or look.font
            look = look._replace(font=font) if is_symbol_font(font) or look.font else look
        elif (position := attribute(change, "val")) != "superscript" or look.position != "reference":
            look = look._replace(position=position if position in ("superscript", "subscript") else "")
    return look


def _margins(inherited: Margins, element: Element) -> Margins:
    """The left and right indents of a paragraph or a style, in points. Word gives them in twentieths of a point."""
    indent = element.find("{*}pPr/{*}ind")
    if indent is None:
        return inherited
    left, right = (
        attribute(indent, old) or attribute(indent, new) for old, new in (("left", "start"), ("right", "end"))
    )
    return _points(left, inherited[0]), _points(right, inherited[1])


def _points(twips: str, default: float) -> float:
    return round(int(twips) / 20) if twips.removeprefix("-").isdecimal() and len(twips) < 8 else default
