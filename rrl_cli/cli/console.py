"""Messages and progress on stderr. Stdout holds data only."""

from __future__ import annotations

import re

from rich.console import Console

CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

stderr = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def plain(text: str) -> str:
    """`text` with whatever a terminal would obey spelt out instead."""
    return CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def say(message: str) -> None:
    stderr.print(plain(message))


def warn(message: str) -> None:
    stderr.print(plain(f"Warning: {message}"), style="yellow")


def complain(message: str) -> None:
    stderr.print(plain(f"Error: {message}"), style="red")
