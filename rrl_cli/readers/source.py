"""What a reader is given. A reader is a function `read(source: Source) -> Iterator[Document]`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import BinaryIO

from rrl_cli.errors import InputError
from rrl_cli.readers.decoding import decode

MB = 1 << 20


@dataclass(frozen=True, slots=True)
class Limits:
    file_mb: int = 1024
    unpacked_mb: int = 4096
    depth: int = 200
    characters: int = 20_000_000

    def check_unpacked(self, size: int) -> None:
        if size > self.unpacked_mb * MB:
            raise InputError(f"unpacks to more than {self.unpacked_mb} MB; raise the limit with --max-unpacked-mb")

    def check_depth(self, depth: int) -> None:
        if depth > self.depth:
            raise InputError(f"is nested more than {self.depth} levels deep; raise the limit with --max-depth")

    def check_characters(self, count: int) -> None:
        if count > self.characters:
            raise InputError(f"has a document of over {self.characters:,} characters; raise the limit with --max-chars")


@dataclass(frozen=True, slots=True)
class ReadOptions:
    text_field: str | None = None
    id_field: str | None = None
    keep: tuple[str, ...] = ()
    limits: Limits = field(default_factory=Limits)


@dataclass(slots=True)
class Source:
    """An open input: `stream` is seekable, at its start, and already unpacked if the file was gzipped."""

    stream: BinaryIO
    name: str
    options: ReadOptions = field(default_factory=ReadOptions)

    def text(self) -> str:
        return decode(self.stream.read())
