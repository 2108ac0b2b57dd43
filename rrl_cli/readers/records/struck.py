"""Words that are struck out in a record. They are no part of its text, and go to the notes."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rrl_cli.readers.layout.asides import DELETED, Asides

TAGS = ("del", "strike", "s")
STRUCK = re.compile(
    rf" ?<((?:jats:)?(?:{'|'.join(TAGS)}))(?: [^<>]{{0,200}})?>((?>(?:[^<]++|<(?!/?\1[ >]))*))</\1>", re.IGNORECASE
)
STYLED = re.compile(
    r"<(span|font|p|(?:jats:)?styled-content) [^<>]{0,300}?line-through[^<>]{0,300}>"
    r"((?>(?:[^<]++|<(?!/?\1[ >]))*))</\1>"
)


def with_styles_marked(text: str) -> str:
    return STYLED.sub(lambda match: marked(match[2]), text) if "line-through" in text else text


def marked(text: str) -> str:
    """Marks words as struck out, for `without_struck` to find."""
    return f"<del>{text}</del>"


def without_struck(text: str) -> tuple[str, list[str]]:
    """The text without what its tags strike out, and those words. Data sets put every sentence within <s>."""
    if "</" not in text or (text.lstrip()[:3].lower() == "<s>" and not STRUCK.sub("", text).strip()):
        return text, []
    return STRUCK.sub(_gap, text), [match[2] for match in STRUCK.finditer(text)]


def struck_notes(struck: Iterable[str]) -> list[str]:
    asides = Asides()
    asides.add(DELETED, *struck)
    return asides.notes()


def _gap(match: re.Match[str]) -> str:
    """The space that has to stay between the words on either side."""
    return " " * (match[0][0] == " " and match.string[match.end() : match.end() + 1] not in " .,;:)")
