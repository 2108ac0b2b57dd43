"""The brief as Markdown."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from rrl_cli.core.markdown import escape
from rrl_cli.exports.brief.compose import compose
from rrl_cli.exports.brief.parts import BriefSection
from rrl_cli.exports.rows import DocumentRows


def briefs(documents: Iterable[DocumentRows], max_words: int) -> Iterator[str]:
    for number, document in enumerate(documents):
        yield ("\n" if number else "") + brief(document, max_words)


def brief(document: DocumentRows, max_words: int) -> str:
    title, opening, parts, notes = compose(document, max_words)
    blocks = [
        f"# {escape(title)}",
        *(f"**{name}:** {escape(value)}" for name, value in opening),
        *map(_part, parts),
        *(f"*{escape(note)}*" for note in notes),
    ]
    return "\n\n".join(blocks) + "\n"


def _part(part: BriefSection) -> str:
    """A section as Markdown. Each line opens with its place, so a leading "1." or "#" is not read as markup."""
    items = [f"- ({escape(line.place)}) {escape(line.text)}" for line in part.lines]
    return "\n".join([f"## {escape(part.heading)}\n", *items])
