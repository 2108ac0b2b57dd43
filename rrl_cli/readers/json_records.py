"""The objects in JSON Lines, in a JSON array, or alone in a file."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from rrl_cli.core.errors import InputError
from rrl_cli.readers.json_stream import json_items
from rrl_cli.readers.source import Limits, Source

# An array, or an object whose first line stops where no line of JSON Lines can.
SPREAD_OVER_LINES = re.compile(r'\s*(?:\[|\{[ \t]*[\r\n]|\{[^\r\n]*[,\[{][ \t]*[\r\n]\s*["\[{](?<!\n\{))')
DECODER = json.JSONDecoder(strict=False)  # a raw tab in a string is harmless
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
        for number, value in enumerate(json_items(source.pieces(), limits, wrappers), 1):
            yield _record(f"record {number}", value)
        return
    for number, line in enumerate(source.lines(), 1):
        if not line.isspace() and line:
            yield json_line(number, line, limits)


def json_line(number: int, line: str, limits: Limits) -> JsonRecord | InputError:
    try:
        if len(line) > limits.characters // 10:  # a value takes far more memory than its text
            limits.check_markup((line.count("[") + line.count("{") + line.count(",")) // 2)
        value = DECODER.decode(line)
        limits.check_depth(_depth(value) if isinstance(value, dict) else 0)
        return _record(f"line {number}", value)
    except InputError as error:
        return InputError(f"line {number} {error}")
    except RecursionError:
        return InputError(f"line {number} is nested too deeply to be read, whatever --max-depth allows")
    except ValueError as error:
        detail = str(error).replace("line 1 ", "").partition(" (char")[0]
        return InputError(f"line {number} is not valid JSON, or is cut off: {detail}")


def as_text(value: Any) -> str:
    """Any JSON value as the string that a row or a column can hold."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "; ".join(value)
    return json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, JSON_TYPES) else str(value)


def _record(place: str, value: Any) -> JsonRecord | InputError:
    return JsonRecord(place, value) if isinstance(value, dict) else InputError(f"{place} is not a JSON object")


def _depth(value: Any) -> int:
    depth, level = 0, [value]
    while level:
        children = (child for item in level for child in (item.values() if isinstance(item, dict) else item))
        depth, level = depth + 1, [child for child in children if isinstance(child, dict | list)]
    return depth
