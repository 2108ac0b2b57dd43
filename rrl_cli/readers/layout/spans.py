"""Taking stretches out of a text."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from operator import itemgetter

from rrl_cli.core.records import Span


def merged(spans: Iterable[Span]) -> list[Span]:
    """The same stretches, in order and without overlap."""
    result: list[Span] = []
    for start, end in sorted(spans):
        if result and start <= result[-1][1]:
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        elif start < end:
            result.append((start, end))
    return result


def blanked(text: str, spans: list[Span]) -> str:
    """`text` with spaces in place of the merged `spans`, so that every offset holds."""
    parts, position = [], 0
    for start, end in spans:
        parts += [text[position:start], " " * (end - start)]
        position = end
    return "".join([*parts, text[position:]])


def excerpt(text: str, start: int, end: int, spans: list[Span]) -> str:
    """`text[start:end]` without the merged `spans`."""
    parts = []
    index = bisect_right(spans, start, key=itemgetter(1))
    while index < len(spans) and spans[index][0] < end:
        parts.append(text[start : spans[index][0]])
        start = spans[index][1]
        index += 1
    return "".join([*parts, text[start:end]])


def collapsed(text: str) -> str:
    if text.isprintable() and "  " not in text:  # no other white space is printable
        return text.strip()
    return " ".join(text.split())
