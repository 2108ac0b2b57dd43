"""TeX, as exporters write it in titles and abstracts, to text."""

from __future__ import annotations

import logging
import re
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import MacroSpec

from rrl_cli.readers.records.struck import marked
from rrl_cli.readers.scripts import fraction, lowered, raised, root

TEX = re.compile(r"[\\{}$]|--|``|''|\w~\w")
ESCAPE = re.compile(r"\\([%&#_{}])|[{}]")
BEYOND_ESCAPES = re.compile(r"\\(?![%&#_{}])|\$|--|``|''|[!?]`|~|[\^_]\{")
# Exporters leave these bare. TeX would take them for a comment, a column, a space and the start of a formula.
BARE = re.compile(r"(?<!\\)[%&#]|(?<![\w\\.])~")
# A formula opens with TeX, or else hugs its dollars and has no digit after it. Any other dollar is money.
DOLLAR = re.compile(
    r"(?<!\\)\$(?P<formula>\$[^$]{1,400}\$\$| ?[\\^_{][^$]{0,400}\$|[^\s$][^$]{0,200}(?<![\s\\])\$(?!\d)|[<>=+-]\$)?"
)
FORMULA = re.compile(
    r"(?<!\\)\$\$?(?>(?:[^$\\]++|\\.)+)\$\$?|\\[(\[](?>(?:[^\\]++|\\[^()\[\]])*)|\\ensuremath\{[^{}]*+", re.DOTALL
)
LOOSE_SCRIPT = re.compile(r"(?<!\\)([\^_])\s?([-+]?\d++|\\[A-Za-z]++(?:\{[^{}]*\})?|[^\s{}\\$])")
SCRIPT = re.compile(r"(?<!\\)([\^_])\s?(?=\{)")
LINK = re.compile(r"\\(?:url|verb)(?:\{([^{}]*)\}|\|([^|]*)\|)")
# What pylatexenc would drop or mistake.
SYMBOLS = {
    **{"lt": "<", "gt": ">", "textless": "<", "textgreater": ">", "textleq": "≤", "textgeq": "≥", "ne": "≠"},
    **{"textapprox": "≈", "textminus": "−", "degree": "°", "celsius": "°C", "permil": "‰", "micro": "µ"},
    **{"textbar": "|", "textunderscore": "_", "textasciitilde": "~", "textasciicircum": "^", "slash": "/"},
    **{"textdollar": "$", "pounds": "£", "euro": "€", "copyright": "©", "S": "§", "P": "¶", "hyphen": "-"},
    **{"textquotesingle": "'", "textquotedbl": '"', "textbraceleft": "{", "textbraceright": "}", "percent": "%"},
    **{"textperiodcentered": "·", "LaTeX": "LaTeX", "TeX": "TeX", "par": "\n\n", "newline": "\n", "-": ""},
}
# These only set the type or the spacing. Any other macro that is not known stays as it is written.
SILENT = re.compile(
    r"it|bf|em|rm|sc|sf|tt|sl|cal|[a-z]{2}(?:shape|series|family)|tiny|small|[Ll]arge|(?:normal|script|footnote)size"
    r"|normalfont|(?:display|text|script)style|left|right|[Bb]igg?[lr]?|(?:no)?limits|relax|protect|noindent|xspace"
    r"|color|label|v?space|(?:small|med|big)skip|[a-z]*break|boldmath|\W?"
)
WRAPPER = re.compile(r"text(?:tt|sf|up|md|normal)|[mh]box|math[a-z]+|operatorname|boldsymbol|bm|num|ul|uline|acronym")
GREEK = re.compile(r"(?:text|up|Up)([A-Za-z]{2,7})")
CITATION = re.compile(r"[Cc]ite[a-z]*|ref|eqref|autoref|cref")
ARGUMENTS = {"textsuperscript": "{", "textsubscript": "{", "href": "{{", "enquote": "{", "SI": "{{", "binom": "{{"}
ARGUMENTS |= dict.fromkeys(("dfrac", "tfrac", "sfrac"), "{{") | dict.fromkeys(("sout", "xout", "st"), "{")

logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)


class _Converter(latex2text.LatexNodes2Text):
    def macro_node_to_text(self, node: Any) -> str:
        name = node.macroname
        if name in SYMBOLS:
            return SYMBOLS[name]
        if (text := self._applied(node)) is not None:
            return text
        if self.latex_context.get_macro_spec(name) and name != "title":
            return super().macro_node_to_text(node)
        if WRAPPER.fullmatch(name):
            return "".join(self._arguments(node))
        if (greek := GREEK.fullmatch(name)) and (letter := self.latex_to_text(f"\\{greek[1]}")).isalpha():
            return letter
        return "" if SILENT.fullmatch(name) else node.latex_verbatim()

    def _applied(self, node: Any) -> str | None:
        """The text of a macro whose arguments need their own treatment, such as a fraction, or None for any other."""
        name = node.macroname
        if name not in ARGUMENTS and name not in ("frac", "nicefrac", "sqrt") and not CITATION.fullmatch(name):
            return None
        match name, self._arguments(node):
            case "textsuperscript", [text]:
                return raised(text)
            case "textsubscript", [text]:
                return lowered(text)
            case "sqrt", [index, text]:
                return root(text, index.strip("[]"))
            case "href", [address, text]:
                return text if text == address else f"{text} <{address}>"
            case "sout" | "xout" | "st", [text]:
                return marked(text)
            case "enquote", [text]:
                return f"“{text}”"
            case "SI", [number, unit]:
                return f"{number} {unit}"
            case _, [above, below] if name.endswith("frac"):
                return FRACTION.format(fraction(above, below))
            case _, [*_, keys] if CITATION.fullmatch(name):
                return f"[{keys}]"
        return node.latex_verbatim()

    def _arguments(self, node: Any) -> list[str]:
        return [self.nodelist_to_text([argument]) for argument in getattr(node.nodeargd, "argnlist", ())]


FRACTION = "\x02{}\x03"  # its ends are marked until its neighbours are known
MARKED_FRACTION = re.compile(r"\x02([^\x02\x03]*)\x03")

_syntax = latexwalker.get_default_latex_context_db()
_syntax.add_context_category("rrl", macros=[MacroSpec(*macro) for macro in ARGUMENTS.items()], prepend=True)
_converter = _Converter(math_mode="text", strict_latex_spaces="macros")


def from_tex(value: str) -> str:
    if not TEX.search(value):
        return value
    if not BEYOND_ESCAPES.search(value):
        return ESCAPE.sub(r"\1", value)
    source = LINK.sub(lambda match: re.sub(r"(?<!\\)_", r"\\_", match[1] or match[2] or ""), value)
    source = BARE.sub(lambda match: r"{\textasciitilde}" if match[0] == "~" else "\\" + match[0], source)
    source = DOLLAR.sub(lambda match: match[0] if match["formula"] else r"\$", source)
    source = FORMULA.sub(lambda match: LOOSE_SCRIPT.sub(r"\1{\2}", match[0]), source)
    source = SCRIPT.sub(lambda match: r"\textsuperscript" if match[1] == "^" else r"\textsubscript", source)
    try:
        text = _converter.latex_to_text(source, latex_context=_syntax)
    except (IndexError, KeyError, TypeError, AttributeError, ValueError, RecursionError):  # a macro lacks its arguments
        return value
    while (apart := MARKED_FRACTION.sub(_apart, text)) != text:
        text = apart
    return text


def _apart(match: re.Match[str]) -> str:
    if match.string[match.end() : match.end() + 1].isalnum():
        return f"({match[1]})"
    return f" {match[1]}" if match.string[match.start() - 1 : match.start()].isalnum() else match[1]
