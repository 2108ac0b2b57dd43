"""The parts of a Word file, each checked against the limits before it is read."""

from __future__ import annotations

import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import cached_property
from urllib.parse import unquote

from rrl_cli.core.errors import InputError
from rrl_cli.readers import xml
from rrl_cli.readers.archive import ENCRYPTED, METHODS
from rrl_cli.readers.limits import MB, Limits

TEXT = re.compile(rb"<w:t(?: [^<>]*+)?>([^<]*+)")
STARTS = (b"<w:p>", b"<w:p/", b"<w:p ", b"<w:r>", b"<w:r/", b"<w:r ")


class Package:
    def __init__(self, archive: zipfile.ZipFile, limits: Limits) -> None:
        self._archive, self._limits = archive, limits
        members = archive.infolist()
        self.size = sum(member.file_size for member in members)
        limits.check_unpacked(self.size)
        if any(member.flag_bits & ENCRYPTED for member in members):
            raise InputError("is an encrypted zip file; save a copy without a password")
        if any(member.compress_type not in METHODS for member in members):
            raise InputError("is a DOCX file that is packed by a method that Word does not use; save it again")
        self.names = {member.filename for member in members}
        self._main = min((name for name in self.names if name.startswith("word/document")), default="")
        if not self._main:
            raise InputError("is a damaged DOCX file, which lacks word/document.xml")

    def part(self, name: str) -> xml.Element | None:
        """Parses a whole XML part, such as the styles. Returns None if the file has no such part."""
        if name not in self.names:
            return None
        self._check(name)
        with self._archive.open(name) as stream:
            return xml.parse(stream, self._limits)

    def body(self) -> Iterator[xml.Element]:
        """Each paragraph, in tables and text boxes too, and each embedded part. They are freed once read."""
        self._survey()
        with self._archive.open(self._main) as stream:
            for element in xml.closed_elements(stream, self._limits):
                if element.tag.endswith(("}p", "}altChunk")):
                    yield element
                    xml.free(element)

    def target(self, element: xml.Element) -> str:
        """The name of the part that the element refers to."""
        return self._targets.get(next((key for name, key in element.items() if name.endswith("}id")), ""), "")

    def data(self, name: str) -> bytes:
        self._check(name)
        return self._archive.read(name)

    @cached_property
    def _targets(self) -> dict[str, str]:
        root = self.part(f"word/_rels/{posixpath.basename(self._main)}.rels")
        return {
            link.get("Id"): posixpath.normpath(posixpath.join("/word", unquote(link.get("Target", "")))).lstrip("/")
            for link in ([] if root is None else root.iter("{*}Relationship"))
        }

    def _check(self, name: str) -> None:
        self._limits.check_characters(self._archive.getinfo(name).file_size // 4)  # it is held whole in memory

    def _survey(self) -> None:
        """Refuses too long a text in a fraction of the time that reading it would take."""
        if self._archive.getinfo(self._main).file_size < self._limits.characters // 2:
            return
        characters = tags = 0
        with self._archive.open(self._main) as stream:
            while data := stream.read(MB):
                text = b"".join(TEXT.findall(data)).decode(errors="ignore")
                characters += len(text) - 5 * text.count("&")
                tags += sum(map(data.count, STARTS))
                self._limits.check_characters(characters)
                self._limits.check_markup(tags)
