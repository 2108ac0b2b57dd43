"""A path, or stdin, to a `Source`."""

from __future__ import annotations

import gzip
import hashlib
import io
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, cast

from rrl_cli.core.errors import InputError, reason
from rrl_cli.readers.source import MB, Limits, ReadOptions, Source

GZIP = b"\x1f\x8b"


@contextmanager
def open_source(path: Path | None, options: ReadOptions, hashed: bool = False) -> Iterator[Source]:
    """`None` is stdin. Whatever stops the input from being read, now or within the block, is an `InputError`.

    With `hashed`, the source has the digest of its bytes, and it is an error if they change during the block.
    """
    with _explained(), ExitStack() as stack:
        stream: BinaryIO = sys.stdin.buffer if path is None else stack.enter_context(path.open("rb"))
        if path is None or not stream.seekable():
            stream = _copied(stream, cast(BinaryIO, stack.enter_context(tempfile.TemporaryFile())), options.limits)
        options.limits.check_file(stream.seek(0, io.SEEK_END))
        source = Source(stream, path.name if path else "stdin", options, digest_of(stream) if hashed else "")
        if source.peek(len(GZIP)) == GZIP:
            source.stream = stack.enter_context(io.BufferedReader(_Unpacked(stream, options.limits)))
        yield source
        if hashed and digest_of(stream) != source.digest:
            raise InputError("changed while it was being read; run the same command again")


def digest_of(stream: BinaryIO) -> str:
    stream.seek(0)
    return hashlib.file_digest(cast(io.BufferedReader, stream), "sha256").hexdigest()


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


def _copied(pipe: BinaryIO, copy: BinaryIO, limits: Limits) -> BinaryIO:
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
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise InputError(f"is a gzip file that is damaged or cut off: {error}") from error
        self._limits.check_unpacked(self._content.tell())
        return count
