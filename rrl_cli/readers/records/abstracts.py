"""A bibliographic record to a document, the same way for every export."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator, Sequence

from rrl_cli.core.records import Block, Document
from rrl_cli.readers.fields import Fields, text_names
from rrl_cli.readers.records.headings import find_headings
from rrl_cli.readers.records.notices import without_notices
from rrl_cli.readers.source import ReadOptions

Part = tuple[str, str]
"""A heading, which may be empty, and the text under it."""

# Only known tags, since "p<0.05 and n>3" is not markup.
ATTRIBUTES = r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*\s*/?>"""
TITLE_TAG = re.compile(r"<(h\d|(?:jats:)?title)>([^<>]{1,80}?):?\s*</\1>", re.IGNORECASE)
BLOCK_TAG = re.compile(rf"</?(?:jats:)?(?:p|br|div|sec|li|ul|ol|abstract|abstracttext){ATTRIBUTES}", re.IGNORECASE)
INLINE_TAG = re.compile(
    rf"</?(?:(?:jats|mml|ce):[\w-]+|[abiu]|em|strong|su[bp]|inf|italic|bold|scp?|span|tt){ATTRIBUTES}", re.IGNORECASE
)
ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,30}|#\d{1,7}|#[xX][0-9A-Fa-f]{1,6});")
PLACEHOLDER = re.compile(
    r"\W*+(?:no abstract(?: (?:is )?(?:available|provided))?|(?:abstract )?(?:not |un)available"
    r"|n/?a|nan|null|none)?\W*+",
    re.IGNORECASE,
)
PARAGRAPH = re.compile(r"\S(?:[^\r\n]++|(?:\r\n|\r|\n)(?![ \t]*[\r\n]))*+")
BREAK = "\n\n"


def from_fields(fields: Fields, options: ReadOptions) -> Document:
    return from_parts([("", plain(fields.first(text_names(options))))], fields, options)


def from_parts(parts: Sequence[Part], fields: Fields, options: ReadOptions) -> Document:
    """Headings and notices stay in the text, but outside its blocks. The text is empty if there is no abstract."""
    document = Document("", kind="abstract", record_id=fields.record_id(options))
    document.title = " ".join(plain(fields.get("title")).split())
    document.meta = {name: " ".join(plain(fields.get(name)).split()) for name in options.keep}
    text, spans = _joined([(heading, body) for heading, body in parts if not PLACEHOLDER.fullmatch(body)])
    start, end = without_notices(text)
    for heading, first, last in spans:
        document.blocks += _blocks(text, max(first, start), min(last, end), heading)
    if document.blocks:
        document.text = text
        document.notes = [notice.strip() for notice in (text[:start], text[end:]) if notice.strip()]
    return document


def plain(text: str) -> str:
    """Without the HTML and JATS tags that exports leave in, but with their text."""
    if "<" in text:
        text = INLINE_TAG.sub("", BLOCK_TAG.sub(BREAK, TITLE_TAG.sub(rf"{BREAK}\2: ", text)))
    return ENTITY.sub(lambda match: html.unescape(match[0]), text)


def _joined(parts: Sequence[Part]) -> tuple[str, list[tuple[str, int, int]]]:
    pieces: list[str] = []
    spans, length = [], 0
    for heading, body in parts:
        opening = (BREAK if pieces else "") + (f"{heading}: " if heading else "")
        pieces += [opening, body]
        spans.append((heading, length + len(opening), length + len(opening) + len(body)))
        length = spans[-1][2]
    return "".join(pieces), spans


def _blocks(text: str, start: int, end: int, section: str) -> Iterator[Block]:
    position = start
    for heading in [] if section else find_headings(text[start:end]):
        yield from _paragraphs(text, position, start + heading.start, section)
        position, section = start + heading.end, heading.name
    yield from _paragraphs(text, position, end, section)


def _paragraphs(text: str, start: int, end: int, section: str) -> Iterator[Block]:
    for match in PARAGRAPH.finditer(text, start, end):
        if any(map(str.isalnum, match[0])):  # not just the stop or the zero-width space left after a heading
            yield Block(match.start(), match.start() + len(match[0].rstrip()), section=section)
