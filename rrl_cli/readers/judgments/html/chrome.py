"""Telling the judgment from the site around it."""

from __future__ import annotations

import re

from rrl_cli.readers.layout.cues import words
from rrl_cli.readers.xml import Element

UNSEEN = words("head script style noscript template svg iframe object button select textarea input dialog nav")
MARGINS = words("header footer aside")
ROLES = words("navigation banner contentinfo search complementary dialog menu tablist")
HIDDEN = re.compile(r"(?i)display: ?none|visibility: ?hidden")
CHROME = re.compile(
    r"(?i)(?:^|[\s_-])(?:nav|navbar|navigation|menu|breadcrumbs?|sidebar|toolbar|cookies?|consent|banner|footer|masthead"
    r"|skip|share|social|ads?|advert\w*|promo|premium|newsletter|subscribe|modal|dropdown|disclaimer|related|sr-only"
    r"|docoptions|covers|doc_cite|hidden_text|noprint|no-print)(?:$|[\s_-])"
)
# The containers of Indian Kanoon, CourtListener, Justia and Find Case Law, then those of any site.
CONTAINERS = (
    "//div[contains(concat(' ', @class, ' '), ' judgments ') or @class='maindoc']",
    "//*[@id='opinion-content' or contains(concat(' ', @class, ' '), ' opinion-content ')]",
    "//*[@id='opinion' or starts-with(@id, 'tab-opinion')]",
    "//article",
    "//main | //*[@role='main']",
)
# BAILII's head and foot have no names.
UNNAMED = (
    "//*[text()[starts-with(normalize-space(), 'You are here:')]]/ancestor-or-self::*[self::table or self::p][1]"
    " | //small[a[contains(@href, 'copyright')]]"
)


def judgment_in(root: Element) -> Element:
    """The part of the page that holds the judgment, cleared of scripts, menus and the like."""
    _clear([element for element in root.iter() if element.tag in UNSEEN])
    total = _length(root)
    # However it is named, an element that holds most of the page is no chrome.
    suspects = [element for element in root.iter() if _is_chrome(element)] + root.xpath(UNNAMED)
    _clear([element for element in suspects if _length(element) < total / 2 or not _has_prose(element)])
    total = _length(root)
    for rank, path in enumerate(CONTAINERS):
        found = _outermost(root.xpath(path))
        if found and sum(map(_length, found)) > total * (0.5 if rank > 2 else 0.1):
            holder = root.makeelement("div")
            for element in found:
                element.tail = None
                holder.append(element)
            return holder
    return root


def _is_chrome(element: Element) -> bool:
    names = f"{element.get('class', '')} {element.get('id', '')}"
    if element.tag in ("html", "body", "main") or "note" in f"{names} {element.get('role')}".lower():
        return False
    if element.tag in MARGINS:
        return element.tag != "header" or next(element.iterancestors("article", "main"), None) is None
    if names.strip().startswith("tab-opinion") or " tab-opinion" in names:
        return False
    hidden = element.get("hidden") is not None or HIDDEN.search(element.get("style", ""))
    return bool(hidden or element.get("role") in ROLES or CHROME.search(names))


def _has_prose(element: Element) -> bool:
    """Whether there is more in it than links, which on a page with a very short judgment may be most of the text."""
    return element.tag not in MARGINS and sum(map(_length, element.iter("a"))) < _length(element) / 3


def _outermost(elements: list[Element]) -> list[Element]:
    chosen = set(elements)
    return [element for element in elements if chosen.isdisjoint(element.iterancestors())]


def _length(element: Element) -> int:
    return sum(len(text.strip()) for text in element.itertext())


def _clear(elements: list[Element]) -> None:
    for element in elements:
        element.clear(keep_tail=True)
