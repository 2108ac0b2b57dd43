"""Automatic numbers, as word processors and browsers write them."""

from __future__ import annotations

ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl")),
    *((10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)
LARGEST = 3999


def spelt(count: int, style: str) -> str:
    """Writes `count` in a list's style, which is named by its first item: "1", "a", "A", "i" or "I"."""
    if style.lower() not in ("a", "i") or not 0 < count <= LARGEST:
        return str(count)
    text = _roman(count) if style.lower() == "i" else chr(ord("a") + (count - 1) % 26) * ((count - 1) // 26 + 1)
    return text.upper() if style.isupper() else text


def _roman(count: int) -> str:
    text = ""
    for value, letters in ROMAN:
        times, count = divmod(count, value)
        text += letters * times
    return text
