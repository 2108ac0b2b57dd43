"""Formats that give each field a line of its own, opened by a tag, and may wrap it over further lines."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator

Tagged = dict[str, list[str]]
"""The values under each tag, in order."""


def tagged_records(
    lines: Iterable[str], field: re.Pattern[str], starts: Callable[[str, Tagged, bool], bool], gap: str
) -> Iterator[Tagged]:
    """Groups lines into records. `field` matches a line up to its value, and captures the tag.

    `gap` joins the lines of one value. `starts` says whether a tag opens a new record, given the tag, the record so
    far and whether a blank line came between them.
    """
    record: Tagged = {}
    value: list[str] = []
    tag, after_blank = "", False
    for line in lines:
        if opening := field.match(line):
            if tag:
                record.setdefault(tag, []).append(gap.join(value).strip())
            tag, value = opening[1], [line[opening.end() :].strip()]
            if record and starts(tag, record, after_blank):
                yield record
                record = {}
        elif tag and not line.isspace():
            value.append(line.strip())
        after_blank = line.isspace()
    if tag:
        record.setdefault(tag, []).append(gap.join(value).strip())
        yield record
