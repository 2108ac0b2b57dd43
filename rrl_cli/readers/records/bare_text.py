"""An abstract that comes as bare text, read as it would be in a record."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import replace
from difflib import SequenceMatcher

from rrl_cli.core.records import Document, Span
from rrl_cli.readers.fields import Fields
from rrl_cli.readers.records.abstracts import from_fields, from_versions
from rrl_cli.readers.source import NO_LIMITS, ReadOptions

OPTIONS = ReadOptions(limits=NO_LIMITS)
TOKEN = re.compile(r"</?[\w:-]+(?: [\w:-]+=[^<>]{0,200})? ?/?>|&#?\w+;|\w+|\S")


def from_text(text: str) -> Document:
    """The document of a record that has only this abstract. Any markup is converted, which changes the text."""
    return from_fields(Fields([("abstract", text)]), OPTIONS)


def as_abstract(document: Document) -> Document:
    """A plain text with its headings and notices out of its sentences, if it has any. The text stays as it is."""
    read = from_versions([[("", document.text)]], Fields([]), OPTIONS)
    if read.text != document.text or not (read.notes or any(block.section for block in read.blocks)):
        return document
    return replace(document, blocks=read.blocks, notes=document.notes + read.notes)


def places_in(given: str, cleaned: str) -> Callable[[int, int], Span]:
    """From a span of `cleaned` to the span of `given` that it was made from."""
    old, new = list(TOKEN.finditer(given)), list(TOKEN.finditer(cleaned))
    matcher = SequenceMatcher(None, [token[0] for token in old], [token[0] for token in new])
    origins: list[Span] = []
    for change, first, last, begin, end in matcher.get_opcodes():
        if change == "equal":
            origins += [token.span() for token in old[first:last]]
        else:
            before = origins[-1][1] if origins else 0
            origins += [(old[first].start(), old[last - 1].end()) if first < last else (before, before)] * (end - begin)
    starts, ends = [token.start() for token in new], [token.end() for token in new]
    return lambda start, end: (origins[bisect_right(ends, start)][0], origins[bisect_left(starts, end) - 1][1])
