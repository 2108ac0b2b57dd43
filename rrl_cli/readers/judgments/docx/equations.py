"""Word's equations, which are turned into MathML and written as that is."""

from __future__ import annotations

from lxml import etree

from rrl_cli.readers.judgments.docx.styles import attribute, is_on
from rrl_cli.readers.scripts import from_mathml
from rrl_cli.readers.xml import Element, name

# Each structure's tag in MathML, and its arguments in the order that MathML has them.
STRUCTURES = {
    "f": ("mfrac", "num", "den"),
    "sSup": ("msup", "e", "sup"),
    "sSub": ("msub", "e", "sub"),
    "sSubSup": ("msubsup", "e", "sub", "sup"),
    "limLow": ("munder", "e", "lim"),
    "limUpp": ("mover", "e", "lim"),
}
LISTS = {"m": "mtable", "eqArr": "mtable", "mr": "mtr"}
ACCENTS = {"acc": "\u0302", "bar": "\u0304"}


def equation_text(equation: Element) -> str:
    return from_mathml(_node("math", _mathml(equation)))


def _mathml(element: Element | None) -> Element:
    if element is None:
        return _node("mrow")
    tag = name(element)

    def part(key: str) -> Element:
        return _mathml(element.find(f"{{*}}{key}"))

    def sign(key: str, default: str) -> Element:
        given = element.find(f"{{*}}{tag}Pr/{{*}}{key}")
        return _text(default if given is None else attribute(given, "val"))

    if tag in STRUCTURES:
        return _node(STRUCTURES[tag][0], *map(part, STRUCTURES[tag][1:]))
    match tag:
        case "r":
            hidden = any(is_on(element.find(f"{{*}}rPr/{{*}}{switch}")) for switch in ("vanish", "strike", "dstrike"))
            return _text("" if hidden else "".join(text.text or "" for text in element.iter("{*}t")))
        case "rad":
            return _node("mroot", part("e"), part("deg"))
        case "sPre":
            return _node("mmultiscripts", part("e"), _node("mprescripts"), part("sub"), part("sup"))
        case "nary":
            return _node("mrow", _node("msubsup", sign("chr", "∫"), part("sub"), part("sup")), _text(" "), part("e"))
        case "func":
            return _node("mrow", part("fName"), _text(" "), part("e"))
        case "acc" | "bar":
            return _node("mover", part("e"), sign("chr", ACCENTS[tag]))
        case "d":
            items = [node for item in element.findall("{*}e") for node in (sign("sepChr", "|"), _mathml(item))]
            return _node("mrow", sign("begChr", "("), *items[1:], sign("endChr", ")"))
    children = (child for child in element if not name(child).endswith("Pr") and name(child) not in ("del", "moveFrom"))
    return _node(LISTS.get(tag, "mrow"), *map(_mathml, children))


def _node(tag: str, *children: Element) -> Element:
    node = etree.Element(tag)
    node.extend(children)
    return node


def _text(text: str) -> Element:
    node = etree.Element("mtext")
    node.text = text
    return node
