"""Text that is struck out, by a line drawn through it or by an annotation."""

from __future__ import annotations

import ctypes
import math
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from rrl_cli.readers.judgments.pdf.words import Word, page_text, page_words
from rrl_cli.readers.layout.asides import DELETED, Asides

STRUCK = "\ufdd2"  # stands for a struck-out character until the lines are found, so that they keep their shape
STRUCK_RUN = re.compile(rf" ?{STRUCK}(?>(?: ?{STRUCK})*)(?=[.,;:)])|{STRUCK}(?>(?: ?{STRUCK})*)")
PASSAGE = re.compile(rf"{STRUCK}(?>(?:\s*{STRUCK})*)")
THICKEST = 4  # points, of which pdfium's bounds add the line's width to either side
LOWEST, HIGHEST = 0.17, 0.5  # above the baseline, as a share of the size of the type
UNDERLINE = -0.35
OVERHANG = 3  # times the size of the type; a line that goes further beyond the words is a border
MOST_PATHS = 5000  # a page with more is a drawing


class Stroke(NamedTuple):
    """A level line, in the axes of the page's words."""

    left: float
    right: float
    y: float


def standing_words(page: pdfium.PdfPage, layer: pdfium.PdfTextPage, asides: Asides) -> list[Word]:
    """A page's words, with `STRUCK` for each character that is struck out. Those go to `asides`."""
    text = page_text(layer, asides)
    words = page_words(layer, text, asides)
    if not (strokes := _strokes_through(page, words)):
        return words
    struck = {index for index in _struck_characters(layer, strokes, words[0].angle) if not text[index].isspace()}
    marked = "".join(STRUCK if index in struck else character for index, character in enumerate(text))
    asides.add(DELETED, *(text[run.start() : run.end()].replace("\x02", "-") for run in PASSAGE.finditer(marked)))
    return page_words(layer, marked, asides)


def without_struck(line: str) -> str:
    return STRUCK_RUN.sub("", line) if STRUCK in line else line


def _strokes_through(page: pdfium.PdfPage, words: list[Word]) -> list[Stroke]:
    """The lines that run through words, unlike underlines and the borders of tables."""
    boxes = [*_paths(page.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject), *_annotations(page)]
    strokes = []
    for left, bottom, right, top in boxes if words and len(boxes) <= MOST_PATHS else ():
        (x0, y0), (x1, y1) = _turned(left, bottom, words[0].angle), _turned(right, top, words[0].angle)
        if abs(y1 - y0) < min(THICKEST, abs(x1 - x0)):
            strokes.append(Stroke(min(x0, x1), max(x0, x1), (y0 + y1) / 2))
    return [stroke for stroke in strokes if _strikes(stroke, words)]


def _struck_characters(layer: pdfium.PdfTextPage, strokes: list[Stroke], angle: int) -> Iterator[int]:
    """The index of each character whose middle one of the strokes crosses."""
    box = raw.FS_RECTF()
    for index in range(layer.count_chars()):
        raw.FPDFText_GetLooseCharBox(layer.raw, index, box)
        (x0, y0), (x1, y1) = _turned(box.left, box.bottom, angle), _turned(box.right, box.top, angle)
        x, y, reach = (x0 + x1) / 2, (y0 + y1) / 2, abs(y1 - y0) / 3
        if any(stroke.left < x < stroke.right and abs(stroke.y - y) < reach for stroke in strokes):
            yield index


def _turned(x: float, y: float, angle: int) -> tuple[float, float]:
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, y * cos - x * sin


def _strikes(stroke: Stroke, words: list[Word]) -> bool:
    """The largest type decides, since the underline of a word crosses its subscript."""
    near = [
        word
        for word in words
        if UNDERLINE * word.size < stroke.y - word.y < HIGHEST * word.size
        and min(stroke.right, word.right) - max(stroke.left, word.left) > word.size / 5
    ]
    if not near:
        return False
    largest = max(near, key=lambda word: word.size)
    beyond = max(min(word.left for word in near) - stroke.left, stroke.right - max(word.right for word in near))
    return stroke.y - largest.y > LOWEST * largest.size and beyond < OVERHANG * largest.size


def _paths(holder: Any, count: Any, get: Any) -> Iterator[tuple[float, float, float, float]]:
    """The bounds of each path in a page or a form. pypdfium2's own walk would wrap every piece of text as well."""
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    for index in range(count(holder)):
        kind = raw.FPDFPageObj_GetType(item := get(holder, index))
        if kind == raw.FPDF_PAGEOBJ_PATH and raw.FPDFPageObj_GetBounds(item, left, bottom, right, top):
            yield left.value, bottom.value, right.value, top.value
        elif kind == raw.FPDF_PAGEOBJ_FORM and raw.FPDFPageObj_GetMatrix(item, matrix := raw.FS_MATRIX()):
            placed = pdfium.PdfMatrix.from_raw(matrix)
            yield from (
                placed.on_rect(*box) for box in _paths(item, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject)
            )


def _annotations(page: pdfium.PdfPage) -> list[tuple[float, float, float, float]]:
    """The line that each strike-out annotation draws, through the middle of each of its quadrilaterals."""
    lines, quad = [], raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        annotation = raw.FPDFPage_GetAnnot(page.raw, index)
        if raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_STRIKEOUT:
            for number in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
                raw.FPDFAnnot_GetAttachmentPoints(annotation, number, quad)
                xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
                lines.append((min(xs), sum(ys) / 4, max(xs), sum(ys) / 4))
        raw.FPDFPage_CloseAnnot(annotation)
    return lines
