"""Bytes to text."""

from __future__ import annotations

import re

WINDOWS = "windows-1252"
ENCODINGS = ["utf-8", WINDOWS, "latin-1"]  # the last takes any bytes, which keeps the library from guessing further
SURROGATE = re.compile(r"[\ud800-\udfff]")
ACCENTS = re.compile(r"[^\x00-\x7f]{2,}")


def decode(data: bytes, encoding: str | None = None) -> str:
    """Text in the encoding that its byte-order mark gives, or else in `encoding`, or else in UTF-8 or Windows-1252.

    Raises `UnicodeDecodeError` at the first byte that does not fit, as for a stray byte in UTF-8.
    """
    from bs4.dammit import UnicodeDammit

    if encoding := marked_encoding(data) or encoding:
        return data.decode(encoding).removeprefix("\ufeff")
    if not data:  # which the library would log as a failure
        return ""
    guess = UnicodeDammit(data, user_encodings=ENCODINGS)
    text = guess.unicode_markup or ""
    is_sound = guess.original_encoding == "utf-8" or (guess.original_encoding == WINDOWS and not _is_garbled(text))
    return text if is_sound else data.decode("utf-8")


def marked_encoding(data: bytes) -> str | None:
    """The encoding that a byte-order mark announces."""
    from bs4.dammit import EncodingDetector

    return EncodingDetector.strip_byte_order_mark(data[:4].ljust(4))[1]  # it overlooks a mark that stands alone


def encodable(text: str) -> str:
    """Replaces lone surrogates with U+FFFD. JSON can hold them, but neither UTF-8 nor a tokenizer can."""
    return text if text.isascii() else SURROGATE.sub("\ufffd", text)


def _is_garbled(text: str) -> bool:
    """Whether ftfy sees UTF-8 that was read as Windows-1252. It is slow, so it gets only the places that could be."""
    from ftfy.badness import is_bad

    return any(map(is_bad, {text[max(0, run.start() - 2) : run.end() + 2] for run in ACCENTS.finditer(text)}))
