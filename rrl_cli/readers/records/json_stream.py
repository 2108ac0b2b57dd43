"""JSON arrays, and the pages that an API returns, an item at a time."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator
from typing import Any

from rrl_cli.core.errors import InputError
from rrl_cli.readers.source import Limits

DECODER = json.JSONDecoder(strict=False)  # a raw tab or line end in a string is harmless
SPACE = re.compile(r"[\s\ufeff]*")
LONGEST_TOKEN = 12  # such as -Infinity, or an escape, that the end of a piece may cut


class JsonStream:
    """Parses JSON an item at a time. In an object with a key from `wrappers`, the items are under that key."""

    def __init__(self, pieces: Iterator[str], limits: Limits, wrappers: Collection[str] = ()) -> None:
        self._pieces, self._limits, self._wrappers = pieces, limits, wrappers
        self._text, self._at = "", 0
        self._line, self._column = 1, 0  # where `_text` starts

    def __iter__(self) -> Iterator[Any]:
        """The items of an array, or values one after another, as in JSON Lines or as jq indents them."""
        while mark := self._next():
            for _ in self._within("]") if mark == "[" else [None]:
                yield from self._unwrapped()

    def _unwrapped(self) -> Iterator[Any]:
        if not self._wrappers or self._next() != "{":
            yield self._value()
            return
        members, is_wrapper = {}, False
        for _ in self._within("}"):
            name = self._value()
            self._expect(":")
            if name not in self._wrappers or self._next() not in ("[", "{"):
                members[name] = self._value()
                continue
            is_wrapper = True
            yield from self._unwrapped() if self._next() == "{" else (self._value() for _ in self._within("]"))
        if not is_wrapper:
            yield members

    def _within(self, closing: str) -> Iterator[None]:
        """Steps through the array or object that opens here, yielding before each item so the caller can read it."""
        self._at += 1
        if self._next() == closing:
            self._at += 1
            return
        yield
        while self._expect("," + closing) == ",":
            yield

    def _expect(self, marks: str) -> str:
        mark = self._next()
        if not mark or mark not in marks:
            raise self._invalid(json.JSONDecodeError(f"Expecting '{marks[0]}' delimiter", self._text, self._at))
        self._at += 1
        return mark

    def _next(self) -> str:
        """The next character that is not a space, which is left to be read, or "" at the end."""
        while True:
            self._at = SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def _value(self) -> Any:
        self._next()
        while True:
            try:
                value, end = DECODER.raw_decode(self._text, self._at)
            except (ValueError, RecursionError) as error:
                if self._is_cut(error) and self._read_more():
                    continue
                raise self._invalid(error) from error
            if end + LONGEST_TOKEN < len(self._text) or not self._read_more():  # "1." or "1e-" may go on
                self._at = end
                return value

    def _is_cut(self, error: Exception) -> bool:
        if not isinstance(error, json.JSONDecodeError):
            return False
        return error.msg.startswith("Unterminated") or error.pos + LONGEST_TOKEN > len(self._text)

    def _read_more(self) -> bool:
        """Reads more input, and returns whether there was any.

        It doubles the buffer, so a long value is retried seldom.
        """
        added, size = [], 0
        while size <= len(self._text) - self._at and (piece := next(self._pieces, None)):
            added.append(piece)
            size += len(piece)
        if added:
            self._line, self._column = self._place(self._at)
            self._text, self._at = "".join([self._text[self._at :], *added]), 0
            check_size(self._text, self._limits)
        return bool(added)

    def _place(self, position: int) -> tuple[int, int]:
        ends = self._text.count("\n", 0, position)
        return self._line + ends, position - self._text.rfind("\n", 0, position) - 1 + (0 if ends else self._column)

    def _invalid(self, error: Exception) -> InputError:
        line, column = self._place(getattr(error, "pos", self._at))
        return invalid(line, error, column + 1)


def check_size(text: str, limits: Limits) -> None:
    """Refuses JSON with too many values before it is parsed, since each takes far more memory than its text."""
    if len(text) > limits.characters // 10:
        limits.check_markup((text.count("[") + text.count("{") + text.count(",")) // 2)


def invalid(line: int, error: Exception, column: int = 0) -> InputError:
    if isinstance(error, RecursionError):
        return InputError(f"line {line} is nested too deeply to be read, whatever --max-depth allows")
    detail = str(error)
    if isinstance(error, json.JSONDecodeError):
        detail = f"{error.msg.removesuffix(' at')} at column {column or error.colno}"
    return InputError(f"line {line} is not valid JSON, or is cut off: {detail}")
