"""Where the text of an RTF file is gathered."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import groupby

from rrl_cli.readers.layout.marks import held
from rrl_cli.readers.scripts import lowered

LEVEL, RAISED, LOWERED = 0, 1, -1


@dataclass(slots=True)
class Story:
    """A flow of text: the paragraph in hand, a footnote, a running head, or a name in a table."""

    kind: str
    runs: list[tuple[int, str]] = field(default_factory=list)

    def take(self) -> str:
        """Its text so far, which it forgets. A character beyond the basic plane comes in two halves."""
        parts = []
        for script, runs in groupby(self.runs, lambda run: run[0]):
            text = "".join(run[1] for run in runs).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            parts.append(text if script == LEVEL else held(text) if script == RAISED else lowered(text))
        self.runs = []
        return "".join(parts)
