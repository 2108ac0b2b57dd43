"""Word documents, with tracked changes accepted."""

from __future__ import annotations

import zipfile
import zlib
from collections.abc import Iterator

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers import xml
from rrl_cli.readers.judgments.docx.numbering import Numbering
from rrl_cli.readers.judgments.docx.runs import paragraph_text
from rrl_cli.readers.judgments.docx.styles import Styles, attribute
from rrl_cli.readers.layout.assembly import assemble, rejoined
from rrl_cli.readers.layout.outline import Paragraph
from rrl_cli.readers.source import Limits, Source

# Word numbers an empty paragraph, unless it is deleted, hidden or only a section break.
UNCOUNTED = ("{*}pPr/{*}rPr/{*}del", "{*}pPr/{*}rPr/{*}vanish", "{*}pPr/{*}sectPr")
UNSEEN = ("{*}Fallback", "{*}del", "{*}moveFrom")  # a fallback repeats a text box for older versions of Word


def read(source: Source) -> Iterator[Document]:
    try:
        with zipfile.ZipFile(source.stream) as archive:
            document = _document(archive, source.options.limits)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise InputError("is a damaged or cut-off DOCX file; download or save it again") from error
    yield document


def _document(archive: zipfile.ZipFile, limits: Limits) -> Document:
    limits.check_unpacked(sum(member.file_size for member in archive.infolist()))
    if any(member.flag_bits & 1 for member in archive.infolist()):
        raise InputError("is an encrypted zip file; save a copy without a password")
    main = min((name for name in archive.namelist() if name.startswith("word/document")), default=None)
    if main is None:
        raise InputError("is a damaged DOCX file, which lacks word/document.xml")
    styles = Styles(_part(archive, "styles", limits))
    numbering = Numbering(_part(archive, "numbering", limits), styles)
    paragraphs, characters = [], 0
    for element in _streamed(archive, main, limits):
        paragraphs.append(_paragraph(element, styles, numbering))
        characters += len(paragraphs[-1].text) + 1
        limits.check_characters(characters)
    notes = [note for kind in ("footnote", "endnote") for note in _notes(_part(archive, f"{kind}s", limits), kind)]
    return assemble(rejoined(paragraphs), notes)


def _part(archive: zipfile.ZipFile, name: str, limits: Limits) -> xml.Element | None:
    if f"word/{name}.xml" not in archive.namelist():
        return None
    limits.check_characters(archive.getinfo(f"word/{name}.xml").file_size // 4)  # these are held whole in memory
    with archive.open(f"word/{name}.xml") as stream:
        return xml.parse(stream, limits)


def _streamed(archive: zipfile.ZipFile, name: str, limits: Limits) -> Iterator[xml.Element]:
    """Each paragraph, in tables and text boxes too, freed once it has been read."""
    with archive.open(name) as stream:
        for element in xml.closed_elements(stream, limits):
            if xml.name(element) == "p":
                if next(element.iterancestors(*UNSEEN), None) is None:
                    yield element
                xml.free(element)


def _paragraph(element: xml.Element, styles: Styles, numbering: Numbering) -> Paragraph:
    properties = styles.properties(element)
    text = paragraph_text(element)
    if not text.strip() and any(element.find(path) is not None for path in UNCOUNTED):
        return Paragraph("")
    number, level = numbering.next(properties)
    if not number:
        number, level = numbering.next_field(element, styles.of(properties.style))
    label = number if level == 0 and not (properties.heading and len(text) < 100) else ""
    return Paragraph(f"{number} {text}" if text.strip() else "", label, properties.heading)


def _notes(root: xml.Element | None, kind: str) -> Iterator[str]:
    notes = [] if root is None else root.findall(f"{{*}}{kind}")
    for number, note in enumerate((note for note in notes if attribute(note, "type") in ("", "normal")), 1):
        if text := " ".join(map(paragraph_text, note.iter("{*}p"))).strip():
            yield f"{number} {text}"
