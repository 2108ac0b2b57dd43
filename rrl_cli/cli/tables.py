"""Tables for stdout."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from rrl_cli.cli.console import plain

UNWRAPPED = 100_000


def table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]], words: int = 1) -> str:
    """Draws a table. The first `words` columns are aligned left, and the rest right. No cell is wrapped or cut."""
    drawn = Table(box=box.SIMPLE_HEAD, show_header=any(columns), show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    for index, column in enumerate(columns):
        drawn.add_column(Text(plain(column)), justify="left" if index < words else "right")
    for row in rows:
        drawn.add_row(*(Text(plain(cell)) for cell in row))
    console = Console(width=UNWRAPPED, force_terminal=sys.stdout.isatty())
    with console.capture() as capture:
        if title:
            console.print(Text(plain(title), "bold"))
        console.print(drawn)
    return "".join(line.rstrip() + "\n" for line in capture.get().splitlines())
