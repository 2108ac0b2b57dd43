"""Bytes to text."""

from __future__ import annotations

import logging
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE

from rrl_cli.core.errors import InputError

ENCODINGS = ["utf-8", "windows-1252"]
SURROGATE = re.compile(r"[\ud800-\udfff]")

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # what it warns of is raised below


def decode(data: bytes) -> str:
    """Text in the encoding that its byte-order mark gives, or else in the first of `ENCODINGS` that fits."""
    from bs4.dammit import UnicodeDammit

    if data in (b"", BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE):
        return ""
    decoded = UnicodeDammit(data, user_encodings=ENCODINGS)
    if decoded.original_encoding not in (*ENCODINGS, marked_encoding(data)) or decoded.contains_replacement_characters:
        raise InputError("is binary, or text in an encoding other than UTF-8, UTF-16 and Windows-1252")
    return decoded.unicode_markup or ""


def marked_encoding(data: bytes) -> str | None:
    """The encoding that a byte-order mark announces."""
    from bs4.dammit import EncodingDetector

    return EncodingDetector.strip_byte_order_mark(data[:4])[1]


def encodable(text: str) -> str:
    """JSON can spell half a surrogate pair, which neither UTF-8 nor a tokenizer takes."""
    return text if text.isascii() else SURROGATE.sub("\ufffd", text)
