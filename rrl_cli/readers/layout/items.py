"""Whether a number or a letter at the start of a line opens a paragraph, or was only wrapped onto it."""

from __future__ import annotations

import re
from dataclasses import dataclass

from rrl_cli.readers.layout.cues import awaits_number, closes, dangles
from rrl_cli.readers.layout.lines import TextLine

NUMBER = re.compile(r"(?:[\[{]? ?¶ ?|\[ ?|(?=\d+[.)](?!\d)))(\d{1,3})")
BARE = re.compile(r"(\d{1,3})(?:$| (.*))")
SENTENCE = re.compile(r"[“\"]?[A-Z](?![A-Z.\d]*+ [§\d]).* [a-z]")
PINPOINT = re.compile(r"¶ ?\d+\.")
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
        if dangles(above) or (below[0] == "¶" and above.endswith(("Id.", "id.")) and PINPOINT.match(below)):
            return False
        if apart or above.isupper():
            return True
        if number := NUMBER.match(below):
            return (closes(above) or int(number[1]) in self.expected) and not awaits_number(above)
        initial = below[0].isupper() and below[1:2] == "."
        return closes(above) and not initial and not awaits_number(above)


def bare_numbers(lines: list[TextLine]) -> set[int]:
    """The lines that open a paragraph with a number that has no stop. Such numbers count up, from 1 or 2."""
    runs: dict[int, list[int]] = {}  # by their last number
    for index, line in enumerate(lines[:-1]):
        if line.text[0].isdigit() and (found := BARE.match(line.text)):
            above, words = lines[index - 1].text if index else ".", found[2] or lines[index + 1].text
            apart = closes(above) or (not dangles(above) and (not found[2] or len(above) < 0.6 * len(words)))
            if apart and SENTENCE.match(words):
                number = int(found[1])
                before = max(number - 1, number - 2, key=lambda last: len(runs.get(last, ())))
                if (before in runs or number <= 2) and len(runs.get(before, ())) >= len(runs.get(number, ())):
                    runs[number] = [*runs.pop(before, ()), index]
    return {index for run in runs.values() if len(run) > 2 for index in run}
