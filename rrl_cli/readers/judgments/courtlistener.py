"""Opinions from CourtListener's API and bulk data: one, a list, a page of results, or JSON Lines."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers.json_records import json_values
from rrl_cli.readers.judgments import html
from rrl_cli.readers.layout.plain_text import lay_out
from rrl_cli.readers.source import Limits, Source

# Best first. `html_with_citations` is made from one of the others, and alters the citations that it links.
FIELDS = ("xml_harvard", "html_columbia", "html_lawbox", "html_anon_2020", "html", "plain_text", "html_with_citations")
TYPES = {"015": "majority", "020": "majority", "030": "concurrence", "035": "concurrence", "040": "dissent"}


def read(source: Source) -> Iterator[Document]:
    limits = source.options.limits
    found = False
    for record in _opinions(list(json_values(source.text())), limits):
        if field := next((key for key in FIELDS if isinstance(record.get(key), str) and record[key].strip()), None):
            found = True
            yield _described(_document(field, record[field], limits), record)
    if not found:
        raise InputError(f"is a CourtListener record with no text in any of {', '.join(FIELDS)}")


def _opinions(value: Any, limits: Limits, depth: int = 0) -> Iterator[dict[str, Any]]:
    limits.check_depth(depth)
    if isinstance(value, dict) and any(key in value for key in FIELDS):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _opinions(inner, limits, depth + 1)


def _document(field: str, text: str, limits: Limits) -> Document:
    limits.check_characters(len(text))
    if field == "plain_text":
        return lay_out(text)
    root = html.parse(text, limits)
    if text.lstrip().startswith('<pre class="inline">'):  # plain text, cut at each citation
        return lay_out("".join(root.itertext()))
    return html.from_element(root)


def _described(document: Document, record: dict[str, Any]) -> Document:
    opinion = TYPES.get(str(record.get("type"))[:3], "")
    document.blocks = [replace(block, opinion=block.opinion or opinion) for block in document.blocks]
    document.record_id = str(record.get("id") or "")
    document.title = str(record.get("case_name") or "")
    return document
