"""Captions and headings in hard-wrapped text, where no blank line parts them from the sentences."""

from __future__ import annotations

import re

from rrl_cli.readers.layout.cues import DANGLING, VERSUS, closes, is_marker, starts_item
from rrl_cli.readers.layout.headings import SPACED_OUT, USUAL, is_prose, looks_like_heading
from rrl_cli.readers.layout.lines import TextLine

RULE = re.compile(r"(?:[Xx] ?)?[-_=*—–═─ ]{5,}[Xx]?")
PROSE_WORDS = re.compile(r" [a-z]+(?:[,;]? [a-z]|(?:.{1,60}? [a-z]{2}){2})")
SHORT = 0.8  # of a full line


def title_edges(lines: list[TextLine], width: int, even: bool) -> set[int]:
    """The indices of the lines above which a title starts or ends. `even` says that running text fills its lines."""
    edges: set[int] = set()
    first: int | None = 0  # of the lines since the last sentence, if they can be a title
    divisions = []
    for index, line in enumerate(lines[:-1]):
        text = line.text
        if len(text) < 7 and is_marker(text):
            first = None if text[0].isdigit() or text[0] in "[(" or text[0].islower() else index
            divisions.append(index)
        elif text[-1] in ".?!”" and not text.isupper():
            first = index + 1 if closes(text) else None
        elif len(text) >= SHORT * width and not text.isupper() and (first is None or PROSE_WORDS.search(text)):
            if first is not None and _heads_paragraph(lines, index):
                edges |= {first, index + 1}
            first = None
        elif _stands_clear(text, lines[index + 1].text, width) and _opens_prose(lines, index + 1, width):
            if first is None and (_is_name_of_section(text) or _heads_paragraph(lines, index)):
                first = index
            if first is not None:
                edges |= {first, index + 1}
            elif RULE.fullmatch(text) or (even and not text.rpartition(" ")[2].islower() and not closes(text)):
                edges.add(index + 1)
            first = index + 1
    if all(lines[index].text[0].isupper() for index in divisions):
        edges.update(
            at
            for index in divisions
            if _opens_prose(lines, index + 1, width) and closes(lines[index - 1].text)
            for at in (index, index + 1)
        )
    return edges


def _is_name_of_section(text: str) -> bool:
    return text.isupper() and bool(USUAL.fullmatch(text.rstrip(":")) or SPACED_OUT.fullmatch(text))


def _heads_paragraph(lines: list[TextLine], index: int) -> bool:
    """Whether the line reads as a heading, and stands between a stop and a numbered paragraph."""
    below = lines[index + 1].text
    numbered = below[0] in "[{¶0123456789" and starts_item(below) and not below.partition(" ")[2][:1].islower()
    text = lines[index].text
    return numbered and lines[index - 1].text[-1] in '.;:)]”"' and not is_prose(text) and looks_like_heading(text)


def _stands_clear(text: str, below: str, width: int) -> bool:
    """Whether a line stops where a title can, and where wrapping would have left room for more."""
    if RULE.fullmatch(text):
        return True
    last = text.rpartition(" ")[2]
    if (last.lower() in DANGLING and len(last) > 1) or text[-1] in ",;-–(“" or VERSUS.fullmatch(text):
        return False
    if (text[0].islower() and last == text) or (starts_item(text) and not looks_like_heading(text)):
        return False
    if text.endswith(":") and PROSE_WORDS.search(text):
        return False
    if text.isupper():
        return not below[:12].isupper() or len(text) < SHORT * width
    room = width if closes(below) or starts_item(below) or below.endswith(",") else min(width, len(below) / 0.9)
    return len(text) + len(below.partition(" ")[0]) < SHORT * room


def _opens_prose(lines: list[TextLine], index: int, width: int) -> bool:
    """Whether a sentence of running text starts on the line, perhaps after its number."""
    text = lines[index].text
    if starts_item(text):
        return text[0] in "[{¶" or (text[0].isdigit() and (" " not in text or is_prose(text)))
    if not (text[0].isupper() or text[0] in '“"'):
        return False
    if len(text) < SHORT * width:
        return is_prose(text) or (text.endswith(",") and PROSE_WORDS.search(text) is not None)
    return PROSE_WORDS.search(text) is not None or any(line.text[0].islower() for line in lines[index + 1 : index + 2])
