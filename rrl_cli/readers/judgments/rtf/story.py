"""Where the text of an RTF file is gathered."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import groupby

from rrl_cli.readers.layout.marks import pending_superscript
from rrl_cli.readers.scripts import lowered

LEVEL, RAISED, LOWERED = 0, 1, -1


@dataclass(slots=True)
class Story:
    """A flow of text: the paragraph in hand, a footnote, a running head, or a name in a table."""

    kind: str
    runs: list[tuple[int, str]] = field(default_factory=list)

    def take(self) -> str:
        """Returns the text so far, and clears it. Surrogate pairs, which RTF writes as two characters, are joined."""
        parts = []
        for script, runs in groupby(self.runs, lambda run: run[0]):
            text = "".join(run[1] for run in runs).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            parts.append(text if script == LEVEL else pending_superscript(text) if script == RAISED else lowered(text))
        self.runs = []
        return "".join(parts)
