"""Bytes to characters. Each font can have a code page of its own."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from rrl_cli.core.errors import InputError
from rrl_cli.readers.layout.symbols import is_symbol_font, shown_in

# The code page of each \fcharset. The others, among them 1, take the document's.
CHARSETS = {77: 10000, 128: 932, 129: 949, 130: 1361, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255}
CHARSETS |= {0: 1252, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250, 254: 437, 255: 850}
CODECS = {10000: "mac-roman", 10007: "mac-cyrillic", 10029: "mac-latin2", 20127: "ascii", 28591: "latin-1"}


@dataclass(slots=True)
class Font:
    name: str = ""
    code_page: int = 0


def codec_of(code_page: int) -> str:
    return CODECS.get(code_page, f"cp{code_page}")


def decoded(data: bytes, font: Font, codec: str) -> str:
    """Decodes bytes that are set in `font`. `codec` is the document's, for a font with no code page of its own."""
    if is_symbol_font(font.name):
        return shown_in(font.name, data.decode("latin-1"))
    if data.isascii():
        return data.decode("ascii")
    codec = codec_of(font.code_page) if font.code_page else codec
    if codec == "cp1252":  # scripts and editors write UTF-8 under that heading
        with suppress(UnicodeDecodeError):
            return data.decode()
    try:
        return data.decode(codec, "replace")
    except LookupError as error:
        raise InputError(f"is RTF in an unknown code page ({codec}); save it as .docx") from error
