"""The courts' words for a result, joined and compiled."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache

from rrl_cli.law.courts import styles

RESULTS = ("allowed", "dismissed", "mixed", "other")
MATTERS = ("appeal", "cross-appeal", "decision", "remand", "request", "leave", "question")
BORROWS = {"cross-appeal": "appeal", "leave": "request"}  # whose verbs a matter takes


@cache
def listed(key: str, table: str = "") -> tuple[str, ...]:
    """What all the courts give for `key`, at the top of their `[outcome]` or in one of its tables."""
    courts = styles("outcome").values()
    return tuple(cue for court in courts for cue in (court.get(table, {}) if table else court).get(key, ()))


def either(patterns: Iterable[str]) -> str:
    """A group that matches any of the patterns, and never if there is none."""
    return f"(?:{'|'.join(patterns) or '(?!)'})"


@cache
def words(key: str, table: str = "") -> re.Pattern[str]:
    """A pattern that matches any of the courts' cues under `key`, as whole words."""
    return re.compile(rf"\b{either(listed(key, table))}(?![a-z])")


@cache
def nouns() -> dict[str, str]:
    """Maps each noun to the matter that it names, such as "appeal" or "decision"."""
    return {noun: matter for matter in MATTERS for noun in listed("nouns", matter)}


@cache
def verbs() -> dict[str, dict[str, str]]:
    """For each verb, the result that it gives to each matter."""
    table: dict[str, dict[str, str]] = {}
    for matter in MATTERS:
        for result in RESULTS:
            for verb in listed(result, BORROWS.get(matter, matter)):
                table.setdefault(verb, {})[matter] = result
    return table
