"""Keeping a document's control characters from acting on whatever shows them."""

from __future__ import annotations

import json
import re

CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def visible(text: str) -> str:
    """`text` with terminal escapes and direction overrides spelt out. Tabs and line ends stay."""
    return CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def for_xml(text: str) -> str:
    """Visible text, with the two other characters that XML cannot hold spelt out too."""
    return visible(text).replace("\ufffe", r"\ufffe").replace("\uffff", r"\uffff")


def one_line(text: str) -> str:
    return visible(" ".join(text.split()))


def to_json(value: object) -> str:
    """JSON on one line, readable as UTF-8, in which every control character is an escape and so loses nothing."""
    return CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(value, ensure_ascii=False))
