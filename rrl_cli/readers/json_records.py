"""The objects in JSON Lines, in a JSON array, or alone in a file."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from rrl_cli.core.errors import InputError
from rrl_cli.readers.records.json_stream import DECODER, JsonStream, check_size, invalid
from rrl_cli.readers.source import NO_LIMITS, Limits, Source

# An array, or an object whose first line stops where no line of JSON Lines can.
SPREAD_OVER_LINES = re.compile(r'\s*(?:\[|\{[ \t]*[\r\n]|\{[^\r\n]*[,\[{][ \t]*[\r\n]\s*["\[{](?<!\n\{))')
JSON_TYPES = (dict, list, int, float)  # Parquet also has dates and decimals


@dataclass(frozen=True, slots=True)
class JsonRecord:
    place: str
    values: dict[str, Any]


def json_records(source: Source, wrappers: Collection[str] = ()) -> Iterator[JsonRecord | InputError]:
    """Yields each object. A broken line is yielded as an error, so that the caller can go on to the next.

    With `wrappers`, the records lie within the members of those names.
    """
    limits = source.options.limits
    if wrappers or SPREAD_OVER_LINES.match(source.head()):
        for number, value in enumerate(JsonStream(source.pieces(), limits, wrappers), 1):
            yield _record(f"record {number}", value, limits)
        return
    for number, line in enumerate(source.lines(), 1):
        if not line.isspace() and line:
            try:
                check_size(line, limits)
                yield _record(f"line {number}", DECODER.decode(line), limits)
            except InputError as error:
                yield InputError(f"line {number} {error}")
            except (ValueError, RecursionError) as error:
                yield invalid(number, error)


def as_text(value: Any) -> str:
    """Any JSON value as the string that a row or a column can hold."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "; ".join(value)
    return json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, JSON_TYPES) else str(value)


def json_values(text: str) -> Iterator[Any]:
    """The items of an array, or values one after another, as in JSON Lines or as jq indents them."""
    return iter(JsonStream(iter([text]), NO_LIMITS))


def _record(place: str, value: Any, limits: Limits) -> JsonRecord | InputError:
    if not isinstance(value, dict):
        return InputError(f"{place} is not a JSON object")
    try:
        limits.check_depth(_depth(value))
    except InputError as error:
        return InputError(f"{place} {error}")
    return JsonRecord(place, value)


def _depth(value: Any) -> int:
    depth, level = 0, [value]
    while level:
        children = (child for item in level for child in (item.values() if isinstance(item, dict) else item))
        depth, level = depth + 1, [child for child in children if isinstance(child, dict | list)]
    return depth
