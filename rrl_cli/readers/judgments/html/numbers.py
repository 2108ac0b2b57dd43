"""The numbers of paragraphs, where a list counts them or a cell or an anchor holds them."""

from __future__ import annotations

import re

from rrl_cli.readers.judgments.html.markup import opening
from rrl_cli.readers.layout.counters import spelt
from rrl_cli.readers.layout.cues import is_cell_number
from rrl_cli.readers.layout.headings import is_prose
from rrl_cli.readers.xml import Element


def cell_number(cell: Element) -> str:
    """The number or dash in a cell of its own, beside the paragraph that it opens, as EUR-Lex sets them."""
    following = cell.getnext()
    if following is None or following.getnext() is not None:
        return ""
    number, counted = opening(cell), len(cell) == 1 and "count" in cell[0].get("class", "")
    if not (is_cell_number(number) or (counted and len(number) < 10)):
        return ""
    first = not any(map(opening, cell.itersiblings(preceding=True)))
    return number if first and any(map(str.isalpha, opening(following))) else ""


def is_own_number(cell: Element, number: str) -> bool:
    """Whether a bare number in a cell is the court's for a paragraph, and not that of a row or of a quoted one."""
    if not number.isdecimal():
        return False
    if any(point_number(inner) for inner in cell.iter("p", "a")):
        return True
    return is_prose(opening(cell.getnext())) and next(cell.iterancestors("td", "blockquote"), None) is None


def point_number(element: Element) -> str:
    """The paragraph number in an anchor such as `point12`, which the Court of Justice uses, or ""."""
    name = element.get("id") or element.get("name") or ""
    return name[5:] if name.startswith("point") and name[5:] == opening(element).rstrip(".") else ""


def item_number(item: Element, counts: dict[Element, int]) -> str:
    """The number that a browser shows before an item. `counts` holds the last one of each list."""
    listing = next(item.iterancestors("ol", "ul"), None)
    given = _integer(item.get("value", ""))
    if given is None:
        if listing is None or listing.tag == "ul":
            return ""
        given = counts[listing] + 1 if listing in counts else _integer(listing.get("start", "")) or 1
    counts[listing] = given
    return spelt(given, "1" if listing is None else listing.get("type", "1")) + "."


def is_outermost_item(item: Element) -> bool:
    return item.get("value") is not None or next(item.iterancestors("li", "blockquote"), None) is None


def _integer(text: str) -> int | None:
    digits = re.match(r"\s*(\d{1,9})", text)
    return int(digits[1]) if digits else None
