"""The syntax of RTF: groups, control words, and text in some code page."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rrl_cli.core.errors import InputError

BRACE = re.compile(rb"[{}]|\\[\\{}]|\\bin([0-9]{1,10}) ?")
# One character of what follows a \u for older readers. Some writers leave it out, so another \u or a \par is none.
FALLBACK = re.compile(
    rb"[\r\n]*+(?:\\'[0-9A-Fa-f]{2}|\\(?!u-?[0-9]|par|bin)(?:[A-Za-z]++(?:-?[0-9]++)? ?|[^\r\n])|[^\\{}])"
)
CUT_OFF = "is a damaged or cut-off RTF file; download or save it again"


def scanner(words: Iterable[str]) -> re.Pattern[bytes]:
    """Matches the next token. Most of a file is control words that do not bear on the text, which it passes over."""
    known = f"(?:{'|'.join(words)})(?![A-Za-z])".encode()
    return re.compile(
        rb"(?>(?:\\(?!" + known + rb")[A-Za-z]++(?:-?[0-9]++)? ?|[\r\n]++)*)"
        rb"(?:(?P<open>\{[\r\n]*+(?P<optional>\\\*[\r\n ]*+(?=\\(?!" + known + rb")))?)|(?P<close>\})"
        rb"|\\(?P<word>[A-Za-z]++)(?P<number>-?[0-9]{1,10})? ?"
        rb"|(?P<text>(?>(?:[^\\{}]++|\\'[0-9A-Fa-f]{2}|\\[\\{}]){1,4096}))|\\(?P<symbol>.))",
        re.DOTALL,
    )


def escaped(text: str) -> bytes:
    """Converts RTF that an editor saved as Unicode back to ASCII, with RTF's escapes for other characters."""

    def spelt(run: re.Match[str]) -> str:
        return "{\\uc0" + "".join(f"\\u{unit}" for unit in memoryview(run[0].encode("utf-16")).cast("H")[1:]) + "}"

    return re.sub(r"[^\0-\x7f]+", spelt, text).encode()


def unescaped(text: bytes) -> bytes:
    """The bytes that a text token stands for. RTF's escape for a byte is Python's, with an apostrophe for the x."""
    text = text.translate(None, b"\r\n\0")
    if b"\\" not in text:
        return text
    parts = (part.replace(b"\\{", b"{").replace(b"\\}", b"}").replace(b"\\'", b"\\x") for part in text.split(b"\\\\"))
    return b"\\".join(part.decode("unicode_escape").encode("latin-1") for part in parts)


def after_fallback(data: bytes, position: int, length: int) -> int:
    """The offset after `length` characters, of which a control word is one. A brace ends them early."""
    while length and (character := FALLBACK.match(data, position)):
        position, length = character.end(), length - 1
    return position


def group_end(data: bytes, position: int) -> int:
    """The offset of the brace that closes the group in which `position` lies."""
    depth = 0
    while brace := BRACE.search(data, position):
        position = brace.end() + int(brace[1] or 0)
        depth += (brace[0] == b"{") - (brace[0] == b"}")
        if depth < 0:
            return brace.start()
    raise InputError(CUT_OFF)
