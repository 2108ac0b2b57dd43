"""Wording of counts and lists in messages."""

from __future__ import annotations

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some_of(items: Sequence[object], named: int = 1) -> str:
    """The first few, and how many more there are."""
    more = f" and {len(items) - named:,} more" if len(items) > named else ""
    return ", ".join(map(str, items[:named])) + more
