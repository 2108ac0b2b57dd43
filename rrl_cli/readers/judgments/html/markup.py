"""What an element of a judgment's HTML stands for."""

from __future__ import annotations

import re
from itertools import islice

from lxml import etree

from rrl_cli.readers.layout.asides import Asides
from rrl_cli.readers.layout.cues import NOTE_MARK, words
from rrl_cli.readers.layout.heads import is_certain
from rrl_cli.readers.layout.marks import LONGEST_SCRIPT, pending_superscript, with_superscripts
from rrl_cli.readers.layout.spans import collapsed
from rrl_cli.readers.scripts import from_mathml, lowered
from rrl_cli.readers.xml import Element

HEADINGS = words("h1 h2 h3 h4 h5 h6")
# What the Caselaw Access Project marks as the reporter's.
HEAD_MATTER = words(
    """
    parties docketnumber court decisiondate otherdate attorneys headnotes syllabus summary history disposition seealso
    """
)
BLOCKS = (
    HEADINGS
    | HEAD_MATTER
    | words(
        """
        address article aside blockquote body caption center dd details div dl dt figcaption figure footer header hr li
        main nav ol p pre section table td th tr ul opinion author judges
        """
    )
)
MATH = ("math", "mml:math", "m:math")
PAGE_CLASSES = words("star-pagination page-label page-number pagenumber pagenum gsl_pagenum gsl_pagenum2")
NOTE_NAME = re.compile(
    r"(?i)(?:^| )(?:(?:doc-|judgment-?)?(?:foot|end)note(?:_body|text)?|_?(?:ftn|edn|fn:?|footnote-?)\d+)(?: |$)"
)
NOTE_LINK = re.compile(r"(?i)fn|ftn|edn|note|foot|#[FT]\d|#\[|#[ct]-ECR|#nt[cr]")
OPINIONS = (("dissent", "dissent"), ("concur", "concurrence"), ("majority", "majority"), ("unanimous", "majority"))
CITATION = re.compile(r"\d{2}|\bvs?\b")


def text_of(element: Element, asides: Asides | None = None) -> str:
    """An element's text without page numbers. Blocks end in line breaks, and superscripts are left pending."""
    parts = []
    walk = etree.iterwalk(element, events=("start", "end"))
    for event, inner in walk:
        edge = "\n" if inner.tag in BLOCKS or inner.tag == "br" else ""
        if event == "end":
            parts += [edge, (inner.tail or "") if inner is not element else ""]
        elif is_furniture(inner):
            set_aside(inner, asides or Asides())
            walk.skip_subtree()
        elif (text := script(inner)) is not None:
            parts.append(text)
            walk.skip_subtree()
        else:
            parts += ["" if inner.tag == "br" else edge, inner.text or ""]
    return "".join(parts)


def script(element: Element) -> str | None:
    """The text of a superscript, a subscript or a formula, and None for anything else."""
    if element.tag in MATH:
        return from_mathml(element)
    if element.tag not in ("sup", "sub") or len(opening(element)) > LONGEST_SCRIPT:
        return None
    if next(element.iter(*BLOCKS, "br"), None) is not None:
        return None
    parts = [element.text or ""]
    for child in element:
        # A script within one of the other kind keeps its meaning. Word also writes one twice over.
        inner = script(child) if child.tag != element.tag or (element.text or "").strip() else None
        parts += ["".join(child.itertext()) if inner is None else with_superscripts(f"^{inner}")[1:], child.tail or ""]
    return (pending_superscript if element.tag == "sup" else lowered)("".join(parts))


def set_aside(furniture: Element, asides: Asides) -> None:
    if furniture.tag not in ("script", "style", "head"):
        asides.add("page numbers", "".join(furniture.itertext()))


def opening(element: Element) -> str:
    """The start of an element's text: enough to tell whether it is short, and quick to get however long it is."""
    return collapsed("".join(text[:200] for text in islice(element.itertext(), 12)))


def is_furniture(element: Element) -> bool:
    classes = element.get("class", "").split()
    if element.tag in ("page-number", "script", "style", "head") or not PAGE_CLASSES.isdisjoint(classes):
        return True
    # Public.Resource.Org numbered the paragraphs of US opinions itself, and nobody cites those numbers.
    if classes == ["num"] and element.tag == "span" and element.getparent().get("class") == "num":
        return True
    return element.tag == "p" and len(element) < 3 and is_certain(opening(element))


def is_link_bar(element: Element) -> bool:
    """A paragraph or list of nothing but links that lead off the page, and to no authority."""
    if element.tag not in ("p", "ul", "td", "div", "center", "small") or len(element) > 60:
        return False
    if any(character.isalnum() for character in element.text or ""):
        return False
    links = [link for link in islice(element.iter("a"), 100) if not link.get("href", "#").startswith("#")]
    if len(links) < 2 or any(CITATION.search(opening(link)) for link in links):
        return False
    linked = sum(character.isalnum() for link in links for text in link.itertext() for character in text)
    letters = (character for text in element.itertext() for character in text if character.isalnum())
    return next(islice(letters, linked, None), None) is None


def is_heading(element: Element) -> bool:
    """Whether the element is a section's heading.

    <h1> and Indian Kanoon's `doc` classes hold the case's name and bench, so they are not. `grseq` is EUR-Lex's class.
    """
    name = element.get("class", "").lower()
    return (
        element.tag in ("h2", "h3", "h4", "h5", "h6") or "heading" in name or "title-grseq" in name
    ) and not name.startswith("doc")


def is_note(element: Element, marks: set[str]) -> bool:
    """A block that is named as a footnote, or that opens with one of the `marks` seen so far."""
    if element.tag == "footnote":
        return True
    if element.tag not in ("p", "div", "li", "aside", "footnote_body"):
        return False
    if NOTE_NAME.search(" ".join(element.get(key, "") for key in ("class", "id", "role"))):
        return True
    first = next(element.iter("a", "sup"), None) if element.tag in ("p", "li") and marks else None
    label = "" if first is None else opening(first)
    if first is None or not label or not opening(element).lstrip("[( ").startswith(label.lstrip("[( ")):
        return False
    mark = NOTE_MARK.fullmatch(label)
    return mark is not None and mark[1] in marks and (first.tag == "sup" or _links_to_note(first))


def note_mark(element: Element, before: str) -> str:
    """The number of the footnote that the element links to, or ""."""
    if element.tag not in ("sup", "a", "footnotemark", "footnote_reference"):
        return ""
    mark = NOTE_MARK.fullmatch(opening(element))
    if mark is None or not before:
        return ""
    if element.tag == "a":
        fused = element.get("href", "").startswith("#") and not (before[-1].isspace() or before[-1] in "[(¶§")
        return mark[1] if fused or _links_to_note(element) else ""
    return mark[1] if element.tag != "sup" or element.find(".//a") is not None else ""


def _links_to_note(link: Element) -> bool:
    target = link.get("href", "").partition("#")[2]
    return (
        NOTE_LINK.search(" ".join([f"#{target}", *(link.get(key, "") for key in ("class", "name", "id"))])) is not None
    )


def opinion(element: Element) -> str:
    return next((kind for cue, kind in OPINIONS if cue in element.get("type", "")), "")
