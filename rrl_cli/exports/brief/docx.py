"""Briefs as a Word document, each on a page of its own. Several have a page of contents before them."""

from __future__ import annotations

import io
import pickle
import tempfile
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

    The same rows always give the same bytes. Only titles and compressed data are held in memory.
    """
    packed, entries = io.BytesIO(), []
    with tempfile.TemporaryFile() as spool, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as package:
        for document in documents:
            brief = compose(document, max_words)
            pickle.dump(brief, spool)
            entries.append("; ".join(filter(None, [brief.title, document.case.citation or document.case.date])))
        spool.seek(0)
        for name, template in FIXED_PARTS.items():
            with package.open(name, "w") as part:
                part.write((files(__package__) / "word" / template).read_bytes())
        with package.open("word/document.xml", "w") as part, etree.xmlfile(part, encoding="UTF-8") as xml:
            xml.write_declaration(standalone=True)
            with xml.element(f"{{{WORD}}}document", nsmap={"w": WORD}), xml.element(f"{{{WORD}}}body"):
                for paragraph in _contents(entries) if len(entries) > 1 else ():
                    xml.write(paragraph)
                for number in range(len(entries)):
                    xml.write(*_paragraphs(pickle.load(spool), number, new_page=len(entries) > 1))
    return packed.getvalue()


def _contents(entries: list[str]) -> Iterator[etree._Element]:
    """A TOC field whose lines link to the briefs. Only Word knows their pages, and adds them when it is updated."""
    yield _paragraph("BriefContents", _run("Contents"))
    begin, separate, end = (W.r(W.fldChar({f"{{{WORD}}}fldCharType": kind})) for kind in ("begin", "separate", "end"))
    field = [begin, W.r(W.instrText(r'TOC \o "1-1" \h')), separate]
    for number, entry in enumerate(entries):
        link = W.hyperlink({f"{{{WORD}}}anchor": _bookmark(number)}, _run(entry))
        yield _paragraph("TOC1", *(field if number == 0 else []), link, *([end] if number == len(entries) - 1 else []))


def _bookmark(number: int) -> str:
    return f"_Toc{number + 1:09}"


def _paragraphs(brief: Brief, number: int, new_page: bool) -> Iterator[etree._Element]:
    mark = {f"{{{WORD}}}id": str(number)}
    yield W.p(
        W.pPr(W.pStyle({VALUE: "Heading1"}), W.pageBreakBefore({VALUE: str(int(new_page))})),
        W.bookmarkStart(mark | {f"{{{WORD}}}name": _bookmark(number)}),
        _run(brief.title),
        W.bookmarkEnd(mark),
    )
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
