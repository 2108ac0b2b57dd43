"""What a page's CSS says of its text, written into the tree as plain tags and attributes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import islice

from lxml import etree

from rrl_cli.readers.layout.asides import DELETED, Asides
from rrl_cli.readers.layout.cues import words
from rrl_cli.readers.layout.indents import Margins
from rrl_cli.readers.layout.symbols import is_symbol_font, shown_in
from rrl_cli.readers.xml import Element

INLINE = words("span font i em b strong u small")
STRIKING = words("del s strike")
SCRIPTS = {"super": "sup", "sub": "sub"}
# EUR-Lex keeps these in a style sheet that is not saved with the page.
SCRIPT_CLASS = re.compile(r"(?i)(?:^| )(?:coj-|oj-)?(sup|sub)(?:er)?(?:script)?(?: |$)")
COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
SELECTOR = re.compile(r"(?:div\.documentcontent )?(\w*\.[\w-]+)")  # CanLII puts its own container before each
DECLARATION = re.compile(
    r"(?<![\w-])(display|visibility|vertical-align|font-family|text-decoration(?:-line)?|margin(?:-left|-right)?)\s*:([^;!]*)"
)
LENGTH = re.compile(r"(\d{0,5}\.?\d{1,9})(pt|px|in|cm|mm|r?em|%)")
POINTS = {"pt": 1, "px": 0.75, "in": 72, "cm": 28.35, "mm": 2.835, "em": 12, "rem": 12, "%": 5}
LONGEST_SYMBOLS = 60  # more than this in a symbol font comes of a tag that was left open
MOST_SELECTORS, LONGEST_SELECTOR = 50, 100
IS_STRUCK = " or ".join(["@data-struck", *(f"self::{tag}" for tag in sorted(STRIKING))])
STRUCK = etree.XPath(f".//*[{IS_STRUCK}][not(ancestor::*[{IS_STRUCK}])]")
Rules = dict[str, str]


def apply_styles(root: Element) -> None:
    sheet = COMMENT.sub("", "".join(own.text or "" for own in root.iter("style")))
    declared = cache(partial(_declared, _rules(sheet)))
    for element in _struck_by_other_rules(root, sheet) if "line-through" in sheet else ():
        element.set("style", f"text-decoration: line-through;{element.get('style', '')}")
    for element in root.xpath("//*[@class or @style or @face]"):
        names, own = element.get("class", ""), element.get("style", "")
        style = declared(element.tag, names, own)
        if element.tag in INLINE:
            _apply_inline(element, names, style)
        elif element.tag == "p" and (margins := _margins(style))[1]:
            element.set("data-margins", f"{margins[0]} {margins[1]}")
        if "line-through" in style.get("text-decoration", "") or "line-through" in names.split():  # as in Tailwind
            element.set("data-struck", "")
        # A script may show a whole panel that a class hides, as it does the tab of a dissent.
        if _hides(style) and (_hides(declared("", "", own)) or element.tag in INLINE or element.tag == "p"):
            element.set("hidden", "")


def set_aside_struck(root: Element, asides: Asides) -> None:
    """Empties the elements that are struck out, by their tags or by what `apply_styles` noted."""
    for element in STRUCK(root):
        asides.add(DELETED, "".join(element.itertext()))
        element.clear(keep_tail=True)


def margins_of(element: Element) -> Margins:
    """The margins that `apply_styles` noted for a paragraph. They are 0 unless it has a right margin."""
    left, right = element.get("data-margins", "0 0").partition(" ")[::2]
    return _points(f"{left}pt"), _points(f"{right}pt")


def _each_rule(sheet: str) -> Iterator[tuple[str, str, bool]]:
    """Each selector, its declarations, and whether it is within a rule such as @media."""
    depth, selectors, previous = 0, "", ""
    for piece in re.split(r"([{}])", sheet):
        if piece == "{":
            depth, selectors = depth + 1, previous
        elif piece == "}":
            yield from ((own.strip(), previous[:2000], depth > 1) for own in selectors.rpartition(";")[2].split(","))
            depth, selectors = max(0, depth - 1), ""
        previous = piece


def _rules(sheet: str) -> Rules:
    """The rules for a single class, as word processors write them. Those within an @media rule are passed over."""
    rules: Rules = {}
    for selector, declarations, nested in _each_rule(sheet):
        if not nested and (simple := SELECTOR.fullmatch(selector)):
            rules[simple[1].lower()] = f"{rules.get(simple[1].lower(), '')[-500:]};{declarations}"
    return rules


def _struck_by_other_rules(root: Element, sheet: str) -> set[Element]:
    """What the rules strike out that `_rules` passes over. Each costs a walk of the page, so they are limited."""
    from cssselect import HTMLTranslator, SelectorError

    selectors = (
        selector
        for selector, declarations, nested in _each_rule(sheet)
        if "line-through" in declarations and len(selector) < LONGEST_SELECTOR
        if nested or not SELECTOR.fullmatch(selector)
    )
    found: set[Element] = set()
    for selector in islice(selectors, MOST_SELECTORS):
        with suppress(SelectorError, etree.XPathError):
            found.update(root.xpath(HTMLTranslator().css_to_xpath(selector)))
    return found


def _declared(rules: Rules, tag: str, names: str, own: str) -> dict[str, str]:
    texts = [rules.get(f"{prefix}.{name}", "") for name in names.lower().split() for prefix in ("", tag)]
    style = {}
    for name, value in DECLARATION.findall(";".join([*texts, own]).lower()):
        if name == "margin" and (sides := value.split()):
            style["margin-right"] = sides[min(1, len(sides) - 1)]
            style["margin-left"] = sides[3] if len(sides) > 3 else style["margin-right"]
        style[name.removesuffix("-line")] = value.strip()
    return style


def _hides(style: dict[str, str]) -> bool:
    return style.get("display") == "none" or style.get("visibility") == "hidden"


def _apply_inline(element: Element, names: str, style: dict[str, str]) -> None:
    font = style.get("font-family", element.get("face", "")).partition(",")[0].strip("'\" ")
    if is_symbol_font(font) and sum(map(len, islice(element.itertext(), LONGEST_SYMBOLS))) < LONGEST_SYMBOLS:
        _translate(element, font)
    named = SCRIPT_CLASS.search(names)
    element.tag = SCRIPTS.get(style.get("vertical-align", "")) or (named[1].lower() if named else element.tag)


def _translate(element: Element, font: str) -> None:
    """Converts text in a symbol font to the characters that it shows, except within children that set a font.

    Word writes a bullet as "·" in the font Symbol, and gives the spaces after it another font.
    """
    element.text = shown_in(font, element.text or "")
    for child in element:
        child.tail = shown_in(font, child.tail or "")
        if "font" not in child.get("style", "") and not child.get("face"):
            _translate(child, font)


def _margins(style: dict[str, str]) -> Margins:
    return _points(style.get("margin-left", "")), _points(style.get("margin-right", ""))


def _points(length: str) -> float:
    match = LENGTH.fullmatch(length)
    return round(float(match[1]) * POINTS[match[2]]) if match else 0
