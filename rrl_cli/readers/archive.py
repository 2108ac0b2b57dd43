"""The files in a zip, which is read as a folder is."""

from __future__ import annotations

import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from rrl_cli.core.errors import InputError
from rrl_cli.readers.formats import ZIP, is_document_name
from rrl_cli.readers.inputs import NOT_DOCUMENTS
from rrl_cli.readers.limits import Limits
from rrl_cli.readers.opening import GZIP, gunzipped_size, open_member
from rrl_cli.readers.source import Source

ENCRYPTED, NAMED_IN_UTF8 = 0x1, 0x800  # a member's flags
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # `zipfile` unpacks the others with no bound on memory
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError)


class Member(NamedTuple):
    """A file in a zip. `name` is a relative path that no other member has."""

    name: str
    entry: zipfile.ZipInfo


class Archive:
    """An open zip. `members` has its documents in order of name, and `other_kinds` the names of skipped files."""

    def __init__(self, source: Source) -> None:
        self._zip, self._options = zipfile.ZipFile(source.stream), source.options
        files = sorted(_files(self._zip), key=lambda member: member.name.split("/"))
        self.members = list(_named_apart([member for member in files if is_document_name(member.name)]))
        self.other_kinds = [member.name for member in files if not is_document_name(member.name)]
        unpacked = sum(entry.file_size for entry in self._zip.infolist())
        for member in self.members:
            unpacked += self._packed_within(member.entry, source.options.limits, unpacked)
            source.options.limits.check_unpacked(unpacked)

    @contextmanager
    def open(self, member: Member) -> Iterator[Source]:
        entry = member.entry
        if entry.flag_bits & ENCRYPTED:
            raise InputError("is encrypted; unpack the zip with its password and give the folder")
        if entry.compress_type not in METHODS:
            raise InputError("is packed by a method other than deflate; unpack the zip and give the folder")
        self._options.limits.check_file(entry.file_size)
        try:
            with self._zip.open(entry) as packed, open_member(packed, entry.filename, self._options) as source:
                yield source
        except DAMAGE as error:
            raise InputError(f"is damaged within the zip: {error}") from error

    def _packed_within(self, entry: zipfile.ZipInfo, limits: Limits, already: int) -> int:
        """What a gzipped, Word or Excel member unpacks to, which counts towards the zip's limit."""
        if entry.compress_type in METHODS and not entry.flag_bits & ENCRYPTED:
            with suppress(*DAMAGE, OSError, ValueError), self._zip.open(entry) as packed:
                start = packed.read(len(ZIP))
                if start.startswith(GZIP):
                    return gunzipped_size(packed, limits, already)
                if start == ZIP and not entry.filename.lower().endswith(".zip"):
                    return sum(inner.file_size for inner in zipfile.ZipFile(packed).infolist())
        return 0


def _files(archive: zipfile.ZipFile) -> Iterator[Member]:
    for entry in archive.infolist():
        path = _decoded_name(entry).replace("\\", "/")
        parts = [part for part in path.split("/") if part not in ("", ".", "..")]
        if parts and not path.endswith("/") and not any(part.startswith(NOT_DOCUMENTS) for part in parts):
            yield Member("/".join(parts), entry)


def _decoded_name(entry: zipfile.ZipInfo) -> str:
    """A member's name, decoded. macOS writes names in UTF-8 without setting the flag that says so."""
    if not entry.flag_bits & NAMED_IN_UTF8:
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _named_apart(members: list[Member]) -> Iterator[Member]:
    """Numbers the members that share a name. A zip, unlike a folder, can hold two files of one name."""
    uses = Counter[str]()
    for name, entry in members:
        uses[name] += 1
        yield Member(name if uses[name] == 1 else f"{name} ({uses[name]})", entry)
