"""Escaping of control characters, so that a document cannot act on the terminal or program that shows it."""

from __future__ import annotations

import json
import re

CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def visible(text: str) -> str:
    """`text` with terminal escapes and direction overrides spelt out. Tabs and line ends stay."""
    return CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def for_xml(text: str) -> str:
    """Like `visible`, but also escapes U+FFFE and U+FFFF, which XML cannot hold."""
    return visible(text).replace("\ufffe", r"\ufffe").replace("\uffff", r"\uffff")


def one_line(text: str) -> str:
    return visible(" ".join(text.split()))


def to_json(value: object) -> str:
    """JSON on one line. Control characters are written as JSON escapes, and other non-ASCII text is left as it is."""
    return CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(value, ensure_ascii=False))
