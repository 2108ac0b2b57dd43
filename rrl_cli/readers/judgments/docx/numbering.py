"""Word's automatic paragraph numbers, which are counted at display time and are not in the text."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from rrl_cli.readers.judgments.docx.styles import Properties, Styles, attribute, value
from rrl_cli.readers.layout.counters import spelt
from rrl_cli.readers.xml import Element, name

STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
DEPTH = 9
FIELD = re.compile(r"\s*(?:LISTNUM|AUTONUM)")
PLACE = re.compile(r"%([1-9])")


@dataclass(frozen=True, slots=True)
class Level:
    start: int = 1
    format: str = "decimal"
    pattern: str = ""
    style: str = ""
    restart_after: int = DEPTH  # counting starts afresh after a paragraph of a level below this


@dataclass(slots=True)
class List:
    """A Word list. Those with the same `definition` share their counters, except at the levels in `restarts`."""

    definition: str
    levels: dict[int, Level]
    restarts: set[int]


FIELDS = "fields"  # the list on which fields count where the style has none
FIELD_LEVELS = {0: Level(1, "decimal", "%1."), 1: Level(1, "lowerLetter", "(%2)"), 2: Level(1, "lowerRoman", "(%3)")}


class Numbering:
    def __init__(self, root: Element | None, styles: Styles) -> None:
        self._lists = {} if root is None else _lists(root, styles)
        self._lists[FIELDS] = List(FIELDS, FIELD_LEVELS, set())
        self._counts: defaultdict[str, dict[int, int]] = defaultdict(dict)

    def next(self, paragraph: Properties) -> tuple[str, int]:
        """The number that Word shows for the next paragraph, or "", and its level from 0."""
        listing = self._lists.get(paragraph.list_id)
        if listing is None:
            return "", 0
        by_style = (depth for depth, level in listing.levels.items() if level.style and level.style == paragraph.style)
        depth = min(_integer(paragraph.level, next(by_style, 0)), DEPTH - 1)
        level = listing.levels.get(depth, Level())
        counts = self._count(listing, depth)
        if level.format in ("bullet", "none"):
            return "", depth

        def fill(place: re.Match[str]) -> str:
            above = listing.levels.get(int(place[1]) - 1, Level())
            return spelt(counts.get(int(place[1]) - 1, above.start), STYLES.get(above.format, "1"))

        return PLACE.sub(fill, level.pattern).strip(), depth

    def next_field(self, paragraph: Element, style: Properties) -> tuple[str, int]:
        """Like `next`, for a paragraph that opens with a LISTNUM or AUTONUM field, as in older judgments."""
        code = _opening_field(paragraph)
        if not FIELD.match(code):
            return "", 0
        switches = dict(re.findall(r"\\([ls]) ?(\d{1,6})", code))
        depth = max(0, int(switches.get("l", 1)) - 1)
        list_id = style.list_id if style.list_id in self._lists else FIELDS
        if "s" in switches:
            self._counts[self._lists[list_id].definition][depth] = int(switches["s"]) - 1
        return self.next(Properties(style.style, list_id, str(depth)))

    def _count(self, listing: List, depth: int) -> dict[int, int]:
        counts = {
            other: count
            for other, count in self._counts[listing.definition].items()
            if other <= depth or listing.levels.get(other, Level()).restart_after <= depth
        }
        counts = {above: listing.levels.get(above, Level()).start for above in range(depth)} | counts
        fresh = depth in listing.restarts or depth not in counts
        counts[depth] = listing.levels.get(depth, Level()).start if fresh else counts[depth] + 1
        listing.restarts -= set(range(depth + 1))  # a list that is entered at a lower level leaves those above running
        self._counts[listing.definition] = counts
        return counts


def _opening_field(paragraph: Element) -> str:
    """The code of the fields that come before any text."""
    code = ""
    for element in paragraph.iter("{*}instrText", "{*}fldSimple", "{*}t"):
        if name(element) == "t" and (element.text or "").strip():
            break
        code += attribute(element, "instr") or element.text or ""
    return code


def _lists(root: Element, styles: Styles) -> dict[str, List]:
    definitions = {attribute(element, "abstractNumId"): element for element in root.findall("{*}abstractNum")}
    instances = {attribute(element, "numId"): element for element in root.findall("{*}num")}
    lists = {}
    for list_id, instance in instances.items():
        key = value(instance, "abstractNumId")
        if key in definitions and (link := styles.of(value(definitions[key], "numStyleLink")).list_id) in instances:
            key = value(instances[link], "abstractNumId")
        if key in definitions:
            lists[list_id] = _overridden(List(key, _levels(definitions[key]), set()), instance)
    return lists


def _overridden(listing: List, instance: Element) -> List:
    for override in instance.findall("{*}lvlOverride"):
        listing.levels |= _levels(override)
        if start := value(override, "startOverride"):
            depth = _integer(attribute(override, "ilvl"), 0)
            listing.levels[depth] = replace(listing.levels.get(depth, Level()), start=_integer(start, 1))
            listing.restarts.add(depth)
    return listing


def _levels(parent: Element) -> dict[int, Level]:
    return {
        _integer(attribute(level, "ilvl"), 0): Level(
            _integer(value(level, "start"), 0),
            value(level, "numFmt"),
            value(level, "lvlText"),
            value(level, "pStyle"),
            _integer(value(level, "lvlRestart"), DEPTH),
        )
        for level in parent.findall("{*}lvl")
    }


def _integer(text: str, default: int) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else default
