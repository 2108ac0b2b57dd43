"""What a reader is given. A reader is a function `read(source: Source) -> Iterator[Document]`."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, BinaryIO

from rrl_cli.core.errors import InputError, UsageError
from rrl_cli.readers.decoding import OR_WINDOWS, EitherDecoder, marked_encoding
from rrl_cli.readers.limits import MB, NO_LIMITS, WIDEST, Limits, Meter

if TYPE_CHECKING:
    from rrl_cli.readers.arrivals import Arrivals

__all__ = ["MB", "NO_LIMITS", "Limits", "ReadOptions", "Source"]

HEAD = 1 << 16
BOM = "\ufeff"
LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")  # `io.StringIO` would take four bytes for each character
OR_NAME_IT = ", or name the file's encoding with --encoding"
LITTLE_ENDIAN = {"utf-16": "utf-16-le", "utf-32": "utf-32-le"}  # what Windows means by these, where there is no mark


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """Options for readers. With `keep_empty`, a file whose records all lack text is not an error.

    With `reply`, the input is taken for JSON Lines, and every line for a record, even a blank one.
    """

    text_field: str | None = None
    id_field: str | None = None
    keep: tuple[str, ...] = ()
    limits: Limits = field(default_factory=Limits)
    keep_empty: bool = False
    encoding: str | None = None
    reply: bool = False

    def __post_init__(self) -> None:
        try:
            b"text".decode(self.encoding or "utf-8", "replace")
        except (LookupError, ValueError) as error:
            examples = "utf-8, utf-16, windows-1250, mac-roman or shift-jis"
            raise UsageError(f"--encoding {self.encoding} names no encoding. Give one such as {examples}.") from error


@dataclass(slots=True)
class Source:
    """An open input: `stream` is seekable, at its start, and already unpacked if the file was gzipped.

    Whoever takes a reader's records resets `meter` after each. A pipe of JSON Lines has only `arrivals`.
    """

    stream: BinaryIO
    name: str
    options: ReadOptions = field(default_factory=ReadOptions)
    digest: str = ""
    meter: Meter = field(default_factory=Meter)
    arrivals: Arrivals | None = None
    file: BinaryIO = field(init=False)  # as it is stored, gzipped or not

    def __post_init__(self) -> None:
        self.file = self.stream

    def text(self) -> str:
        """The whole input, which holds one document."""
        limits, decoder = self.options.limits, self._decoder()
        data = self.stream.read(limits.record_size + 1)
        Meter().add(len(data), 0, limits)
        try:
            return decoder.decode(data, final=True).removeprefix(BOM)
        except UnicodeDecodeError as error:
            raise self._undecodable(error, len(data), 1) from error

    def pieces(self) -> Iterator[str]:
        """The text from the start, in pieces that may end anywhere. A record that runs past the limit is refused."""
        return self._pieces(self.meter)

    def lines(self) -> Iterator[str]:
        """Each line from the start, with its ending. A record that runs past the limit is refused."""
        return _lines(_whole_lines(self.pieces()))

    def scan(self) -> Iterator[str]:
        """Like `lines`, for looking ahead without reading records.

        It refuses only a single line that is past the limit.
        """
        meter = Meter()
        for batch in _whole_lines(self._pieces(meter)):
            meter.reset()
            yield from _lines([batch])

    def head(self) -> str:
        """The opening, decoded just well enough to tell the format."""
        return self.peek(HEAD).decode(self._encoding() or "utf-8", "replace").lstrip(BOM)

    def peek(self, size: int) -> bytes:
        self.stream.seek(0)
        data = self.stream.read(size)
        self.stream.seek(0)
        return data

    def _encoding(self) -> str | None:
        """The encoding that a byte-order mark or else the user names, or None."""
        given = self.options.encoding and codecs.lookup(self.options.encoding).name
        return marked_encoding(self.peek(WIDEST)) or (given and LITTLE_ENDIAN.get(given, given)) or None

    def _decoder(self) -> codecs.IncrementalDecoder:
        encoding = self._encoding()
        return codecs.getincrementaldecoder(encoding)() if encoding else EitherDecoder(OR_WINDOWS)

    def _pieces(self, meter: Meter) -> Iterator[str]:
        decoder, limits = self._decoder(), self.options.limits
        meter.reset()
        offset, line = 0, 1
        for data in chain(iter(partial(self.stream.read, HEAD), b""), [b""]):
            offset += len(data)
            try:
                piece = decoder.decode(data, final=not data)
            except UnicodeDecodeError as error:
                raise self._undecodable(error, offset, line) from error
            ends = _line_ends(piece)
            meter.add(len(piece), ends, limits)
            line += ends
            if piece:
                yield piece.removeprefix(BOM) if offset == len(data) else piece

    def _undecodable(self, error: UnicodeDecodeError, end: int, line: int) -> InputError:
        """The `InputError` for a stray byte. The bytes in `error` start on `line`, and end at the offset `end`."""
        encoding = self._encoding() or "utf-8"
        before = bytes(error.object[: error.start]).decode(encoding, "replace")
        words = " ".join(before[-30:].lstrip(BOM).split())
        place = f"line {line + _line_ends(before)}, offset {end - len(error.object) + error.start}"
        place += f', after "{words}"' if words else ""
        return InputError(
            f"is not valid {encoding.upper()}: it has the stray byte 0x{error.object[error.start]:02X} at {place}; "
            f"mend that{OR_NAME_IT}"
        )


def _whole_lines(pieces: Iterator[str]) -> Iterator[str]:
    pending: list[str] = []
    for piece in pieces:
        if cut := max(piece.rfind("\n"), piece.rfind("\r", 0, -1)) + 1:
            yield "".join([*pending, piece[:cut]])
            pending.clear()
        pending.append(piece[cut:])
    yield "".join(pending)


def _lines(batches: Iterable[str]) -> Iterator[str]:
    """Splits batches into lines, and drops the byte-order marks that joined exports have in mid-file."""
    return (line.lstrip(BOM) for batch in batches for line in LINE.findall(batch))


def _line_ends(text: str) -> int:
    return text.count("\n") or text.count("\r")
