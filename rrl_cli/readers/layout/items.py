"""Whether a number or a letter at the start of a line opens a paragraph, or was only wrapped onto it."""

from __future__ import annotations

import re
from dataclasses import dataclass

from rrl_cli.readers.layout.cues import awaits_number, closes, dangles

NUMBER = re.compile(r"(\d{1,3})[.)](?!\d)")
REMEMBERED = 4  # a list or a quotation may come between a paragraph and the next


@dataclass(slots=True)
class Items:
    """Follows the numbers that open paragraphs, to know which may come next."""

    expected: tuple[int, ...] = (1,)

    def saw(self, line: str) -> None:
        if number := NUMBER.match(line):
            others = [expected for expected in self.expected if expected != int(number[1])]
            self.expected = (*others, int(number[1]) + 1)[-REMEMBERED:]

    def opens(self, above: str, below: str, apart: bool) -> bool:
        """Whether the marker that starts `below` opens a paragraph.

        `apart` means that `above` is short or has space after.
        """
        if above.endswith((";", "; and", "; or")):
            return True
        if dangles(above):
            return False
        if apart or above.isupper():
            return True
        if number := NUMBER.match(below):
            return (closes(above) or int(number[1]) in self.expected) and not awaits_number(above)
        initial = below[0].isupper() and below[1:2] == "."
        return closes(above) and not initial and not awaits_number(above)
