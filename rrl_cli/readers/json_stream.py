"""JSON arrays, and the pages that an API returns, an item at a time."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from decimal import Decimal
from itertools import chain, islice
from typing import Any

import ijson

from rrl_cli.core.errors import InputError
from rrl_cli.readers.limits import Limits

Event = tuple[str, Any]
NAN = re.compile(r'"(?<=[^\\]"): ?(?:NaN|-?Infinity)(?=[\s,}])')  # no JSON, but how Python saves a table's gaps
HELD_BACK = 16  # characters, in case a batch ends within that
MOST_PIECES = 64


def json_items(pieces: Iterator[str], limits: Limits, wrappers: Collection[str] = ()) -> Iterator[Any]:
    """The items of arrays, or values one after another. In an object with a key from `wrappers`, they are under it."""
    events, count = chain.from_iterable(_events(pieces)), 0
    try:
        for event in events:
            for item in _items(event, events, limits, wrappers):
                count += 1
                yield item
    except (ijson.JSONError, UnicodeError) as error:
        detail = " ".join(str(error).partition("(right here)")[0].split())
        raise InputError(f"is not valid JSON, or is cut off, in record {count + 1}: {detail}") from error


def _events(pieces: Iterator[str]) -> Iterator[list[Event]]:
    """ijson's events, in batches. It starts an unfinished string afresh with each, so they grow while none ends."""
    found, size, rest = ijson.sendable_list(), 1, ""
    parser = ijson.basic_parse_coro(found, multiple_values=True)
    while True:
        batch = "".join(islice(pieces, size))
        text = NAN.sub('":null', rest + batch).replace("\ufeff", " ")
        text, rest = (text[:-HELD_BACK], text[-HELD_BACK:]) if batch else (text, "")
        try:
            if text:
                parser.send(text.encode())
            if not batch:
                parser.close()
        except (ijson.JSONError, UnicodeError):
            yield found  # what came before the damage
            raise
        yield found
        if not batch:
            return
        size = 1 if found else min(2 * size, MOST_PIECES)
        found.clear()


def _items(
    first: Event, events: Iterator[Event], limits: Limits, wrappers: Collection[str], depth: int = 1
) -> Iterator[Any]:
    limits.check_depth(depth)
    if first[0] == "start_array":
        while (event := next(events))[0] != "end_array":
            is_object = event[0] == "start_map"
            yield from (
                _items(event, events, limits, wrappers, depth + 1) if is_object else [_value(event, events, limits)]
            )
    elif first[0] == "start_map" and wrappers:
        members, is_wrapper = {}, False
        while (name := next(events)[1]) is not None:
            if (event := next(events))[0].startswith("start") and name in wrappers:
                is_wrapper = True
                yield from _items(event, events, limits, wrappers if event[0] == "start_map" else (), depth + 1)
            else:
                members[name] = _value(event, events, limits)
        if not is_wrapper:
            yield members
    else:
        yield _value(first, events, limits)


def _value(first: Event, events: Iterator[Event], limits: Limits) -> Any:
    """The value that `first` opens. `ijson.ObjectBuilder` is several times slower, and knows no limits."""
    if not first[0].startswith("start"):
        return float(first[1]) if type(first[1]) is Decimal else first[1]
    name, outer = None, list[Any]()  # `name` is None in an array
    inner: Any = []
    for kind, value in islice(chain([first], events), 4 * limits.most_markup):
        if value is None and kind != "null":
            if kind == "end_map" or kind == "end_array":
                inner = outer.pop()
                if not outer:
                    return inner[0]
                continue
            value = {} if kind == "start_map" else []
            outer.append(inner)
            if len(outer) > limits.depth:
                limits.check_depth(len(outer))
            parent, inner = inner, value
        elif kind == "map_key":
            name = value
            continue
        else:  # ijson's own floats come with a limit on whole numbers
            parent, value = inner, float(value) if type(value) is Decimal else value
        if name is None:
            parent.append(value)
        else:
            parent[name], name = value, None
    raise limits.too_much_markup()
