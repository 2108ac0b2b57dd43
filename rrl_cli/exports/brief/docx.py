"""Briefs as a Word document, each on a page of its own."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterable, Iterator
from importlib.resources import files

from lxml import etree
from lxml.builder import ElementMaker

from rrl_cli.core.escaping import for_xml, one_line
from rrl_cli.exports.brief.compose import compose
from rrl_cli.exports.brief.parts import Brief
from rrl_cli.exports.rows import DocumentRows

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
W = ElementMaker(namespace=WORD, nsmap={"w": WORD})
VALUE, SPACE = f"{{{WORD}}}val", "{http://www.w3.org/XML/1998/namespace}space"
FIXED_PARTS = {
    "[Content_Types].xml": "types.xml",
    "_rels/.rels": "package.xml",
    "word/_rels/document.xml.rels": "relationships.xml",
    "word/styles.xml": "styles.xml",
    "word/numbering.xml": "numbering.xml",
}


def briefs(documents: Iterable[DocumentRows], max_words: int) -> bytes:
    """The bytes of a .docx with a brief of each document.

    The same rows always give the same bytes. Only compressed data is held in memory.
    """
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as package:
        for name, template in FIXED_PARTS.items():
            with package.open(name, "w") as part:
                part.write((files(__package__) / "word" / template).read_bytes())
        with package.open("word/document.xml", "w") as part, etree.xmlfile(part, encoding="UTF-8") as xml:
            xml.write_declaration(standalone=True)
            with xml.element(f"{{{WORD}}}document", nsmap={"w": WORD}), xml.element(f"{{{WORD}}}body"):
                for number, document in enumerate(documents):
                    xml.write(*_paragraphs(compose(document, max_words), new_page=number > 0))
    return packed.getvalue()


def _paragraphs(brief: Brief, new_page: bool) -> Iterator[etree._Element]:
    yield W.p(W.pPr(W.pStyle({VALUE: "Heading1"}), W.pageBreakBefore({VALUE: str(int(new_page))})), _run(brief.title))
    for name, value in brief.opening:
        yield _paragraph("Normal", _run(f"{name}:", W.b()), _run(value, gap=" "))
    for part in brief.parts:
        yield _paragraph("Heading2", _run(part.heading))
        for line in part.lines:
            yield _paragraph(
                "ListBullet", _run(f"({line.place})", W.color({VALUE: "595959"})), _run(line.text, gap=" ")
            )
    for note in brief.notes:
        yield _paragraph("Normal", _run(note, W.i()))


def _paragraph(style: str, *runs: etree._Element) -> etree._Element:
    return W.p(W.pPr(W.pStyle({VALUE: style})), *runs)


def _run(text: str, *looks: etree._Element, gap: str = "") -> etree._Element:
    return W.r(W.rPr(*looks), W.t(gap + for_xml(one_line(text)), {SPACE: "preserve"}))
