"""Tags that were never closed. A parser nests each within the last, until the page seems hundreds of levels deep."""

from __future__ import annotations

import re
from collections import defaultdict

from rrl_cli.core.records import Span

FORMATTING = "a|b|i|u|s|em|strong|font|span|small|big|tt|nobr|strike|sup|sub|center|blockquote|dir"
TAG = re.compile(rf"<(/?)({FORMATTING})(?![\w:-])([^<>]*+)>", re.IGNORECASE)
PARTING = ("center", "blockquote", "dir")  # these start a paragraph, so a <p>, which closes itself, takes their place
FEW = 20


def without_unclosed(markup: str) -> str:
    """`markup` without the formatting tags that nothing closes, if there are more than a few of them."""
    opened: defaultdict[str, list[Span]] = defaultdict(list)
    for tag in TAG.finditer(markup):
        stack = opened[tag[2].lower()]
        if not tag[1] and not tag[3].endswith("/"):
            stack.append(tag.span())
        elif tag[1] and stack:
            stack.pop()
    if sum(map(len, opened.values())) <= FEW:
        return markup

    parts, position = [], 0
    for start, end, name in sorted((*span, name) for name, spans in opened.items() for span in spans):
        parts += [markup[position:start], "<p>" if name in PARTING else ""]
        position = end
    return "".join([*parts, markup[position:]])
