"""Word's automatic paragraph numbers, which are counted at display time and are not in the text."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from rrl_cli.readers.docx.styles import Properties, Styles, attribute, value
from rrl_cli.readers.layout.counters import spelt
from rrl_cli.readers.xml import Element

STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
PLACE = re.compile(r"%([1-9])")


@dataclass(frozen=True, slots=True)
class Level:
    start: int = 1
    format: str = "decimal"
    pattern: str = ""
    style: str = ""


@dataclass(slots=True)
class List:
    """Lists with the same `definition` count on from one another, but for the levels that one `restarts`."""

    definition: str
    levels: dict[int, Level]
    restarts: set[int]


class Numbering:
    def __init__(self, root: Element | None, styles: Styles) -> None:
        self._lists = {} if root is None else _lists(root, styles)
        self._counts: defaultdict[str, dict[int, int]] = defaultdict(dict)

    def next(self, paragraph: Properties) -> tuple[str, int]:
        """The number that Word shows for the next paragraph, or "", and its level from 0."""
        listing = self._lists.get(paragraph.list_id)
        if listing is None:
            return "", 0
        by_style = (depth for depth, level in listing.levels.items() if level.style and level.style == paragraph.style)
        depth = _integer(paragraph.level, next(by_style, 0))
        level = listing.levels.get(depth, Level())
        counts = self._count(listing, depth)
        if level.format in ("bullet", "none"):
            return "", depth

        def fill(place: re.Match[str]) -> str:
            above = listing.levels.get(int(place[1]) - 1, Level())
            return spelt(counts.get(int(place[1]) - 1, above.start), STYLES.get(above.format, "1"))

        return PLACE.sub(fill, level.pattern).strip(), depth

    def _count(self, listing: List, depth: int) -> dict[int, int]:
        counts = {above: count for above, count in self._counts[listing.definition].items() if above <= depth}
        fresh = depth in listing.restarts or depth not in counts
        counts[depth] = listing.levels.get(depth, Level()).start if fresh else counts[depth] + 1
        listing.restarts.discard(depth)
        self._counts[listing.definition] = counts
        return counts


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
            _integer(value(level, "start"), 0), value(level, "numFmt"), value(level, "lvlText"), value(level, "pStyle")
        )
        for level in parent.findall("{*}lvl")
    }


def _integer(text: str, default: int) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else default
