"""Opinions from CourtListener's API and bulk data: one, a list, a page of results, or JSON Lines."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Case, Document
from rrl_cli.readers.json_stream import json_items
from rrl_cli.readers.judgments import html
from rrl_cli.readers.layout.cues import words
from rrl_cli.readers.layout.judges import judges_at
from rrl_cli.readers.layout.plain_text import lay_out
from rrl_cli.readers.layout.spans import collapsed
from rrl_cli.readers.source import Limits, Source

# Best first. `html_with_citations` is made from one of the others, and alters the citations that it links.
FIELDS = (
    "xml_harvard",
    "xml_scan",
    "html_columbia",
    "html_lawbox",
    "html_anon_2020",
    "html",
    "plain_text",
    "html_with_citations",
)
# A word of each type, such as "020lead", or "lead-opinion" in search results. One "in part" also dissents in part.
TYPES = {"part": "dissent", "dissent": "dissent", "concur": "concurrence"}
TYPES |= dict.fromkeys(("lead", "plurality", "unamimous", "unanimous"), "majority")
CASE_FIELDS = words(
    """
    case_name caseName case_name_full court date_filed dateFiled date_filed_is_approximate citations citation
    docket_number docketNumber
    """
)
JsonObject = dict[str, Any]


def read(source: Source) -> Iterator[Document]:
    limits = source.options.limits
    found = False
    for record in _opinions(list(json_items(source.pieces(), limits)), {}, limits):
        if field := next((key for key in FIELDS if isinstance(record.get(key), str) and record[key].strip()), None):
            found = True
            yield _described(_document(field, record[field], limits), record)
    if not found:
        raise InputError(f"is a CourtListener record with no text in any of {', '.join(FIELDS)}")


def _opinions(value: Any, around: JsonObject, limits: Limits, depth: int = 0) -> Iterator[JsonObject]:
    """Each opinion, with the case's fields from the cluster and docket that it lies in or that lie in it."""
    limits.check_depth(depth)
    if isinstance(value, dict) and any(key in value for key in FIELDS):
        yield around | _case_fields(value) | {key: inner for key, inner in value.items() if key not in CASE_FIELDS}
    elif isinstance(value, dict | list):
        around = around | _case_fields(value) if isinstance(value, dict) else around
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _opinions(inner, around, limits, depth + 1)


def _case_fields(record: JsonObject) -> JsonObject:
    cluster = _inner(record, "cluster")
    docket = _inner(record, "docket") or _inner(cluster, "docket")
    return {key: level[key] for level in (docket, cluster, record) for key in CASE_FIELDS if level.get(key)}


def _inner(record: JsonObject, key: str) -> JsonObject:
    """The related record under `key`, or {} if there is only the link that the API gives by default."""
    return inner if isinstance(inner := record.get(key), dict) else {}


def _document(field: str, text: str, limits: Limits) -> Document:
    limits.check_characters(len(text))
    if field == "plain_text":
        return lay_out(text)
    root = html.parse(text, limits)
    if text.lstrip().startswith('<pre class="inline">'):  # plain text, cut at each citation
        return lay_out("".join(root.itertext()))
    return html.from_element(root)


def _described(document: Document, record: JsonObject) -> Document:
    kind = _text(record, "type").lower()
    opinion = next((opinion for word, opinion in TYPES.items() if word in kind), "")
    opinion = opinion or ("majority" if record.get("per_curiam") is True else "")
    author = _text(record, "author_str")
    author = "" if "curiam" in author.lower() else "; ".join(judges_at(author)[0]) or author
    document.blocks = [
        replace(block, opinion=block.opinion or opinion, author=block.author or author) for block in document.blocks
    ]
    document.record_id = str(record.get("id") or "")
    document.case = _case(record)
    document.title = document.case.case_name
    return document


def _case(record: JsonObject) -> Case:
    court = _text(_inner(record, "court"), "full_name") or _text(record, "court")
    date = "" if record.get("date_filed_is_approximate") else _text(record, "date_filed", "dateFiled")[:10]
    citations = record.get("citations") or record.get("citation")
    citation = citations[0] if isinstance(citations, list) else citations
    if isinstance(citation, dict):
        citation = " ".join(str(citation[key]) for key in ("volume", "reporter", "page") if citation.get(key))
    return Case(
        case_name=_text(record, "case_name", "caseName", "case_name_full"),
        court=court if " " in court else "",  # and not a link or a code
        date=date if re.fullmatch(r"\d{4}-\d\d-\d\d", date) else "",
        citation=citation if isinstance(citation, str) else "",
        docket=_text(record, "docket_number", "docketNumber"),
    )


def _text(record: JsonObject, *keys: str) -> str:
    return next((collapsed(value) for key in keys if isinstance(value := record.get(key), str)), "")
