"""The words of a PDF page, with their places and sizes."""

from __future__ import annotations

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from rrl_cli.readers.layout.asides import Asides
from rrl_cli.readers.layout.ligatures import LOST_BASE
from rrl_cli.readers.layout.spans import blanked, merged
from rrl_cli.readers.layout.stamps import stamps
from rrl_cli.readers.layout.symbols import shown_in

# Digits and reference signs stand alone, since they may be footnote marks. A hyphen may end a line.
WORD = re.compile(r"\d+|[*†‡\[\]]|[^\s\d*†‡\[\]\x02]+\x02?|\x02")
GLYPHS = str.maketrans({"\x02": "-", "\ufffe": "-", "\0": "", "\uf0b7": "•"})
# A ligature with no letters of its own may come as a control code. It is kept as a private character, to be spelt out.
CONTROLS = r"[\0-\x08\x0b\x0c\x0e-\x1f]"
LOST = re.compile(rf"{CONTROLS}(?:(?=[a-z])|(?<=[a-z].))|\r(?=[a-z])")
UNSPELT = {LOST_BASE + code: " " * (chr(code) in "\v\f\r") or "\ufffd" * bool(code) for code in range(32)}
PRIVATE = re.compile("[\uf020-\uf0ff]")


@dataclass(slots=True)
class Word:
    """A word and its place.

    The axes are turned so that text runs rightwards and `y` rises. `gap` is the space before.
    """

    text: str
    gap: str
    left: float
    right: float
    y: float
    size: float
    angle: int


WordRow = list[Word]


def page_text(layer: pdfium.PdfTextPage, asides: Asides) -> str:
    """A page's characters in the order drawn, with spaces in place of signature stamps."""
    # By the character, because pdfium's text of a whole page leaves some out and so loses step with their boxes.
    codes = (raw.FPDFText_GetUnicode(layer.raw, index) for index in range(layer.count_chars()))
    text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
    text = PRIVATE.sub(lambda sign: shown_in(_font(layer, sign.start()), sign[0]), text)
    text = LOST.sub(
        lambda code: code[0] if raw.FPDFText_IsHyphen(layer.raw, code.start()) == 1 else chr(LOST_BASE + ord(code[0])),
        text,
    )
    stamped = merged(stamps(text.replace("\r", " ")))
    asides.add("stamps", *(text[start:end] for start, end in stamped))
    return blanked(text, stamped)


def page_words(layer: pdfium.PdfTextPage, text: str, asides: Asides) -> list[Word]:
    """The words of a page's text, without slanted ones such as watermarks."""
    words = list(_measured(layer, text))
    angles = Counter(word.angle for word in words)
    upright = max(angles, key=angles.__getitem__, default=0)
    asides.add("slanted text", text_of([word for word in words if word.angle != upright]))
    return [word for word in words if word.angle == upright]


def text_of(row: WordRow) -> str:
    return "".join(" " * bool(word.gap) + word.text for word in row).strip()


def _font(layer: pdfium.PdfTextPage, index: int) -> str:
    """The font family of the character at `index`, such as "Symbol" for "ABCDEF+Symbol,Bold"."""
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(layer.raw, index, name, len(name), None)
    return re.split("[,-]", name.value.decode("latin-1").rpartition("+")[2])[0]


def _measured(layer: pdfium.PdfTextPage, text: str) -> Iterator[Word]:
    """Yields words with their places. One is cut where its baseline moves, as at a note's mark or in "kg⁻¹"."""
    handle, matrix, box, x, y = layer.raw, raw.FS_MATRIX(), raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()

    def measure(first: int, end: int, position: int) -> Word:
        raw.FPDFText_GetMatrix(handle, first, matrix)
        raw.FPDFText_GetCharOrigin(handle, first, x, y)
        raw.FPDFText_GetLooseCharBox(handle, end - 1, box)
        angle = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 15) * 15 % 360
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        return Word(
            text=word if (word := text[first:end]).isascii() and word.isprintable() else _shown(word),
            gap=text[position:first],
            left=x.value * cos + y.value * sin,
            right=max(box.left * cos, box.right * cos) + max(box.bottom * sin, box.top * sin),
            y=y.value * cos - x.value * sin,
            size=abs(raw.FPDFText_GetFontSize(handle, first) * (matrix.d * cos - matrix.c * sin)) or 1,
            angle=angle,
        )

    def height(index: int) -> float:
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        return y.value

    position = 0
    for match in WORD.finditer(text):
        start, end = match.span()
        word = measure(start, end, position)
        # Looking at each character is slow, and needless if the last is as tall as the first should be.
        uneven = word.text.isdecimal() or not 0.9 < (box.top - box.bottom) / word.size < 1.4
        heights = list(map(height, range(start, end))) if uneven and end - start > 1 and not word.angle else []
        if cuts := [index for index, (a, b) in enumerate(pairwise(heights), start + 1) if abs(a - b) > word.size / 10]:
            yield from map(measure, [start, *cuts], [*cuts, end], [position, *cuts])
        else:
            yield word
        position = end


def _shown(text: str) -> str:
    return text.translate(GLYPHS).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
