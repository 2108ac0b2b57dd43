"""The brief as Markdown. Its budget covers every word that `wc -w` would count."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from rrl_cli.core.markdown import escape
from rrl_cli.exports.brief.budget import fill
from rrl_cli.exports.brief.court import Voices, voices
from rrl_cli.exports.brief.outline import outline
from rrl_cli.exports.layout import Paragraph, paragraphs
from rrl_cli.exports.rows import DocumentRows, Row

MAX_WORDS = 500
MIN_WORDS = 30
TELLING_HEADING = 5  # words


def briefs(documents: Iterable[DocumentRows], max_words: int) -> Iterator[str]:
    for number, document in enumerate(documents):
        yield ("\n" if number else "") + brief(document, max_words)


def brief(document: DocumentRows, max_words: int) -> str:
    heard = voices(sorted(document.rows + document.dropped, key=lambda row: row.index))
    wanted = {
        row.index for paragraph in paragraphs(document.rows) if not _is_signpost(paragraph) for row in paragraph.rows
    }
    rows = [row for row in heard.court if row.index in wanted]
    title = "# " + escape(_shortened(document.title or document.doc_id, max_words // 5))
    notes = [f"*{note}*" for note in _notes(heard)]
    while _words(*notes) > max_words // 3:
        notes.pop()
    drafts = fill(rows, outline(rows), max_words - _words(title, *notes), lambda row: _words(_item(row)))
    sections = ["\n".join([f"## {escape(draft.section.heading)}\n", *map(_item, draft.rows())]) for draft in drafts]
    return "\n\n".join([title, *(sections or ["*No sentence fits a brief of this length.*"]), *notes]) + "\n"


def place(row: Row) -> str:
    """The court's own paragraph number where there is one, since that is what lawyers cite."""
    page = [f"p.{row.page}"] if row.page else []
    if row.paragraph_number:
        return ", ".join([f"¶{escape(row.paragraph_number)}", *page])
    return ", ".join([*page, f"sentence {row.index + 1}"])


def _is_signpost(paragraph: Paragraph) -> bool:
    """A heading such as "Analysis" says nothing, though a longer one may state an issue."""
    return paragraph.is_heading and _words(*(row.text for row in paragraph.rows)) < TELLING_HEADING


def _item(row: Row) -> str:
    """The place comes first, so that a sentence that opens with "1." or "#" is not at the start of a block."""
    return f"- ({place(row)}{', doubtful' if row.review else ''}) {escape(row.text)}"


def _notes(heard: Voices) -> list[str]:
    notes = [f"Left out: the {row.opinion} ({place(row)} onwards)." for row in heard.separate]
    if heard.unmarked:
        where = place(heard.unmarked)
        notes.insert(0, f"A dissent ({where}) has no heading. Whatever may belong to it is left out: check the ruling.")
    return notes


def _shortened(title: str, limit: int) -> str:
    words = title.split()
    return " ".join(words[:limit]) + ("…" if len(words) > limit else "")


def _words(*texts: str) -> int:
    return sum(len(text.split()) for text in texts)
