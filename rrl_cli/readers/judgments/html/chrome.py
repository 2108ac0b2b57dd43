"""Telling the judgment from the site around it."""

from __future__ import annotations

import re
from itertools import islice

from rrl_cli.readers.judgments.html.markup import BLOCKS, HEADINGS, opening, text_of
from rrl_cli.readers.judgments.html.names import SiteName, naming, words_of
from rrl_cli.readers.layout.asides import Asides
from rrl_cli.readers.layout.cues import closes, starts_item, words
from rrl_cli.readers.layout.headings import is_prose
from rrl_cli.readers.layout.spans import collapsed
from rrl_cli.readers.xml import Element

CODE = words("script style")
CONTROLS = words("head noscript template svg iframe object button select textarea input dialog nav")
MARGINS = words("header footer aside")
ROLES = words("navigation banner contentinfo search complementary dialog menu tablist")
SITE_TALK = re.compile(
    r"(?i)\b(?:uses? cookies|(?:this|our) (?:web ?)?(?:site|page|newsletter)|(?:sign|log) (?:in|up)|click|subscribe"
    r"|share (?:this|on)|follow us|free trial|(?:try|join|get) our|all rights reserved)\b|©"
)
CITATOR = re.compile(r"(?i)(?:cit(?:ed|ing)|related|similar) (?:by|documents|cases|decisions|judgments)\b")
LONGEST_NOTICE = 600  # characters
# The containers of CanLII, Indian Kanoon, CourtListener and Justia, then those of any site, such as Find Case Law.
# Each has the least share of the page that it must hold.
CONTAINERS = (
    ("//*[@id='originalDocument' or contains(concat(' ', @class, ' '), ' documentcontent ')]", 0),
    ("//div[contains(concat(' ', @class, ' '), ' judgments ') or @class='maindoc']", 0.1),
    ("//*[@id='opinion-content' or contains(concat(' ', @class, ' '), ' opinion-content ')]", 0.1),
    ("//*[@id='opinion' or starts-with(@id, 'tab-opinion')]", 0.1),
    ("//article", 0.5),
    ("//main | //*[@role='main']", 0.5),
)
# BAILII's head and foot have no names, and CanLII changes those of its progress message.
UNNAMED = (
    "//*[text()[starts-with(normalize-space(), 'You are here:')]]/ancestor-or-self::*[self::table or self::p][1]"
    " | //small[a[contains(@href, 'copyright')]]"
    " | //text()[contains(., 'Loading paragraph markers') or contains(., 'Chargement des marqueurs')]/parent::*"
)


def judgment_in(root: Element, asides: Asides) -> Element:
    """The part of the page that holds the judgment, cleared of scripts, menus and the like."""
    for element in list(root.iter(*CODE, "title")):
        element.clear(keep_tail=True)
    # However it is named, an element that holds most of the page is no chrome: its end tag may be missing.
    total = _length(root)
    controls = [element for element in root.iter(*CONTROLS) if _length(element) < total / 2 or not _is_text(element)]
    _clear(controls, asides)
    total = _length(root)
    suspects = [element for element in root.iter() if _is_chrome(element)] + root.xpath(UNNAMED)
    _clear([element for element in suspects if _length(element) < total / 2 or not _has_prose(element)], asides)
    total = _length(root)
    for path, share in CONTAINERS:
        found = _outermost(root.xpath(path))
        if found and root not in found and sum(map(_length, found)) > total * share:
            holder = root.makeelement("div")
            for element in found:
                asides.add("site", element.tail or "")
                element.tail = None
                holder.append(element)
            asides.add("site", text_of(root, asides))
            return holder
    return root


def _is_chrome(element: Element) -> bool:
    tag = element.tag
    if tag in MARGINS:
        within = ("blockquote", "figure", *(("article", "main", "section") if tag == "header" else ()))
        return next(element.iterancestors(*within), None) is None and not _is_for_notes(element)
    if tag in HEADINGS and _heads_citator(element):
        return True
    if tag in ("ul", "ol") and (above := element.getprevious()) is not None and _heads_citator(above):
        return True
    if not element.attrib or tag in ("html", "body", "main") or _is_for_notes(element):
        return False
    names = f"{element.get('class', '')} {element.get('id', '')}"
    if " tab-opinion" in f" {names}":
        return False
    if element.get("hidden") is not None or element.get("role") in ROLES:
        return True
    named = naming(names)
    return named is not SiteName.NEITHER and not _reads_as_judgment(element, names, named)


def _is_for_notes(element: Element) -> bool:
    names = " ".join(element.get(key, "") for key in ("class", "id", "role")).lower()
    return "note" in names.replace("noteup", "")


def _heads_citator(heading: Element) -> bool:
    """Whether a heading opens a site's list of citing or related cases. A court's "Cases Cited" does not count."""
    listing = heading.getnext()
    if heading.tag not in HEADINGS or listing is None or listing.tag not in ("ul", "ol"):
        return False
    return CITATOR.match(opening(heading)) is not None and not _has_prose(listing)


def _reads_as_judgment(element: Element, names: str, named: SiteName) -> bool:
    """Whether an element that is named like part of the site holds the judgment's text after all.

    A name proves little: ids are made from headings, and judges write about consent, shares and social security.
    """
    if naming(element.get("class", "")) is SiteName.SURELY:
        return False
    if element.tag in HEADINGS or element.tag not in BLOCKS:
        from_id = naming(element.get("class", "")) is SiteName.NEITHER
        return (named is SiteName.IN_PART or from_id) and not element.get("href") and _is_among_prose(element)
    text = collapsed(text_of(element))
    if not _has_prose(element) or (len(text) < LONGEST_NOTICE and SITE_TALK.search(text)):
        return False
    heading = next(element.iter(*HEADINGS), None)
    titled = heading is not None and not set(words_of(opening(heading))).isdisjoint(words_of(names))
    if (starts_item(text) and named is not SiteName.SURELY) or (titled and closes(text)):
        return True
    if not (closes(text) or len(text) > LONGEST_NOTICE) or named is SiteName.SURELY:
        return False
    return named is SiteName.IN_PART or element.tag in ("section", "p") or _is_between_prose(element)


def _is_among_prose(element: Element) -> bool:
    if element.tag not in HEADINGS:
        block = next(element.iterancestors(*BLOCKS), element)
        return _is_among_prose(block) if block.tag in HEADINGS else _is_sentence(block)
    return any(map(_is_sentence, islice(element.itersiblings(), 3)))


def _is_between_prose(element: Element) -> bool:
    return all(any(map(_is_sentence, islice(element.itersiblings(preceding=side), 3))) for side in (True, False))


def _is_sentence(element: Element) -> bool:
    return is_prose(opening(element))


def _is_text(element: Element) -> bool:
    return element.tag != "select" and element.find(".//p") is not None and _has_prose(element)


def _has_prose(element: Element) -> bool:
    """Whether under a third of its text is links. On a page with a very short judgment, menus may be most of it."""
    links = (link for link in element.iter("a") if link.get("href"))
    return element.tag not in MARGINS and sum(map(_length, links)) < _length(element) / 3


def _outermost(elements: list[Element]) -> list[Element]:
    chosen = set(elements)
    return [element for element in elements if chosen.isdisjoint(element.iterancestors())]


def _length(element: Element) -> int:
    return sum(len(text.strip()) for text in element.itertext())


def _clear(elements: list[Element], asides: Asides) -> None:
    for element in _outermost(elements):
        asides.add("site" if element.get("hidden") is None else "hidden text", " ".join(element.itertext()))
        element.clear(keep_tail=True)
