"""Markup that a browser shows as it was meant, and that libxml2 does not."""

from __future__ import annotations

import re
from collections import Counter, defaultdict

from rrl_cli.readers.judgments.html.markup import BLOCKS
from rrl_cli.readers.judgments.html.styles import STRIKING

NEED_NO_END = "p|li|t[dhr]|option|br|hr|img|input|meta|link|html|head|body|script|style"
NAME = re.compile(rf"<(?!/?(?:{NEED_NO_END})[\s/>])(/?[a-z][\w:-]*+)", re.IGNORECASE)
TAG = re.compile(r"<(/?)([a-z][\w:-]*+)([^<>]*+)>", re.IGNORECASE)
PARTING = BLOCKS | {"dir"}  # these start a paragraph, so a <p>, which closes itself, takes their place
FEW = 10
PAGE_END = re.compile(r"</(?:html|body)\s*>", re.IGNORECASE)  # a site's banner can be a whole page, before the text
PARAGRAPH = re.compile(r"</?(?:p|li|div)(?:\s[^<>]*+)?>", re.IGNORECASE)
STRUCK = re.compile(  # one that opens with a tag may hold whole paragraphs, which is well formed
    rf"<({'|'.join(sorted(STRIKING))})(?:\s[^<>]*+)?>(?=\s*+[^<])(?>(?:[^<]++|<(?!/?\1[\s>]))*)</\1>", re.IGNORECASE
)


def repaired(markup: str) -> str:
    return STRUCK.sub(_in_each_paragraph, _without_unclosed(PAGE_END.sub("", markup)))


def _in_each_paragraph(struck: re.Match[str]) -> str:
    return PARAGRAPH.sub(rf"</{struck[1]}>\g<0><{struck[1]}>", struck[0])


def _without_unclosed(markup: str) -> str:
    """`markup` without the tags that nothing closes, of each name that has more than a few such.

    A parser nests each within the last, until the page seems hundreds of levels deep.
    Even one that strikes out text is too many, since it would take the rest of the page with it.
    """
    counts = Counter(map(str.lower, NAME.findall(markup)))
    names = {
        name
        for name, count in counts.items()
        if name[0] != "/" and count - counts[f"/{name}"] > FEW * (name not in STRIKING)
    }
    opened: defaultdict[str, list[re.Match[str]]] = defaultdict(list)
    for tag in TAG.finditer(markup) if names else ():
        if (name := tag[2].lower()) in names:
            if not tag[1] and not tag[3].endswith("/"):
                opened[name].append(tag)
            elif tag[1] and opened[name]:
                opened[name].pop()

    parts, position = [], 0
    for tag in sorted((tag for tags in opened.values() for tag in tags), key=re.Match.start):
        parts += [markup[position : tag.start()], f"<p{tag[3]}>" if tag[2].lower() in PARTING else ""]
        position = tag.end()
    return "".join([*parts, markup[position:]])
