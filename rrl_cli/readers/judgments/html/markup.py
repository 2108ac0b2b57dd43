"""What an element of a judgment's HTML stands for."""

from __future__ import annotations

import re
from itertools import islice

from lxml import etree

from rrl_cli.readers.layout.counters import spelt
from rrl_cli.readers.layout.cues import NOTE_MARK, is_power, words
from rrl_cli.readers.layout.heads import is_certain
from rrl_cli.readers.layout.spans import collapsed
from rrl_cli.readers.xml import Element

BLOCKS = words(
    """
    address article aside blockquote body caption center dd div dl dt figcaption footer h1 h2 h3 h4 h5 h6 header hr li
    main ol p pre section table td th tr ul
    opinion author parties docketnumber court decisiondate otherdate attorneys judges headnotes syllabus summary
    """
)
PAGE_CLASSES = words("star-pagination page-label page-number pagenumber pagenum gsl_pagenum gsl_pagenum2")
NOTE_NAME = re.compile(
    r"(?i)(?:^| )(?:(?:doc-|judgment-?)?(?:foot|end)note(?:_body|text)?|_?(?:ftn|edn|fn:?|footnote-?)\d+)(?: |$)"
)
NOTE_LINK = re.compile(r"(?i)fn|ftn|edn|note|foot|#[FT]\d|#\[")
OPINIONS = (("dissent", "dissent"), ("concur", "concurrence"), ("majority", "majority"), ("unanimous", "majority"))
CITATION = re.compile(r"\d{2}|\bvs?\b")


def text_of(element: Element) -> str:
    """All its text but page numbers, with line breaks between blocks."""
    parts = []
    walk = etree.iterwalk(element, events=("start", "end"))
    for event, inner in walk:
        edge = "\n" if inner.tag in BLOCKS or inner.tag == "br" else ""
        if event == "end":
            parts += [edge, (inner.tail or "") if inner is not element else ""]
        elif is_furniture(inner):
            walk.skip_subtree()
        else:
            parts += ["" if inner.tag == "br" else edge, inner.text or ""]
    return "".join(parts)


def _opening(element: Element) -> str:
    """Enough of its text to tell whether it is short, at a cost that does not grow with it."""
    return collapsed("".join(text[:200] for text in islice(element.itertext(), 12)))


def is_furniture(element: Element) -> bool:
    classes = element.get("class", "").split()
    if element.tag in ("page-number", "script", "style", "head") or not PAGE_CLASSES.isdisjoint(classes):
        return True
    # Public.Resource.Org numbered the paragraphs of US opinions itself, and nobody cites those numbers.
    if classes == ["num"] and element.tag == "span" and element.getparent().get("class") == "num":
        return True
    return element.tag == "p" and len(element) < 3 and is_certain(_opening(element))


def is_link_bar(element: Element) -> bool:
    """A paragraph or list of nothing but links that lead off the page, and to no authority."""
    if element.tag not in ("p", "ul", "td", "div", "center", "small") or len(element) > 60:
        return False
    if any(character.isalnum() for character in element.text or ""):
        return False
    links = [link for link in islice(element.iter("a"), 100) if not link.get("href", "#").startswith("#")]
    if len(links) < 2 or any(CITATION.search(_opening(link)) for link in links):
        return False
    linked = sum(character.isalnum() for link in links for text in link.itertext() for character in text)
    letters = (character for text in element.itertext() for character in text if character.isalnum())
    return next(islice(letters, linked, None), None) is None


def is_heading(element: Element) -> bool:
    """<h1> and Indian Kanoon's `doc` classes hold the case's name and bench, not a section."""
    name = element.get("class", "").lower()
    return (element.tag in ("h2", "h3", "h4", "h5", "h6") or "heading" in name) and not name.startswith("doc")


def is_note(element: Element, marks: set[str]) -> bool:
    """A block that is named as a footnote, or that opens with one of the `marks` seen so far."""
    if element.tag == "footnote":
        return True
    if element.tag not in ("p", "div", "li", "aside", "footnote_body"):
        return False
    if NOTE_NAME.search(" ".join(element.get(key, "") for key in ("class", "id", "role"))):
        return True
    first = next(element.iter("a", "sup"), None) if element.tag in ("p", "li") and marks else None
    if (
        first is None
        or not (label := _opening(first))
        or not _opening(element).lstrip("[").startswith(label.lstrip("["))
    ):
        return False
    mark = NOTE_MARK.fullmatch(label)
    return mark is not None and mark[1] in marks and (first.tag == "sup" or _links_to_note(first))


def note_mark(element: Element, before: str) -> str:
    """The number of the footnote that the element refers to, or ""."""
    if element.tag not in ("sup", "a", "footnotemark", "footnote_reference"):
        return ""
    text = _opening(element)
    mark = NOTE_MARK.fullmatch(text)
    if mark is None or not before:
        return ""
    if element.tag == "a":
        fused = element.get("href", "").startswith("#") and not (before[-1].isspace() or before[-1] in "[(¶§")
        return mark[1] if fused or _links_to_note(element) else ""
    linked = element.find(".//a") is not None
    fraction = (element.tail or "").startswith(("/", "⁄"))
    return "" if element.tag == "sup" and not linked and (fraction or is_power(before, text)) else mark[1]


def _links_to_note(link: Element) -> bool:
    target = link.get("href", "").partition("#")[2]
    return (
        NOTE_LINK.search(" ".join([f"#{target}", *(link.get(key, "") for key in ("class", "name", "id"))])) is not None
    )


def opinion(element: Element) -> str:
    return next((kind for cue, kind in OPINIONS if cue in element.get("type", "")), "")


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
