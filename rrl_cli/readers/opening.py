"""A path, stdin or a zip's member to a `Source`."""

from __future__ import annotations

import gzip
import hashlib
import io
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, BinaryIO, cast

from rrl_cli.core.errors import InputError, reason
from rrl_cli.readers.limits import MB, Limits
from rrl_cli.readers.source import ReadOptions, Source

GZIP = b"\x1f\x8b"
GZIP_DAMAGE = (EOFError, zlib.error, gzip.BadGzipFile)
BEST_RATIO = 1032  # of deflate

ByLine = Callable[[bytes, str, ReadOptions], bool]
"""Whether a pipe with this start and name is to be read a line at a time."""


@contextmanager
def open_source(
    path: Path | None, options: ReadOptions, hashed: bool = False, by_line: ByLine | None = None
) -> Iterator[Source]:
    """Opens a path, or stdin for None. Any failure to read it, now or within the block, is an `InputError`.

    With `hashed`, the source has the digest of its bytes, and it is an error if they change during the block.
    A pipe is read to its end first, unless `by_line` accepts it.
    """
    with _explained(), ExitStack() as stack:
        stream: BinaryIO = sys.stdin.buffer if path is None else stack.enter_context(path.open("rb"))
        name, start = path.name if path else "stdin", b""
        if by_line and not hashed and (options.reply or not stream.seekable()):
            from rrl_cli.readers.arrivals import Arrivals, first_line

            if options.reply or by_line(start := first_line(stream, options.limits), name, options):
                yield Source(
                    io.BytesIO(), name, options, arrivals=Arrivals(stream, options.limits, start, options.reply)
                )
                return
        if path is None or not stream.seekable():
            stream = _copied(stream, options.limits, stack, start)
        source = _source(stream, name, options, stack)
        if hashed:
            source.digest = digest_of(stream)
        stream.seek(0)
        yield source
        if hashed and digest_of(stream) != source.digest:
            raise InputError("changed while it was being read; run the same command again")


@contextmanager
def open_member(packed: IO[bytes], name: str, options: ReadOptions) -> Iterator[Source]:
    """Like `open_source`, for a zip's member. It is copied to a temporary file, since seeking in a zip is slow."""
    with _explained(), ExitStack() as stack:
        yield _source(_copied(packed, options.limits, stack), name, options, stack)


def digest_of(stream: BinaryIO) -> str:
    stream.seek(0)
    return hashlib.file_digest(cast(io.BufferedReader, stream), "sha256").hexdigest()


def gunzipped_size(packed: IO[bytes], limits: Limits, already: int = 0) -> int:
    """The unpacked size of a gzip stream, refused if over the limit. This is 100 times as fast as reading it.

    Damage is left for the reader to meet, after the records that come before it.
    """
    from isal import igzip, igzip_lib  # three times as fast as zlib

    packed.seek(0)
    size = 0
    damage: Any = *GZIP_DAMAGE, igzip_lib.IsalError  # its stubs declare that class as an instance
    with igzip.IGzipFile(fileobj=packed, mode="rb") as content, suppress(*damage):
        while data := content.read1(MB):
            size += len(data)
            limits.check_unpacked(already + size)
    packed.seek(0)
    return size


def _source(stream: BinaryIO, name: str, options: ReadOptions, stack: ExitStack) -> Source:
    size, limits = stream.seek(0, io.SEEK_END), options.limits
    limits.check_file(size)
    source = Source(stream, name, options)
    if source.peek(len(GZIP)) == GZIP:
        if size * BEST_RATIO > limits.unpacked_mb * MB:
            gunzipped_size(stream, limits)
        source.stream = stack.enter_context(io.BufferedReader(_Unpacked(stream, limits)))
    return source


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise InputError("does not exist") from error
    except OSError as error:
        raise InputError(f"cannot be read: {reason(error)}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"is damaged {error.encoding.upper()} text: {error.reason}") from error
    except RecursionError as error:
        raise InputError("is nested too deeply to be read, whatever --max-depth allows") from error


def _copied(pipe: IO[bytes], limits: Limits, stack: ExitStack, start: bytes = b"") -> BinaryIO:
    copy = cast(BinaryIO, stack.enter_context(tempfile.TemporaryFile()))  # noqa: SIM115
    copy.write(start)
    while data := pipe.read(MB):
        copy.write(data)
        limits.check_file(copy.tell())
    return copy


class _Unpacked(io.RawIOBase):
    """A gzipped stream, unpacked as it is read and only up to the limit."""

    def __init__(self, packed: BinaryIO, limits: Limits) -> None:
        self._content = gzip.GzipFile(fileobj=packed, mode="rb")
        self._limits = limits

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if whence == io.SEEK_END:
            while self.read(MB):
                pass
        return self._content.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        try:
            count = self._content.readinto(buffer)
        except GZIP_DAMAGE as error:
            raise InputError(f"is a gzip file that is damaged or cut off: {error}") from error
        self._limits.check_unpacked(self._content.tell())
        return count
