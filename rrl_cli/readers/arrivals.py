"""The lines of a pipe as they arrive, and whether the next one has yet."""

from __future__ import annotations

import io
import threading
from collections import deque
from collections.abc import Iterator
from queue import Queue
from typing import IO, cast

from rrl_cli.readers.limits import MB, Limits

CHUNK = 1 << 16
CHUNKS_AHEAD = 256


def first_line(pipe: IO[bytes], limits: Limits) -> bytes:
    """What has come by the end of the first line that is not blank. It leaves nothing in the pipe's own buffer."""
    start, begun = bytearray(), False
    while len(start) <= limits.record_size and (chunk := cast(io.BufferedReader, pipe).read1(MB)):
        start += chunk
        words = chunk if begun else chunk.lstrip()
        if b"\n" in words:
            break
        begun = bool(words)
    return bytes(start)


class Arrivals:
    """Yields each line with its number. `start` has been read already. A line is cut short once it is past the limit.

    A thread does the reading, since Windows cannot poll a pipe. It also reads ahead while a batch is being labelled, so
    the faster the lines come, the larger the batches.
    """

    def __init__(self, pipe: IO[bytes], limits: Limits, start: bytes = b"", blank_lines: bool = False) -> None:
        self._limits, self._blank_lines = limits, blank_lines
        self._chunks = Queue[bytes | Exception](CHUNKS_AHEAD)
        self._lines = deque[tuple[int, bytes]]()
        self._unfinished, self._size, self._number, self._ended = bytearray(), 0, 0, False
        self._add(start)
        raw = getattr(pipe, "raw", pipe)  # Python aborts if it exits while a thread holds the lock of stdin's buffer
        threading.Thread(target=self._listen, args=(raw,), daemon=True).start()

    def __iter__(self) -> Iterator[tuple[int, bytes]]:
        while self._lines or not self._ended:
            if self._lines:
                yield self._lines.popleft()
            else:
                self._receive()

    def paused(self) -> bool:
        """Whether asking for the next line would mean waiting for the writer."""
        while not (self._lines or self._ended):
            if self._chunks.empty():
                return True
            self._receive()
        return False

    def _listen(self, raw: IO[bytes]) -> None:
        try:
            while chunk := raw.read(CHUNK):
                self._chunks.put(chunk)
            self._chunks.put(b"")
        except Exception as error:
            self._chunks.put(error)

    def _receive(self) -> None:
        chunk = self._chunks.get()
        if isinstance(chunk, Exception):
            raise chunk
        self._ended = not chunk
        self._add(chunk or (b"\n" if self._size else b""))

    def _add(self, chunk: bytes) -> None:
        *whole, rest = chunk.split(b"\n")
        for piece in whole:
            self._extend(piece)
            self._number += 1
            if self._blank_lines or self._unfinished.strip():
                self._lines.append((self._number, bytes(self._unfinished)))
            self._unfinished, self._size = bytearray(), 0
        self._extend(rest)

    def _extend(self, piece: bytes) -> None:
        self._size += len(piece)
        self._limits.check_file(self._size)
        if len(self._unfinished) <= self._limits.record_size:
            self._unfinished += piece
