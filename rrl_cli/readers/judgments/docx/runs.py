"""The text that a Word paragraph shows."""

from __future__ import annotations

from rrl_cli.readers import xml
from rrl_cli.readers.judgments.docx.styles import attribute, value
from rrl_cli.readers.layout.cues import NOTE_MARK, is_power

# Characters that are given by their place in a symbol font. Files converted from WordPerfect do so even for quotes.
SYMBOLS = {
    "WP TypographicSymbols": {
        **{"41": "“", "40": "”", "3E": "‘", "3D": "’", "42": "–", "43": "—"},
        **{"2C": "£", "59": "…", "27": "§", "26": "¶", "32": "½"},
    },
    "Symbol": {"2D": "-", "A3": "≤", "B0": "°", "B1": "±", "B3": "≥", "B4": "×", "B7": "•", "BC": "…"},
}
SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def paragraph_text(paragraph: xml.Element) -> str:
    """Without deleted and hidden runs, field codes and footnote marks."""
    parts = [""]
    for run in paragraph.iter("{*}r"):
        text = "".join(map(_shown, run))
        if text and not _is_hidden(run) and not _is_mark(run, text, parts[-1]):
            parts.append(text)
    return "".join(parts)


def _shown(child: xml.Element) -> str:
    name = xml.name(child)
    if name == "sym":
        return SYMBOLS.get(attribute(child, "font"), {}).get(attribute(child, "char")[-2:].upper(), "")
    return (child.text or "") if name == "t" else SIGNS.get(name, "")


def _is_hidden(run: xml.Element) -> bool:
    vanish = run.find("{*}rPr/{*}vanish")
    if vanish is not None and attribute(vanish, "val") not in ("0", "false", "off"):
        return True
    return next(run.iterancestors("{*}del", "{*}moveFrom"), None) is not None


def _is_mark(run: xml.Element, text: str, before: str) -> bool:
    """A mark that was typed, or that refers again to an earlier note. Automatic ones have no text."""
    if not NOTE_MARK.fullmatch(text):
        return False
    if value(run, "rPr/rStyle") in ("FootnoteReference", "EndnoteReference"):
        return True
    # A raised number may also be half of a fraction, or follow a word whose run was split.
    return (
        value(run, "rPr/vertAlign") == "superscript"
        and bool(before.strip())
        and not (is_power(before, text) or before[-1].isspace())
    )
