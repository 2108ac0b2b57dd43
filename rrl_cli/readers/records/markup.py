"""The text of marked-up abstracts, whether the markup is parsed XML or tags left in a string."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Collection, Iterator
from typing import IO

from lxml import etree

from rrl_cli.readers.records.struck import TAGS, marked, with_styles_marked, without_struck
from rrl_cli.readers.scripts import from_mathml, lowered, raised
from rrl_cli.readers.source import Limits
from rrl_cli.readers.xml import Element, closed_elements, free, name

LENGTH = etree.XPath("string-length()")
BREAK = "\n\n"
SCRIPTS: dict[str, Callable[[str], str]] = {"sup": raised, "superscript": raised}
SCRIPTS |= dict.fromkeys(("sub", "inf", "subscript"), lowered)
BLOCKS = ("p", "br", "break", "div", "sec", "li", "ul", "ol", "list", "list-item", "def-item", "tr", "title", "caption")
CELLS = ("td", "th", "label", "term")
INLINE = "em|strong|italic|bold|underline|scp?|span|tt|font|small|(?:inline-|disp-)?formula|alternatives|ext-link|xref"

# Only known tags, since "p<0.05 and n>3" is not markup.
ATTRIBUTES = r"""(?>(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*)\s*/?>"""
PREFIX = r"(?:\w{1,8}:)?"
BLOCK_TAG = re.compile(
    rf"</?{PREFIX}(?:{'|'.join(BLOCKS)}|abstract(?:text)?|copyrightinformation){ATTRIBUTES}(?<! <p>(?= [a-z=]))", re.I
)
CELL_TAG = re.compile(rf"</?{PREFIX}(?:{'|'.join(CELLS)}){ATTRIBUTES}", re.IGNORECASE)
INLINE_TAG = re.compile(rf"</?(?:(?:jats|mml|ce):(?!strike)[\w-]+|{PREFIX}(?:{INLINE})){ATTRIBUTES}", re.IGNORECASE)
LETTER_TAG = re.compile(rf"</?([abiu]){ATTRIBUTES}", re.IGNORECASE)
SCRIPT_TAG = re.compile(rf"<(/?){PREFIX}({'|'.join(SCRIPTS)}){ATTRIBUTES}", re.IGNORECASE)
MATH = re.compile(rf"<{PREFIX}math\b(?>(?:[^<]++|<(?!/?{PREFIX}math\b))*)</{PREFIX}math>")
TEX_MATH = (
    rf"<{PREFIX}tex(?:-math)?{ATTRIBUTES}(?:<!\[CDATA\[)?((?>(?:[^<\]]++|\](?!\]>)|<(?!/?{PREFIX}tex))*))(?:\]\]>)?"
)
FORMULA = re.compile(rf"(?P<before>{MATH.pattern}\s*)?{TEX_MATH}</{PREFIX}tex(?:-math)?>\s*?(?P<after>{MATH.pattern})?")
ESCAPED_TAG = re.compile(r"&(?:amp;)?lt;(/?[A-Za-z][\w:-]*(?: (?:[^&<>]|&quot;){0,200}?)?/?)&(?:amp;)?gt;")
ENTITY = re.compile(r"&(?:amp;){0,2}([A-Za-z][A-Za-z0-9]{1,30};|#\d{1,7};|#[xX][0-9A-Fa-f]{1,6};)")
PARAGRAPH_END = "\0"  # no XML can hold it
DEEPEST = 8


def plain(text: str) -> str:
    """The text without the HTML, JATS and MathML tags that exports leave in. Superscripts and formulas are kept."""
    text = with_styles_marked(with_tags_unescaped(text))
    if "<" in text:
        if "tex" in text:
            text = FORMULA.sub(lambda match: match["before"] or match["after"] or _from_tex(match[2]), text)
        text = MATH.sub(_from_math_tags, text)
        closed = {letter.lower() for letter in re.findall(r"</([abiuABIU])>", text)}  # a lone <u> is a mean velocity
        text = LETTER_TAG.sub(lambda match: "" if match[1].lower() in closed else match[0], text)
        text = _untagged(_with_scripts(text))
    return _unescaped(text)


def one_line(text: str) -> str:
    return " ".join(without_struck(plain(text))[0].split())


def with_tags_unescaped(text: str) -> str:
    """Turns `&lt;p&gt;` back into a tag, for exports that escape their tags once too often."""
    if "lt;/" not in text:
        return text
    return ESCAPED_TAG.sub(lambda match: f"<{match[1].replace('&quot;', chr(34))}>", text)


def streamed(stream: IO[bytes], limits: Limits, tags: Collection[str]) -> Iterator[Element]:
    """Each element with one of the tags, in any namespace. It is emptied once the next is asked for."""
    endings = tuple(f"}}{tag}" for tag in tags)
    for element in closed_elements(stream, limits):
        if element.tag in tags or element.tag.endswith(endings):
            yield element
            free(element)


def check_length(element: Element, limits: Limits) -> None:
    limits.check_raw(int(LENGTH(element)))  # type: ignore[arg-type]


def text_of(element: Element, without: Collection[str] = ()) -> str:
    """The element's text with single spaces, and a blank line between its paragraphs."""
    paragraphs = (" ".join(piece.split()) for piece in _content(element, without).split(PARAGRAPH_END))
    return BREAK.join(filter(None, paragraphs))


def _content(element: Element, without: Collection[str]) -> str:
    pieces = [element.text or ""]
    for child in element:
        piece = "" if name(child) in without else _written(child, without)
        if name(child) == "xref" and piece.isdigit() and pieces[-1][-1:].isalnum():
            piece = raised(piece)
        pieces += [piece, child.tail or ""]
    return "".join(pieces)


def _written(element: Element, without: Collection[str]) -> str:
    tag = name(element).rpartition(":")[2]
    if not tag:
        return html.unescape(element.text or "")  # an entity that only the DTD defines
    if tag == "math":
        return from_mathml(element)
    if tag == "tex-math":
        return _from_tex(element.text or "")
    if tag == "alternatives":
        forms = sorted(element, key=lambda form: name(form) != "math")
        return next(filter(None, (_written(form, without) for form in forms)), "")
    text = _content(element, without)
    if tag in SCRIPTS:
        return SCRIPTS[tag](text)
    if tag in TAGS or "line-through" in element.get("style", ""):
        return marked(text)
    gap = PARAGRAPH_END if tag in BLOCKS else " " if tag in CELLS else ""
    return gap + text + gap


def _with_scripts(text: str) -> str:
    """Converts <sup> and <sub>. One that is never closed becomes ^ or _, since its end is not known."""
    stack: list[tuple[str, list[str]]] = [("", [])]
    position = 0
    for tag in SCRIPT_TAG.finditer(text):
        stack[-1][1].append(text[position : tag.start()])
        position = tag.end()
        if tag[1] and len(stack) > 1:
            kind, pieces = stack.pop()
            stack[-1][1].append(SCRIPTS[kind](_unescaped(_untagged("".join(pieces)))))
        elif not tag[1] and not tag[0].endswith("/>") and len(stack) < DEEPEST:
            stack.append((tag[2].lower(), []))
    signs = {"": ""} | {kind: "^" if write is raised else "_" for kind, write in SCRIPTS.items()}
    return "".join(signs[kind] + "".join(pieces) for kind, pieces in stack) + text[position:]


def _untagged(text: str) -> str:
    return INLINE_TAG.sub("", CELL_TAG.sub(" ", BLOCK_TAG.sub(BREAK, text)))


def _unescaped(text: str) -> str:
    return ENTITY.sub(lambda match: html.unescape(f"&{match[1]}"), text) if "&" in text else text


def _from_math_tags(match: re.Match[str]) -> str:
    """Converts MathML within a string. The HTML parser accepts undeclared prefixes, entities and a bare <."""
    markup = re.sub(r"<([\w:]+)([^<>]*)/>", r"<\1\2></\1>", match[0])
    after_digit = match.string[match.start() - 1 : match.start()].isdigit()
    paragraph = etree.HTML(f"<p>{'0' * after_digit}{markup}</p>".encode(errors="replace"), _parser()).find("*/p")
    return from_mathml(paragraph[0]) if len(paragraph) else match[0]


def _parser() -> etree.HTMLParser:
    return etree.HTMLParser(encoding="utf-8")


def _from_tex(formula: str) -> str:
    """Converts a <tex-math> formula, without the whole LaTeX document that publishers wrap around it."""
    from rrl_cli.readers.records.tex import from_tex

    formula = html.unescape(formula).rpartition(r"\begin{document}")[2].partition(r"\end{document}")[0]
    return from_tex(rf"\({formula.strip().strip('$')}\)" if r"\(" not in formula else formula).strip()
