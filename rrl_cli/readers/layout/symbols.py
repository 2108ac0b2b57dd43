"""Characters that a file gives by their place in a symbol font, where "m" shows as "μ"."""

from __future__ import annotations

PRIVATE = 0xF000  # Word and PDF files also give each place as a private character, this much higher


def _places(rows: dict[int, str]) -> dict[int, str]:
    """Each row holds the signs from one place on."""
    signs = {first + step: sign for first, row in rows.items() for step, sign in enumerate(row)}
    return signs | {PRIVATE + place: sign for place, sign in signs.items()}


FONTS = {
    "symbol": _places(
        {
            0x20: " !∀#∃%&∋()*+,-./0123456789:;<=>?",
            0x40: "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
            0x60: "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
            0xA1: "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵",
            0xC0: "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓",
            0xE0: "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪",
            0xF1: "⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
        }
    ),
    "wingdings": _places(
        {0x20: " ", 0x6C: "●", 0x6E: "■□", 0x9F: "•", 0xA7: "▪☐", 0xD8: "➢", 0xDF: "←→↑↓", 0xE7: "←→", 0xFB: "✗✓☒☑"}
    ),
    # Files converted from WordPerfect give even their quotation marks in this way.
    "wp typographicsymbols": _places(
        {0x20: " ", 0x26: "¶§", 0x2C: "£", 0x32: "½", 0x3D: "’‘", 0x40: "”“–—", 0x59: "…"}
    ),
}
FONTS["symbolmt"] = FONTS["symbol"]


def is_symbol_font(font: str) -> bool:
    return font.lower() in FONTS


def shown_in(font: str, text: str) -> str:
    """What `text` shows when it is set in `font`. A place whose sign is not known stays as it is."""
    return text.translate(FONTS[font.lower()]) if is_symbol_font(font) else text
