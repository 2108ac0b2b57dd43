"""What a reader is given. A reader is a function `read(source: Source) -> Iterator[Document]`."""

from __future__ import annotations

import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any, AnyStr, BinaryIO

from rrl_cli.core.errors import InputError
from rrl_cli.readers.decoding import decode, marked_encoding

MB = 1 << 20
HEAD = 1 << 16
WIDEST = 4  # bytes in a character
BOM = "\ufeff"


@dataclass(frozen=True, slots=True)
class Limits:
    file_mb: int = 1024
    unpacked_mb: int = 1024
    depth: int = 200
    characters: int = 20_000_000

    def check_file(self, size: int) -> None:
        if size > self.file_mb * MB:
            raise InputError(f"is larger than {self.file_mb} MB; raise the limit with --max-file-mb")

    def check_unpacked(self, size: int) -> None:
        if size > self.unpacked_mb * MB:
            raise InputError(f"unpacks to more than {self.unpacked_mb} MB; raise the limit with --max-unpacked-mb")

    def check_depth(self, depth: int) -> None:
        if depth > self.depth:
            raise InputError(f"is nested more than {self.depth} levels deep; raise the limit with --max-depth")

    def check_characters(self, count: int) -> None:
        if count > self.characters:
            raise InputError(f"has a document of over {self.characters:,} characters; raise the limit with --max-chars")


NO_LIMITS = Limits(file_mb=1 << 40, unpacked_mb=1 << 40, characters=1 << 40)
"""For files that are read by the line and have no option to raise a limit with."""


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """With `keep_empty`, a file whose records all lack text is no error. `encoding` is for text that names none."""

    text_field: str | None = None
    id_field: str | None = None
    keep: tuple[str, ...] = ()
    limits: Limits = field(default_factory=Limits)
    keep_empty: bool = False
    encoding: str | None = None


@dataclass(slots=True)
class Source:
    """An open input: `stream` is seekable, at its start, and already unpacked if the file was gzipped."""

    stream: BinaryIO
    name: str
    options: ReadOptions = field(default_factory=ReadOptions)
    digest: str = ""

    def text(self) -> str:
        """The whole input, which holds one document."""
        limits = self.options.limits
        data = self.stream.read(WIDEST * (limits.characters + 1) + MB)
        if self.stream.read(1):
            limits.check_characters(len(data))
        return decode(data)

    def lines(self) -> Iterator[str]:
        """Each line from the start, with its ending, in constant memory. Joined exports have marks in mid-file."""
        for batch in self._batches():
            for line in io.StringIO(batch, newline=""):
                yield line.lstrip(BOM)

    def head(self) -> str:
        """The opening, decoded just well enough to tell the format."""
        data = self.peek(HEAD)
        return data.decode(marked_encoding(data) or "utf-8", "replace").lstrip(BOM)

    def peek(self, size: int) -> bytes:
        self.stream.seek(0)
        data = self.stream.read(size)
        self.stream.seek(0)
        return data

    def _batches(self) -> Iterator[str]:
        marked = marked_encoding(self.peek(WIDEST))
        if marked is None:
            return map(decode, self._whole_lines(self.stream))
        return self._whole_lines(io.TextIOWrapper(_Borrowed(self.stream), marked, newline=""))

    def _whole_lines(self, stream: IO[AnyStr]) -> Iterator[AnyStr]:
        limits = self.options.limits
        longest = WIDEST * limits.characters + MB
        while start := stream.read(HEAD):
            rest = stream.readline(longest)
            if len(rest) == longest:
                limits.check_characters(longest)
            yield start + rest


class _Borrowed(io.BufferedReader):
    """A view of a stream that leaves it open for the next pass."""

    def __init__(self, stream: Any) -> None:
        super().__init__(stream)

    def close(self) -> None:
        pass
