"""What a Word paragraph's own properties and its style say about its numbering and rank."""

from __future__ import annotations

import re
from dataclasses import dataclass

from rrl_cli.readers.xml import Element

HEADING = re.compile(r"(?i)(?<!page )heading|subhead")


def attribute(element: Element, name: str) -> str:
    """An attribute in the element's own namespace, which differs between strict and transitional files."""
    return element.get(element.tag[: element.tag.find("}") + 1] + name, "")


def value(element: Element, path: str) -> str:
    """The `val` of the child at `path`, such as "numPr/numId", or ""."""
    child = element.find("{*}" + path.replace("/", "/{*}"))
    return "" if child is None else attribute(child, "val")


@dataclass(frozen=True, slots=True)
class Properties:
    style: str = ""
    list_id: str = ""
    level: str = ""
    heading: bool = False


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else root.findall("{*}style")
        self._styles = {attribute(style, "styleId"): style for style in styles}
        self._resolved: dict[str, Properties] = {}

    def properties(self, paragraph: Element) -> Properties:
        own = self.of(value(paragraph, "pPr/pStyle"))
        return Properties(
            own.style,
            value(paragraph, "pPr/numPr/numId") or own.list_id,
            value(paragraph, "pPr/numPr/ilvl") or own.level,
            own.heading,
        )

    def of(self, style: str) -> Properties:
        if style not in self._resolved:
            chain = self._chain(style)
            list_id, level = (
                next(filter(None, (value(s, f"pPr/numPr/{key}") for s in chain)), "") for key in ("numId", "ilvl")
            )
            name = value(chain[0], "name") if chain else style
            self._resolved[style] = Properties(style, list_id, level, HEADING.search(name) is not None)
        return self._resolved[style]

    def _chain(self, style: str) -> list[Element]:
        """The style and those that it is based on."""
        chain: dict[str, Element] = {}
        while style in self._styles and style not in chain:
            chain[style] = self._styles[style]
            style = value(chain[style], "basedOn")
        return list(chain.values())
