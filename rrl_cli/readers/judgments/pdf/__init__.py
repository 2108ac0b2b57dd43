"""PDF files with a text layer."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Iterator

import pypdfium2 as pdfium

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers.judgments.pdf.footnotes import lift_footnotes
from rrl_cli.readers.judgments.pdf.heads import without_heads
from rrl_cli.readers.judgments.pdf.lines import PdfLine, body_size, page_lines
from rrl_cli.readers.judgments.pdf.margins import MarginCleaner
from rrl_cli.readers.judgments.pdf.paragraphs import paragraphs
from rrl_cli.readers.judgments.pdf.strikes import standing_words
from rrl_cli.readers.judgments.pdf.words import UNSPELT
from rrl_cli.readers.layout.asides import Asides
from rrl_cli.readers.layout.assembly import assemble
from rrl_cli.readers.layout.ligatures import StrayLigatures, spelt_out
from rrl_cli.readers.source import Limits, Source

STAMP_SIZE = 150  # the most characters that a filing stamp leaves on a scanned page
FULL_PAGE = 2000  # characters; a page with more is no bare scan, whatever its heads and stamps
LONG = 500  # pages
PDFIUM = threading.Lock()  # it may not be entered from two threads at once, even for different files
OCR = "run OCR on it first, for example with `ocrmypdf --force-ocr in.pdf out.pdf`"


def read(source: Source) -> Iterator[Document]:
    asides = Asides()
    try:
        with PDFIUM, pdfium.PdfDocument(source.stream) as pdf:
            pages, pictured = _read_pages(pdf, source.options.limits, asides)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise InputError("is an encrypted PDF; open it with its password and save a copy without one") from error
        raise InputError("is a damaged or cut-off PDF; download or export it again") from error
    _spell_ligatures([line for page in pages for line in page])
    size = body_size(pages)
    pages = without_heads(pages, size, asides)
    scanned = _scanned(pages, pictured)
    pages, notes = lift_footnotes(pages, size)
    document = assemble(paragraphs(pages, size), notes, paged=True)
    asides.add_to(document)
    if scanned:
        which = f"{len(scanned)} of its {len(pages)} pages, the first being page {scanned[0]}"
        document.warnings.append(f"has only a picture on {which}; if that is scanned text, {OCR}")
    yield document


def _read_pages(pdf: pdfium.PdfDocument, limits: Limits, asides: Asides) -> tuple[list[list[PdfLine]], list[bool]]:
    """The lines of each page, and whether a picture fills it."""
    if len(pdf) > max(LONG, limits.characters // 10_000):  # counting is much quicker than reading
        deque(_layers(pdf, limits), maxlen=0)
    pages, pictured, margins = [], [], MarginCleaner(asides)
    for page, layer in _layers(pdf, limits):
        pages.append(page_lines(standing_words(page, layer, asides), margins, asides))
        pictured.append(layer.count_chars() < FULL_PAGE and _is_pictured(page))
    return pages, pictured


def _layers(pdf: pdfium.PdfDocument, limits: Limits) -> Iterator[tuple[pdfium.PdfPage, pdfium.PdfTextPage]]:
    characters = 0
    for page in pdf:
        layer = page.get_textpage()
        characters += layer.count_chars()
        limits.check_characters(characters)
        yield page, layer
        page.close()


def _is_pictured(page: pdfium.PdfPage) -> bool:
    area = sum(map(_area, page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])))
    return area > page.get_width() * page.get_height() / 3


def _area(image: pdfium.PdfObject) -> float:
    """The area that an image covers on the page.

    An image is a unit square, scaled by its own matrix and by that of each form that it is in.
    """
    area, holder = 1.0, image
    while holder is not None:
        matrix = holder.get_matrix()
        area *= abs(matrix.a * matrix.d - matrix.b * matrix.c)
        holder = holder.container
    return area


def _spell_ligatures(lines: list[PdfLine]) -> None:
    strays = StrayLigatures("\n".join(spelt_out(line.text) for line in lines))
    for line in lines:
        line.text = (
            line.text if line.text.isascii() else strays.spelt_out(spelt_out(line.text)).translate(UNSPELT).strip()
        )


def _scanned(pages: list[list[PdfLine]], pictured: list[bool]) -> list[int]:
    """The numbers of the pages that are pictures with no text. A file that is mostly such pages is refused."""
    lengths = [sum(len(line.text) for line in page) for page in pages]
    scanned = [index + 1 for index, length in enumerate(lengths) if pictured[index] and length < STAMP_SIZE]
    if not any(lengths) or len(scanned) == len(pages):
        raise InputError(f"is a scan with no text layer; {OCR}")
    if len(scanned) * 2 > len(pages):
        raise InputError(f"is a scan with no text layer on {len(scanned)} of its {len(pages)} pages; {OCR}")
    return scanned
