"""One document as the page's scripts take it. A position counts the sentences on the page; an index counts all."""

from __future__ import annotations

import base64
import hashlib
from typing import Any

from rrl_cli.core.escaping import to_json
from rrl_cli.exports.appendices import Item, appendices
from rrl_cli.exports.brief.excerpts import Excerpt
from rrl_cli.exports.layout import ShownParagraph, paragraphs
from rrl_cli.exports.page.cited_by import cited_by
from rrl_cli.exports.page.footnotes import Footnote, placed_footnotes
from rrl_cli.exports.page.naming import naming
from rrl_cli.exports.page.opinions import Opinions
from rrl_cli.exports.rows import DocumentRows, StoredRow


def content(document: DocumentRows) -> dict[str, Any]:
    rows, whole = document.in_order(), document.whole()
    positions = {row.index: position for position, row in enumerate(rows)}
    opinions = Opinions(whole, document.is_judgment)
    counted = document.is_judgment and whole[0].paragraph != whole[-1].paragraph  # "1st paragraph" of one is no help
    appended = appendices(whole, document.outcome.sentences) if document.is_judgment else {}
    spoken = {None, *map(opinions.of, rows)}
    notes = [
        note
        for note in placed_footnotes(document, opinions)
        if (note.opinion in spoken if note.index is None else note.index in positions)
    ]
    return {
        "id": document.doc_id,
        "key": digest(to_json([document.doc_id, *(row.text for row in rows)])),
        "model": document.model,
        "total": whole[-1].index + 1,
        **_without_blanks(**naming(document)._asdict(), pdf=document.about.source.lower().endswith(".pdf")),
        **(_judgment(document, opinions) if document.is_judgment else {}),
        **_without_blanks(
            opinions=[opinion._asdict() for opinion in opinions.listed],
            notes=[_note(note, positions) for note in notes],
        ),
        "paragraphs": [_paragraph(paragraph) for paragraph in paragraphs(rows)],
        "texts": [row.text for row in rows],
        "labels": [row.label for row in rows],
        "doubts": [position for position, row in enumerate(rows) if row.review],
        "columns": _columns(rows, opinions, counted, appended),
    }


def digest(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _judgment(document: DocumentRows, opinions: Opinions) -> dict[str, Any]:
    """As in a brief, an outcome counts only if a sentence that is safely the court's says so."""
    result, saying = document.outcome
    sure = [row for row in opinions.heard.court if row.index in saying]
    outcome = {"result": "unknown"}
    if sure and result != "unknown":
        outcome = {"result": result, "text": " ".join(row.text for row in sure)}
    unmarked = opinions.heard.unmarked
    return {
        "outcome": outcome | {"indices": [row.index for row in sure if "text" in outcome]},
        "unmarkedDissent": unmarked.index if unmarked else None,
        "seriatim": opinions.heard.seriatim,
        **cited_by(document),
    }


def _note(note: Footnote, positions: dict[int, int]) -> dict[str, Any]:
    position = None if note.index is None else positions[note.index]
    return {"label": note.label, "text": note.text, "opinion": note.opinion, "position": position, "cut": note.cut}


def _paragraph(paragraph: ShownParagraph) -> dict[str, Any]:
    return _without_blanks(
        size=len(paragraph.rows), heading=paragraph.heading, number=paragraph.number, isHeading=paragraph.is_heading
    )


def _columns(rows: list[StoredRow], opinions: Opinions, counted: bool, appended: dict[int, Item]) -> dict[str, object]:
    """The rest of what is known of each sentence. Columns keep a page small, and one that says nothing is left out.

    `lead` is the length of the paragraph's own number, where the text opens with it.
    """
    items = [appended.get(row.index) or Item("", row.paragraph_number) for row in rows]
    columns: dict[str, list[Any]] = {
        "index": [row.index for row in rows] if rows[-1].index >= len(rows) else [],
        "percent": [round(100 * row.confidence) for row in rows],
        "runnerUp": [row.runner_up for row in rows],
        "number": [item.number for item in items],
        "lead": [len(row.text) - len(Excerpt.of(row).text) if row.paragraph_number else 0 for row in rows],
        "paragraph": [row.paragraph if counted else 0 for row in rows],
        "appendix": [item.appendix for item in items],
        "page": [row.page for row in rows],
        "voice": [opinions.voice(row) for row in rows],
    }
    telling: dict[str, object] = {name: column for name, column in columns.items() if any(column)}
    if opinions.listed:
        telling["opinion"] = [opinions.of(row) for row in rows]
    return telling


def _without_blanks(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}
