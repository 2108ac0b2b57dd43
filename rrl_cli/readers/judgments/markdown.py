"""Markdown. The text stays as it stands in the file, and its markup counts as furniture."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rrl_cli.core.records import Document, Span
from rrl_cli.readers.layout.lines import with_line_feeds
from rrl_cli.readers.layout.plain_text import Markup, lay_out
from rrl_cli.readers.layout.spans import collapsed
from rrl_cli.readers.source import Source

FRONT_MATTER = re.compile(r"--- *\n(?:[\w-]+:.*\n(?:(?:[ \t]|- ).+\n)*+){1,50}--- *\n")
HEADING = re.compile(r"^ {0,3}(#{1,6}[ \t]+)\S.*|(?:\A|(?<=\n\n)|(?<=\n \n))\w.*\n {0,3}(={3,}|-{3,}) *$", re.MULTILINE)
NOTE = re.compile(r"^\[\^([^\]\s]{1,30})\]:(.*(?:\n(?: *\n)?(?: {2,}|\t)\S.*)*)", re.MULTILINE)
# In each of these, the groups are markup and the rest is text.
MARKUP = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        r"^ {0,3}((?:> ?)+)",
        r"^ {0,3}((?:[-*_] ?){3,}+|```\w*|\|?(?: ?:?-{3,}:? ?\|)++[ :-]*+) *$",
        r"^ {0,3}(\[[^\]\n^]{1,80}\]: (?:https?:|/|#)\S+) *$",
        r"^#[^\n]{0,300}?( #+) *$",
        r"(\[\^[^\]\s]{1,30}\])",
        r"(!?\[)(?:[^\[\]]|\[[^\[\]]{0,30}\]){0,300}+"
        r"(\]\((?:[^()\s]|\([^()\s]{0,80}\)){0,500}+(?: \"[^\"\n]{0,200}\")?\))",
        r"(?<![*\\\w])(\*{2,3})(?=[^\s*])(?:[^*\n]|\*(?!\*)|\n(?! *\n)){1,500}+(?<!\s)(\*{2,3})",
        r"(?<![*\\\w])(\*)(?=[^\s*\d])(?:[^*\n]|\n(?! *\n)){1,500}+(?<!\s)(\*)(?![*\w])",
        r"(?<![\\\w])(_{1,2})(?=[^\s_])(?:[^_\n]|\n(?! *\n)){1,500}+(?<!\s)(_{1,2})(?!\w)",
        r"(\\)[\\*_.#\[\]()>-]",
        r"(<!--[^<>]{0,1000}-->|</?(?:i|b|u|em|strong|sub|sup)>)",
    )
]
BULLET = re.compile(r"^[ \t>]*+([-*+][ \t]+)(?![-* ]*$)", re.MULTILINE)


def read(source: Source) -> Iterator[Document]:
    text = source.text()
    source.options.limits.check_characters(len(text))
    view = with_line_feeds(text)
    headings, notes, bullets = (list(pattern.finditer(view)) for pattern in (HEADING, NOTE, BULLET))
    spans = [span for pattern in MARKUP for match in pattern.finditer(view) for span in _groups(match)]
    spans += [span for match in headings + bullets for span in _groups(match)]
    spans += [match.span() for match in (*notes, FRONT_MATTER.match(view)) if match]
    markup = Markup(spans, [heading.span() for heading in headings], [bullet.end() for bullet in bullets])
    document = lay_out(text, markup=markup)
    document.notes += [collapsed(f"{note[1]} {note[2]}") for note in notes]
    yield document


def _groups(match: re.Match[str]) -> list[Span]:
    return [match.span(group) for group, text in enumerate(match.groups(), 1) if text]
