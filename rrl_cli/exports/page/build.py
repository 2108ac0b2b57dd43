"""The page is a fixed shell, the documents as JSON, and scripts that draw one document at a time."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from importlib.resources import files
from string import Template
from typing import Any

from rrl_cli.core.escaping import to_json
from rrl_cli.exports.layout import Paragraph, paragraphs
from rrl_cli.exports.roles import Palette, labels_in, scheme
from rrl_cli.exports.rows import DocumentRows, Row
from rrl_cli.readers.layout.asides import footnotes

SCRIPTS = ("dom.js", "corrections.js", "reading.js", "legend.js", "contents.js", "inspector.js", "main.js")


def page(documents: Iterable[DocumentRows], offered: Sequence[str]) -> Iterator[str]:
    style, script = _asset("page.css"), '"use strict";\n' + "\n".join(map(_asset, SCRIPTS))
    head, tail = _asset("page.html").split("$data\n")
    yield Template(head).substitute(style=style, style_hash=_hash(style), script_hash=_hash(script))
    seen: dict[str, set[str]] = {}
    for document in documents:
        seen.setdefault(document.model, set()).update(labels_in(document.rows))
        yield _data("document", _document(document))
    yield _data("schemes", _schemes(seen, offered))
    yield Template(tail).substitute(script=script)


def _document(document: DocumentRows) -> dict[str, Any]:
    rows = document.in_order()
    return {
        "id": document.doc_id,
        "key": _hash(to_json([document.doc_id, *(row.text for row in rows)])),
        "title": document.title,
        "model": document.model,
        "notes": footnotes(document.notes),
        "paragraphs": [_paragraph(paragraph) for paragraph in paragraphs(rows)],
        "sentences": [_sentence(row) for row in rows],
    }


def _paragraph(paragraph: Paragraph) -> dict[str, Any]:
    return _without_blanks(
        size=len(paragraph.rows),
        skipped=paragraph.skipped,
        opinion=paragraph.opinion,
        heading=paragraph.heading,
        number=paragraph.number,
        page=paragraph.page,
        isHeading=paragraph.is_heading,
    )


def _sentence(row: Row) -> dict[str, Any]:
    optional = _without_blanks(runnerUp=row.runner_up, doubtful=row.review, number=row.paragraph_number, page=row.page)
    return {"text": row.text, "index": row.index, "predicted": row.label, "confidence": row.confidence, **optional}


def _schemes(seen: dict[str, set[str]], offered: Sequence[str]) -> list[object]:
    palette = Palette()
    return [[model, [asdict(palette.role(code)) for code in scheme(labels, offered)]] for model, labels in seen.items()]


def _without_blanks(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}


def _data(kind: str, value: object) -> str:
    """With no `<` in it, nothing in the JSON can end its element or open another."""
    text = to_json(value).replace("<", "\\u003c")
    return f'<script type="application/json" data-kind="{kind}">{text}</script>\n'


def _asset(name: str) -> str:
    return (files("rrl_cli.exports.page") / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
