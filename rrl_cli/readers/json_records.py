"""The objects in JSON Lines, in a JSON array, or alone in a file."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rrl_cli.core.errors import InputError
from rrl_cli.readers.source import Limits, Source

# An array, or an object whose first line stops where no line of JSON Lines can.
SPREAD_OVER_LINES = re.compile(r'\s*(?:\[|\{[ \t]*[\r\n]|\{[^\r\n]*[,\[{][ \t]*[\r\n]\s*["\[{](?<!\n\{))')

_decoder = json.JSONDecoder(strict=False)  # a raw tab or line end in a string is harmless
_space = re.compile(r"\s*")


@dataclass(frozen=True, slots=True)
class JsonRecord:
    place: str
    values: dict[str, Any]


def json_records(source: Source) -> Iterator[JsonRecord | InputError]:
    """A broken line comes out as an error, so that the caller can go on to the next."""
    limits = source.options.limits
    if SPREAD_OVER_LINES.match(source.head()):
        for number, value in enumerate(json_values("".join(source.lines())), 1):
            yield _record(f"record {number}", value, limits)
        return
    for number, line in enumerate(source.lines(), 1):
        if line.strip():
            try:
                yield _record(f"line {number}", _decoder.decode(line), limits)
            except (ValueError, RecursionError) as error:
                yield _invalid(number, error)


def as_text(value: Any) -> str:
    """Any JSON value as the string that a row or a column can hold."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "; ".join(value)
    return json.dumps(value, ensure_ascii=False)


def json_values(text: str) -> Iterator[Any]:
    """The items of an array, or values one after another, as in JSON Lines or as jq indents them."""
    position = 0
    while (position := _space.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, position = _decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            raise _invalid(getattr(error, "lineno", 1), error) from error
        yield from value if isinstance(value, list) else [value]


def _invalid(line: int, error: Exception) -> InputError:
    if isinstance(error, RecursionError):
        return InputError(f"line {line} is nested too deeply to be read, whatever --max-depth allows")
    detail = (
        f"{error.msg.removesuffix(' at')} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
    )
    return InputError(f"line {line} is not valid JSON, or is cut off: {detail}")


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
