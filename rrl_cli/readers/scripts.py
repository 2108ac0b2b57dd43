"""Superscripts, subscripts and MathML as plain text that means the same: 10⁶, CO₂, V_{max}, 1/2."""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rrl_cli.readers.xml import Element

SIGNS = "0123456789+-−–‐‑=()"
RAISED = dict(zip(SIGNS + "abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ", strict=True))
LOWERED = dict(zip(SIGNS + "aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
# These mean the same on the line: the endings of ordinals and titles, marks, and what is small already.
LEVEL = re.compile(r"st|nd|rd|th|ST|ND|RD|TH|er|ère|re|[eè]?me|lle|[®™℠©°ºª*∗†‡§¶#′″'’\"”·•,.⁰¹²³⁴-₎]*")
SPELLED = {"TM": "™", "∘": "°", "○": "°", "◦": "°"}
TERM = re.compile(r"[^\W\d_]+[⁰¹²³⁴-₎]*|\d+(?:\.\d+)?[⁰¹²³⁴-₎]*|\([^()]*\)|.?")
TOKENS = ("mi", "mn", "mo", "mtext", "ms")
UNSEEN = ("annotation", "annotation-xml", "mphantom", "none")
INVISIBLE = dict.fromkeys(range(0x2062, 0x2065)) | {0x2061: " "}  # "times" and "applied to"
ACCENTS = {"¯": "\u0304", "‾": "\u0304", "―": "\u0304", "_": "\u0304", "^": "\u0302", "ˆ": "\u0302"}
ACCENTS |= {"~": "\u0303", "˜": "\u0303", "∼": "\u0303", "˙": "\u0307", ".": "\u0307", "¨": "\u0308", "→": "\u20d7"}


def raised(text: str) -> str:
    """A superscript. Ordinal endings and marks such as ® come back as they are."""
    return SPELLED.get(text) or _script(text, RAISED, "^")


def lowered(text: str) -> str:
    """A subscript."""
    return _script(text, LOWERED, "_")


def _script(text: str, small: dict[str, str], sign: str) -> str:
    """Writes a superscript or subscript, in small characters if possible. Spaces and a closing stop stay outside."""
    core = text.rstrip(" \t\r\n\xa0.,;:").strip()
    if LEVEL.fullmatch(core) and (sign == "^" or not core.isalpha()):
        return text
    before, _, after = text.partition(core)
    tight = core if re.search(r"\w\s+\w", core) else "".join(core.split())
    if small.keys() >= set(tight) and sum(map(str.isalpha, tight)) < 2:
        return before + "".join(map(small.__getitem__, tight)) + after
    return f"{before}{sign}{{{core}}}{after}"


def fraction(above: str, below: str) -> str:
    return f"{_term(above)}/{_term(below)}"


def root(text: str, index: str = "") -> str:
    return f"{raised(index)}√{_term(text)}"


def from_mathml(element: Element) -> str:
    """A <math> element on one line, without its tail. Tags may have a namespace, a prefix or neither."""
    text = " ".join(_formula(element).translate(INVISIBLE).split()) or element.get("alttext", "")
    previous, parent = element.getprevious(), element.getparent()
    before = previous.tail if previous is not None else parent.text if parent is not None else ""
    return f" {text}" if (before or "")[-1:].isdigit() and text[:1].isdecimal() else text  # 2 1/2 is not 21/2


def _tag(element: Element) -> str:
    return re.split("[}:]", element.tag)[-1].lower() if isinstance(element.tag, str) else ""


def _formula(element: Element) -> str:
    tag = _tag(element)
    if tag in UNSEEN:
        return ""
    if tag in TOKENS or len(element) == 0:
        return " " if tag == "mspace" else _token(html.unescape("".join(element.itertext())), tag)
    children = [child for child in element if _tag(child)]
    parts = [_formula(child) for child in children]
    match tag, parts:
        case "mfrac", [above, below] if element.get("linethickness", "").rstrip("ptxem") == "0":
            return f"{above}; {below}"  # a binomial coefficient, which is no quotient
        case "mfrac", [above, below]:
            return fraction(above, below)
        case "mover", [base, mark] if mark in ACCENTS or (len(mark) == 1 and unicodedata.combining(mark)):
            return base + ACCENTS.get(mark, mark)
        case "msup" | "mover", [base, above]:
            return _base(base) + raised(above)
        case "msub" | "munder", [base, below]:
            return _base(base) + lowered(below)
        case "msubsup" | "munderover", [base, below, above]:
            return _base(base) + lowered(below) + raised(above)
        case "mroot", [base, index]:
            return root(base, index)
        case "msqrt", _:
            return root(_row(children, parts))
        case "mmultiscripts", [base, *scripts]:
            tags = [_tag(child) for child in children[1:]]
            split = tags.index("mprescripts") if "mprescripts" in tags else len(tags)
            return _pairs(scripts[split + 1 :]) + base + _pairs(scripts[:split])
        case "mfenced", _:
            return element.get("open", "(") + element.get("separators", ",")[:1].join(parts) + element.get("close", ")")
        case "mtable" | "mtr" | "mlabeledtr", _:
            return ("; " if tag == "mtable" else " ").join(parts)
    return (element.text or "").strip() + _row(children, parts)


def _token(text: str, tag: str) -> str:
    return text if tag == "mtext" else text.strip(" \t\r\n")


def _row(children: Sequence[Element], parts: Sequence[str]) -> str:
    """Joins the parts of a formula, with brackets or a space around a fraction that would run into its neighbours."""
    pieces = [""]
    for child, part, following in zip(children, parts, [*parts[1:], ""], strict=False):
        if "/" in part and _is_fraction(child):
            if following[:1].isalnum() or following[:1] in ("(", "√") or pieces[-1][-1:] == "/":
                part = f"({part})"
            elif pieces[-1][-1:].isalnum():
                part = f" {part}"
        pieces.append(part + (child.tail or "").strip())
    return "".join(pieces)


def _is_fraction(element: Element) -> bool:
    return _tag(element) == "mfrac" or (len(element) == 1 and _is_fraction(element[0]))


def _pairs(scripts: Sequence[str]) -> str:
    return "".join((raised if place % 2 else lowered)(script) for place, script in enumerate(scripts))


def _term(text: str) -> str:
    return text if TERM.fullmatch(text := text.strip()) else f"({text})"


def _base(text: str) -> str:
    """The base of a power, in brackets if it is a sum or a fraction of numbers. A unit such as "kg/m" gets none."""
    return _term(text) if re.search(r"\w[+−]\w|\d/\d", text) else text
