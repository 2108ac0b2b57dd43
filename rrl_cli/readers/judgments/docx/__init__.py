"""Word documents, with tracked changes accepted."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Iterator
from typing import IO

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers import xml
from rrl_cli.readers.archive import DAMAGE
from rrl_cli.readers.formats import ZIP
from rrl_cli.readers.judgments.docx.body import Body
from rrl_cli.readers.judgments.docx.chunks import embedded_document, paragraphs_of
from rrl_cli.readers.judgments.docx.numbering import Numbering
from rrl_cli.readers.judgments.docx.package import Package
from rrl_cli.readers.judgments.docx.runs import Runs
from rrl_cli.readers.judgments.docx.styles import Styles, attribute
from rrl_cli.readers.layout.asides import Asides, footnotes
from rrl_cli.readers.layout.assembly import assemble, rejoined
from rrl_cli.readers.layout.marks import settle, with_superscripts
from rrl_cli.readers.layout.outline import SourceParagraph
from rrl_cli.readers.source import ReadOptions, Source

MARGINAL = re.compile(r"word/(header|footer|comments)\d*\.xml")
KINDS = {"header": "running heads", "footer": "running heads", "comments": "comments"}
DEEPEST = 3  # documents within documents


def read(source: Source) -> Iterator[Document]:
    reader = DocxReader(source.options)
    paragraphs = reader.paragraphs(source.stream)
    notes = settle(paragraphs, reader.notes, reader.asides)
    document = assemble(rejoined(paragraphs), notes)
    reader.asides.add_to(document)
    document.warnings += reader.warnings
    yield document


class DocxReader:
    """A document together with those that it embeds, which count towards the same limits."""

    def __init__(self, options: ReadOptions) -> None:
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self.asides = Asides()
        self._options = options
        self._characters = self._unpacked = 0

    def paragraphs(self, stream: IO[bytes], depth: int = 0) -> list[SourceParagraph]:
        try:
            with zipfile.ZipFile(stream) as archive:
                return self._read(Package(archive, self._options.limits), depth)
        except DAMAGE as error:
            raise InputError("is a damaged or cut-off DOCX file; download or save it again") from error

    def _read(self, package: Package, depth: int) -> list[SourceParagraph]:
        self._count(unpacked=package.size)
        styles = Styles(package.part("word/styles.xml"))
        runs = Runs(styles, self.asides)
        body = Body(styles, Numbering(package.part("word/numbering.xml"), styles), runs)
        merged: set[str] = set()
        for element in filter(_is_shown, package.body()):
            if xml.name(element) == "p":
                self._count(body.add(element))
            elif (name := package.target(element)) not in merged:
                merged.add(name)
                body.extend(self._embedded(package, name, depth))
        for kind in ("footnote", "endnote"):
            self.notes += _notes(package.part(f"word/{kind}s.xml"), kind, runs, self.asides)
        for match in filter(None, map(MARGINAL.fullmatch, sorted(package.names))):
            self.asides.add(KINDS[match[1]], *map(with_superscripts, _texts(package.part(match[0]), runs)))
        return body.finish()

    def _embedded(self, package: Package, name: str, depth: int) -> list[SourceParagraph]:
        if name not in package.names:
            self.warnings.append(f"lacks an embedded part ({name or 'unnamed'}), whose text is missing")
            return []
        data = package.data(name)
        if data.startswith(ZIP):
            if depth == DEEPEST:
                raise InputError(f"embeds documents more than {DEEPEST} deep; open it in Word and save it again")
            return self.paragraphs(io.BytesIO(data), depth + 1)
        try:
            document = embedded_document(data, name, self._options)
        except InputError as error:
            if "--max-" in str(error):
                raise
            self.warnings.append(f"has an embedded part that was not read: {name} {error}; saving it in Word merges it")
            return []
        self._count(len(document.text))
        self.notes += footnotes(document.notes)
        self.asides.adopt(document.notes)
        return paragraphs_of(document)

    def _count(self, characters: int = 0, unpacked: int = 0) -> None:
        self._characters += characters
        self._unpacked += unpacked
        self._options.limits.check_characters(self._characters)
        self._options.limits.check_unpacked(self._unpacked)


def _is_shown(element: xml.Element) -> bool:
    """Whether Word shows the element. It does not show a fallback, which repeats a text box for older versions."""
    return next(element.iterancestors("{*}Fallback"), None) is None


def _texts(root: xml.Element | None, runs: Runs) -> list[str]:
    """The text of each paragraph. One in a text box is read first and emptied, since it lies within another."""
    texts = []
    for paragraph in reversed([] if root is None else list(root.iter("{*}p"))):
        texts.append(runs.text(paragraph) if _is_shown(paragraph) else "")
        paragraph.clear()
    return texts[::-1]


def _notes(root: xml.Element | None, kind: str, runs: Runs, asides: Asides) -> Iterator[str]:
    notes = [] if root is None else root.findall(f"{{*}}{kind}")
    for number, note in enumerate((note for note in notes if attribute(note, "type") in ("", "normal")), 1):
        if text := with_superscripts(" ".join(_texts(note, runs))).strip():
            if mark := runs.references.get((kind, attribute(note, "id"))):
                asides.marks.append(mark._replace(label=str(number)))
            yield f"{number} {text}"
