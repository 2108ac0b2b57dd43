"""Markdown. The text stays as it stands in the file, and its markup counts as furniture."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rrl_cli.core.records import Document, Span
from rrl_cli.readers.layout.anchors import NOT_FOUND
from rrl_cli.readers.layout.asides import DELETED, Asides
from rrl_cli.readers.layout.lines import with_line_feeds
from rrl_cli.readers.layout.marks import REACH, labels_of, pending_superscript, settle, with_superscripts
from rrl_cli.readers.layout.outline import SourceParagraph
from rrl_cli.readers.layout.plain_text import Markup, lay_out
from rrl_cli.readers.layout.spans import collapsed, excerpt, merged
from rrl_cli.readers.scripts import lowered
from rrl_cli.readers.source import Source

FRONT_MATTER = re.compile(r"--- *\n(?:[\w-]+:.*\n(?>(?:(?:[ \t]|- ).+\n)*)){1,50}--- *\n")
HEADING = re.compile(r"^ {0,3}(#{1,6}[ \t]+)\S.*|(?:\A|(?<=\n\n)|(?<=\n \n))\w.*\n {0,3}(={3,}|-{3,}) *$", re.MULTILINE)
NOTE = re.compile(r"^\[\^([^\]\s]{1,30})\]:(.*(?:\n(?: *\n)?(?: {2,}|\t)\S.*)*)", re.MULTILINE)
# In each of these, the groups are markup and the rest is text.
MARKUP = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        r"^ {0,3}((?>(?:[-*_] ?){3,})|```\w*|\|?(?>(?: ?:?-{3,}:? ?\|)+)[ :-]*+) *$",
        r"^ {0,3}(\[[^\]\n^]{1,80}\]: (?:https?:|/|#)\S+) *$",
        r"^#[^\n]{0,300}?( #+) *$",
        r"(\[\^[^\]\s]{1,30}\])",
        r"(!?\[)(?>(?:[^\[\]]|\[[^\[\]]{0,30}\]){0,300})"
        r"(\]\((?>(?:[^()\s]|\([^()\s]{0,80}\)){0,500})(?: \"[^\"\n]{0,200}\")?\))",
        r"(?<![*\\\w])(\*{2,3})(?=[^\s*])(?>(?:[^*\n]|\*(?!\*)|\n(?! *\n)){1,500})(?<!\s)(\*{2,3})",
        r"(?<![*\\\w])(\*)(?=[^\s*\d])(?>(?:[^*\n]|\n(?! *\n)){1,500})(?<!\s)(\*)(?![*\w])",
        r"(?<![\\\w])(_{1,2})(?=[^\s_])(?>(?:[^_\n]|\n(?! *\n)){1,500})(?<!\s)(_{1,2})(?!\w)",
        r"(\\)[\\*_.#\[\]()>-]",
        r"(<!--[^<>]{0,1000}-->|</?(?:i|b|u|ins|em|strong|sub|sup)>)",
    )
]
QUOTED = re.compile(r"^ {0,3}((?:> ?)+)", re.MULTILINE)
SCRIPT = re.compile(r"<(su[bp])>([^<>\n]{1,40})</\1>", re.IGNORECASE)
STRUCK = re.compile(
    r"(?<![~\\])~~(?=[^\s~])(?P<tildes>(?>(?:[^~\n]++|~(?!~)|\n(?! *\n))+))~~(?!~)"
    r"|<(?P<tag>del|s|strike|span(?= [^<>]{0,200}line-through))(?: [^<>]{0,300})?>"
    r"(?P<tagged>(?>(?:[^<]++|<(?!/?(?P=tag)[ >]))*))</(?P=tag)>",
    re.IGNORECASE,
)
WORDED = re.compile(r"<!--|\]\(|\[[^^].*\]: |---.*:", re.DOTALL)  # the markup that has words of its own
MARK = re.compile(r"(?<=.)\[\^([^\]\s]{1,30})\]")
BULLET = re.compile(r"^[ \t>]*+([-*+][ \t]+)(?![-* ]*$)", re.MULTILINE)


def read(source: Source) -> Iterator[Document]:
    text = source.text()
    source.options.limits.check_characters(len(text))
    view = with_line_feeds(text)
    headings, notes, bullets, quoted = (list(pattern.finditer(view)) for pattern in (HEADING, NOTE, BULLET, QUOTED))
    spans = [span for pattern in MARKUP for match in pattern.finditer(view) for span in _groups(match)]
    spans += [span for match in headings + bullets + quoted for span in _groups(match)]
    spans += [match.span() for match in (*notes, FRONT_MATTER.match(view)) if match]
    asides = Asides()
    asides.add("markup", *(view[start:end] for start, end in sorted(spans) if WORDED.match(view, start, end)))
    struck = list(STRUCK.finditer(view))
    asides.add(DELETED, *(match["tildes"] or match["tagged"] for match in struck))
    spans += [_with_space(match) for match in struck]
    footnotes = list(map(_note, notes))
    if SCRIPT.search(text):
        text, spans = _with_scripts(text, spans, footnotes, asides)
    items, starts = [bullet.end() for bullet in bullets], [line.start() for line in quoted]
    marks = {mark[1]: mark.start() for mark in reversed(list(MARK.finditer(view)))}
    offsets, titles = [marks.get(note[1], NOT_FOUND) for note in notes], [heading.span() for heading in headings]
    yield lay_out(text, markup=Markup(spans, titles, items, starts, footnotes, asides, offsets))


def _groups(match: re.Match[str]) -> list[Span]:
    return [match.span(group) for group, text in enumerate(match.groups(), 1) if text]


def _with_space(struck: re.Match[str]) -> Span:
    """The span of struck-out words, with the space before them if a stop follows."""
    start, end = struck.span()
    return start - (struck.string[start - 1 : start] == " " and struck.string.startswith((".", ",", ";"), end)), end


def _script(tag: str, text: str) -> str:
    return pending_superscript(text) if tag.lower() == "sup" else lowered(text)


def _note(note: re.Match[str]) -> str:
    return collapsed(
        with_superscripts(
            SCRIPT.sub(lambda script: _script(script[1], script[2]), f"{note[1]} {STRUCK.sub('', note[2])}")
        )
    )


def _with_scripts(text: str, spans: list[Span], notes: list[str], asides: Asides) -> tuple[str, list[Span]]:
    """Writes each superscript and subscript over the end of its own tags, so that every offset holds."""
    signs = merged(spans)
    scripts = [script for script in SCRIPT.finditer(text) if excerpt(text, *script.span(2), signs)]
    contexts = [
        (
            excerpt(text, max(0, script.start() - REACH), script.start(), signs).rpartition("\n")[2],
            _script(script[1], excerpt(text, *script.span(2), signs)),
            text[script.end() : script.end() + 3],
        )
        for script in scripts
    ]
    settled = [SourceParagraph("".join(context)) for context in contexts]
    settle(settled, [], asides, labels_of(notes) - set(MARK.findall(text)))
    parts, position, edges = [], 0, merged(script.span() for script in scripts)
    signs = [span for span in spans if excerpt(text, *span, edges)]
    for script, (before, _, after), paragraph in zip(scripts, contexts, settled, strict=True):
        shown = paragraph.text[len(before) :].removesuffix(after)
        parts += [text[position : script.start()], shown.rjust(len(script[0])) if shown else script[0]]
        signs.append((script.start(), script.end() - len(shown)))
        position = script.end()
    return "".join([*parts, text[position:]]), signs
