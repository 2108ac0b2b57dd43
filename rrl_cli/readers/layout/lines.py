"""The lines of a plain text."""

from __future__ import annotations

import re
from dataclasses import dataclass

from rrl_cli.readers.layout.spans import collapsed

LINE = re.compile(r"\S[^\n\f]*")


@dataclass(slots=True)
class TextLine:
    """A line that is not blank. `text` has its whitespace collapsed, and the flags tell what lies before it."""

    start: int
    end: int
    text: str
    indent: int
    after_blank: bool
    after_form_feed: bool
    after_furniture: bool = False
    opens_paragraph: bool = False
    heading: bool = False
    quoted: bool = False


def with_line_feeds(text: str) -> str:
    """`text` with each line end as a line feed, at the same offsets."""
    return text.replace("\r\n", " \n").replace("\r", "\n").replace("\u2028", "\n").replace("\u2029", "\n")


def read_lines(view: str, text: str) -> list[TextLine]:
    """The lines of `view`, which is `text` with some furniture blanked."""
    lines, position = [], 0
    for match in LINE.finditer(view):
        start, gap = match.start(), view[position : match.start()]
        end = start + len(match[0].rstrip())
        indent = len(gap) - 1 - max(gap.rfind("\n"), gap.rfind("\f"))
        words = collapsed(match[0])
        lines.append(TextLine(start, end, words, indent, gap.count("\n") > 1, "\f" in gap, gap != text[position:start]))
        position = end
    return lines


def is_dense(lines: list[TextLine]) -> bool:
    """Whether blank lines are so few that they part pages, and not paragraphs."""
    return 10 * sum(line.after_blank for line in lines) <= len(lines)
