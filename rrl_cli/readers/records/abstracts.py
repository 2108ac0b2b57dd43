"""A bibliographic record to a document, the same way for every export."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Block, Document, Span
from rrl_cli.readers.fields import ABSTRACT, Fields, key, text_names
from rrl_cli.readers.records.headings import find_headings
from rrl_cli.readers.records.languages import find_translations, is_foreign
from rrl_cli.readers.records.markup import BREAK, one_line, plain, with_tags_unescaped
from rrl_cli.readers.records.notices import find_notices, is_placeholder
from rrl_cli.readers.records.references import reference_of
from rrl_cli.readers.records.struck import struck_notes, without_struck
from rrl_cli.readers.source import ReadOptions

Raw = TypeVar("Raw")
AbstractSection = tuple[str, str]
"""A heading, which may be empty, and the text under it."""

TITLE_TAG = re.compile(r"<(h\d|(?:jats:)?title)(?: [^<>]{0,80})?>([^<>]{1,80}?):?\s*</\1>", re.IGNORECASE)
PARAGRAPH = re.compile(r"\S(?>(?:[^\r\n]++|(?:\r\n|\r|\n)(?![ \t]*[\r\n]))*)")
OTHER_ABSTRACTS = ("originalabstract", "otherabstract", "alternateabstract")


def documents(records: Iterable[Raw], build: Callable[[Raw], Document]) -> Iterator[Document | InputError]:
    """Builds a document from each record. An `InputError` is yielded in its place, and the rest follow."""
    for number, record in enumerate(records, 1):
        try:
            yield build(record)
        except InputError as error:
            yield InputError(f"record {number} {error}")


def from_fields(fields: Fields, options: ReadOptions, others: Sequence[str] = ()) -> Document:
    """The document for a record's fields. `others` are further versions of the abstract, such as translations."""
    options.limits.check_raw(max([fields.longest(), *map(len, others)]))
    names = text_names(options)
    versions = [*fields.each(name for name in names if name != "text")] or [fields.first(names)]
    if names[0] in ABSTRACT:
        versions += [*others, *fields.each(OTHER_ABSTRACTS)]
    return from_versions([tagged_parts(version) for version in dict.fromkeys(versions)], fields, options)


def from_versions(versions: Sequence[Sequence[AbstractSection]], fields: Fields, options: ReadOptions) -> Document:
    """The first version that is a real abstract, in English if any is. The rest go to the notes."""
    options.limits.check_raw(fields.longest())
    options.limits.check_characters(max((len(body) for parts in versions for _, body in parts), default=0))
    title = one_line(fields.get("title"))
    candidates = [_as_document(parts, title) for parts in versions] or [Document("")]
    real = [candidate for candidate in candidates if candidate.text]
    english = (candidate for candidate in real if len(real) == 1 or not is_foreign(candidate.text))
    document = next(english, (real or candidates)[0])
    for other in candidates:
        if other is not document and other.text.split() != document.text.split():
            document.notes += [other.text] if other.text else other.notes
    document.kind, document.title, document.record_id = "abstract", title, fields.record_id(options)
    return described(document, fields, options)


def described(document: Document, fields: Fields, options: ReadOptions) -> Document:
    """Sets the document's reference, and the fields that the user asked to keep."""
    document.reference = reference_of(fields)
    found = document.reference._asdict()
    document.meta = {name: one_line(fields.get(name)) or found.get(key(name), "") for name in options.keep}
    return document


def tagged_parts(text: str) -> list[AbstractSection]:
    """The sections of a string that may hold HTML or JATS."""
    opening, *rest = TITLE_TAG.split(with_tags_unescaped(text))
    headed = [(one_line(heading), plain(body).strip()) for heading, body in zip(rest[1::3], rest[2::3], strict=True)]
    opening = plain(opening)
    return [("", opening), *headed] if opening.strip() else headed


def _as_document(parts: Sequence[AbstractSection], title: str) -> Document:
    """One version of an abstract as a document, which is empty if it is only a placeholder.

    Headings and what is set aside stay in the text, but outside its blocks.
    """
    bodies = [without_struck(body) for _, body in parts]
    struck = struck_notes(words for _, own in bodies for words in own)
    text, sections = _joined([(heading, body) for (heading, _), (body, _) in zip(parts, bodies, strict=True)])
    aside = find_notices(text, title)
    kept = _outside(aside, 0, len(text))
    if kept:
        aside = sorted(aside + find_translations(text, kept[0][0], kept[-1][1]))
    blocks: list[Block] = []
    notes = [note for start, end in _merged(aside) if (note := text[start:end].strip())]
    for heading, start, end in sections:
        is_label = not _outside(aside, start - len(heading) - 2, start - 2)  # "Abstract", which is in the notes already
        for name, pieces in _sections(text, _outside(aside, start, end), "" if is_label else heading):
            under = [block for first, last in pieces for block in _paragraphs(text, first, last, name)]
            blocks += under
            notes += [name] if name and not under else []
    if all(is_placeholder(text[block.start : block.end]) for block in blocks):
        return Document("", notes=([" ".join(text.split())] if text.strip() else []) + struck)
    return Document(text, blocks=blocks, notes=notes + struck)


def _joined(parts: Sequence[AbstractSection]) -> tuple[str, list[tuple[str, int, int]]]:
    pieces: list[str] = []
    spans, length = [], 0
    for heading, body in parts:
        opening = (BREAK if pieces else "") + (f"{heading}: " if heading else "")
        pieces += [opening, body]
        spans.append((heading, length + len(opening), length + len(opening) + len(body)))
        length = spans[-1][2]
    return "".join(pieces), spans


def _merged(spans: Sequence[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in spans:
        if merged and start < merged[-1][1]:
            start, end = merged[-1][0], max(end, merged.pop()[1])
        merged.append((start, end))
    return merged


def _outside(spans: Sequence[Span], start: int, end: int) -> list[Span]:
    pieces = []
    for first, last in [*spans, (end, end)]:
        if start < min(first, end):
            pieces.append((start, min(first, end)))
        start = max(start, last)
    return pieces


def _sections(text: str, pieces: Sequence[Span], given: str) -> list[tuple[str, list[Span]]]:
    """Each heading, with the pieces of text under it."""
    sections: list[tuple[str, list[Span]]] = [(given, [])]
    for start, end in pieces:
        position = start
        for heading in [] if given else find_headings(text[start:end]):
            sections[-1][1].append((position, start + heading.start))
            sections.append((heading.name, []))
            position = start + heading.end
        sections[-1][1].append((position, end))
    return sections


def _paragraphs(text: str, start: int, end: int, section: str) -> Iterator[Block]:
    for match in PARAGRAPH.finditer(text, start, end):
        if any(map(str.isalnum, match[0])):  # not just the stop or the zero-width space left after a heading
            yield Block(match.start(), match.start() + len(match[0].rstrip()), section=section)
