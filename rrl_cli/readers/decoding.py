"""Bytes to text."""

from __future__ import annotations

from charset_normalizer import from_bytes

from rrl_cli.errors import InputError

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def decode(data: bytes) -> str:
    match = from_bytes(data, cp_isolation=ENCODINGS).best()
    if match is None:
        raise InputError("is binary, or text in an encoding other than UTF-8, UTF-16 and Windows-1252")
    return str(match)
