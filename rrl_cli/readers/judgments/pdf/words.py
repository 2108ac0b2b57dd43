"""The words of a PDF page, with their places and sizes."""

from __future__ import annotations

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from rrl_cli.core.records import Span
from rrl_cli.readers.layout.spans import blanked, merged
from rrl_cli.readers.layout.stamps import stamps

# Digits and reference signs stand alone, since they may be footnote marks. A hyphen may end a line.
WORD = re.compile(r"\d+|[*†‡\[\]]|[^\s\d*†‡\[\]\x02]+\x02?|\x02")
GLYPHS = str.maketrans(
    {"\x02": "-", "\ufffe": "-", "\0": "", "\uf0b7": "•", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)


@dataclass(slots=True)
class Word:
    """Coordinates are turned so that the text runs rightwards and `y` rises. `gap` is the whitespace before it."""

    text: str
    gap: str
    left: float
    right: float
    y: float
    size: float
    angle: int


def page_words(layer: pdfium.PdfTextPage) -> list[Word]:
    """In the order drawn, without signature stamps and what runs across the text, such as watermarks."""
    # By the character, because pdfium's text of a whole page leaves some out and so loses step with their boxes.
    codes = (raw.FPDFText_GetUnicode(layer.raw, index) for index in range(layer.count_chars()))
    text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
    text = blanked(text, merged(stamps(text.replace("\r", " "))))
    words = list(_measured(layer, text))
    angles = Counter(word.angle for word in words)
    upright = max(angles, key=angles.__getitem__, default=0)
    return [word for word in words if word.angle == upright]


def _spans(layer: pdfium.PdfTextPage, text: str) -> Iterator[Span]:
    """A run of digits is cut where its baseline moves, as at the mark after "Act, 1940"."""
    x, y = ctypes.c_double(), ctypes.c_double()

    def height(index: int) -> int:
        raw.FPDFText_GetCharOrigin(layer.raw, index, x, y)
        return round(y.value)

    for match in WORD.finditer(text):
        start, end = match.span()
        if end - start > 1 and match[0].isdecimal():
            steps = [index for index in range(start + 1, end) if abs(height(index) - height(index - 1)) > 1]
            if 0 < len(steps) < max(2, end - start - 1):  # on a turned page, every digit is a step higher
                yield start, steps[0]
                start = steps[0]
        yield start, end


def _measured(layer: pdfium.PdfTextPage, text: str) -> Iterator[Word]:
    matrix, box, x, y = raw.FS_MATRIX(), raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    position = 0
    for first, end in _spans(layer, text):
        raw.FPDFText_GetMatrix(layer.raw, first, matrix)
        raw.FPDFText_GetCharOrigin(layer.raw, first, x, y)
        raw.FPDFText_GetLooseCharBox(layer.raw, end - 1, box)
        angle = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 15) * 15 % 360
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        yield Word(
            text=text[first:end].translate(GLYPHS).encode("utf-16", "surrogatepass").decode("utf-16", "replace"),
            gap=text[position:first],
            left=x.value * cos + y.value * sin,
            right=max(box.left * cos, box.right * cos) + max(box.bottom * sin, box.top * sin),
            y=y.value * cos - x.value * sin,
            size=abs(raw.FPDFText_GetFontSize(layer.raw, first) * (matrix.d * cos - matrix.c * sin)) or 1,
            angle=angle,
        )
        position = end
