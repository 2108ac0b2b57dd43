"""Bytes to text."""

from __future__ import annotations

import codecs
import re
from itertools import product

OR_WINDOWS = "rrl-windows-1252"
"""An `errors` for decoding UTF-8. From a byte that is not UTF-8, it reads the rest of the word as Windows-1252."""

REST_OF_WORD = re.compile(rb"[\w\x80-\xff]*")
# In Windows-1252, "É’" and "é…”" are also valid UTF-8, for letters of scripts that no Latin word ends in.
MARKS = "’”»…–—\xa0"
LOOKALIKES = [*product("ÉËÓÔÖØÜß", MARKS), *product("áäçèéêë", MARKS, MARKS)]
MEANT = {"".join(parts).encode("cp1252").decode(): "".join(parts) for parts in LOOKALIKES}
WORD_END = re.compile(f"[{''.join(MEANT)}](?<=[A-Za-z].)(?![^\\W\\x00-\\x7f])")
SURROGATE = re.compile(r"[\ud800-\udfff]")
MARKED = ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")  # UTF-32's mark opens with UTF-16's


class EitherDecoder(codecs.getincrementaldecoder("utf-8")):  # type: ignore[misc]
    """For a file that names no encoding."""

    def decode(self, data: bytes, final: bool = False) -> str:
        text: str = super().decode(data, final)
        return text if text.isascii() else WORD_END.sub(lambda found: MEANT[found[0]], text)


def marked_encoding(data: bytes) -> str | None:
    """The encoding that a byte-order mark announces."""
    return next((name for name in MARKED if data.startswith("\ufeff".encode(name))), None)


def encodable(text: str) -> str:
    """Replaces lone surrogates with U+FFFD. JSON can hold them, but neither UTF-8 nor a tokenizer can."""
    return text if text.isascii() else SURROGATE.sub("\ufffd", text)


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    word = REST_OF_WORD.match(error.object, error.start) if isinstance(error, UnicodeDecodeError) else None
    if word is None or "\ufffd" in (text := word[0].decode("cp1252", "replace")):
        raise error
    return text, word.end()


codecs.register_error(OR_WINDOWS, _as_windows)
