"""Bytes to text."""

from __future__ import annotations

from rrl_cli.errors import InputError

ENCODINGS = ["utf-8", "windows-1252"]


def decode(data: bytes) -> str:
    """Text in the encoding that its byte-order mark gives, or else in the first of `ENCODINGS` that fits."""
    from bs4.dammit import UnicodeDammit

    decoded = UnicodeDammit(data, user_encodings=ENCODINGS)
    if decoded.original_encoding not in (*ENCODINGS, marked_encoding(data)) or decoded.contains_replacement_characters:
        raise InputError("is binary, or text in an encoding other than UTF-8, UTF-16 and Windows-1252")
    return decoded.unicode_markup or ""


def marked_encoding(data: bytes) -> str | None:
    """The encoding that a byte-order mark announces."""
    from bs4.dammit import EncodingDetector

    return EncodingDetector.strip_byte_order_mark(data[:4])[1]
