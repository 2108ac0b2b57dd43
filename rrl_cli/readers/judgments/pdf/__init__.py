"""PDF files with a text layer."""

from __future__ import annotations

from collections.abc import Iterator

import pypdfium2 as pdfium

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers.judgments.pdf.footnotes import lift_footnotes
from rrl_cli.readers.judgments.pdf.heads import without_heads
from rrl_cli.readers.judgments.pdf.lines import Line, body_size, page_lines
from rrl_cli.readers.judgments.pdf.paragraphs import paragraphs
from rrl_cli.readers.judgments.pdf.words import page_words
from rrl_cli.readers.layout.assembly import assemble
from rrl_cli.readers.source import Source

STAMP_SIZE = 150  # the most characters that a filing stamp leaves on a scanned page
OCR = "run OCR on it first, for example with `ocrmypdf --force-ocr in.pdf out.pdf`"


def read(source: Source) -> Iterator[Document]:
    try:
        with pdfium.PdfDocument(source.stream) as pdf:
            pages, pictured = _read_pages(pdf, source)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise InputError("is an encrypted PDF; open it with its password and save a copy without one") from error
        raise InputError("is a damaged or cut-off PDF; download or export it again") from error
    size = body_size(pages)
    pages = without_heads(pages, size)
    scanned = _scanned(pages, pictured)
    pages, notes = lift_footnotes(pages, size)
    document = assemble(paragraphs(pages), notes, paged=True)
    if scanned:
        which = f"{len(scanned)} of its {len(pages)} pages, the first being page {scanned[0]}"
        document.warnings.append(f"has only a picture on {which}; if that is scanned text, {OCR}")
    yield document


def _read_pages(pdf: pdfium.PdfDocument, source: Source) -> tuple[list[list[Line]], list[bool]]:
    """The lines of each page, and whether a picture fills it."""
    pages, pictured, characters = [], [], 0
    for page in pdf:
        layer = page.get_textpage()
        characters += layer.count_chars()
        source.options.limits.check_characters(characters)
        pages.append(page_lines(page_words(layer)))
        pictured.append(_is_pictured(page))
        page.close()
    return pages, pictured


def _is_pictured(page: pdfium.PdfPage) -> bool:
    boxes = (image.get_bounds() for image in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return area > page.get_width() * page.get_height() / 3


def _scanned(pages: list[list[Line]], pictured: list[bool]) -> list[int]:
    """The numbers of the pages that are pictures with no text. A file that is mostly such pages is refused."""
    lengths = [sum(len(line.text) for line in page) for page in pages]
    scanned = [index + 1 for index, length in enumerate(lengths) if pictured[index] and length < STAMP_SIZE]
    if not any(lengths) or len(scanned) == len(pages):
        raise InputError(f"is a scan with no text layer; {OCR}")
    if len(scanned) * 2 > len(pages):
        raise InputError(f"is a scan with no text layer on {len(scanned)} of its {len(pages)} pages; {OCR}")
    return scanned
