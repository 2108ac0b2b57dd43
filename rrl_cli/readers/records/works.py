"""The nested records of OpenAlex, Crossref (whose shape CSL JSON has), Europe PMC and Semantic Scholar, as fields."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from rrl_cli.core.errors import InputError
from rrl_cli.readers.json_records import as_text
from rrl_cli.readers.records.authors import FULL_NAMES, as_group
from rrl_cli.readers.source import Limits

INVERTED = "abstractinvertedindex"
# What tells each API's pages, and the members that hold their records.
WRAPPERS = (
    (re.compile(r'"hitCount"\s*:'), ("resultList", "result")),
    (re.compile(r'"paperId"\s*:'), ("data", "recommendedPapers")),
    (
        re.compile(r'"(?:abstract_inverted_index|DOI|message-type|db_response_time_ms)"\s*:|openalex\.org\\?/W'),
        ("results", "message", "items"),
    ),
)
FIRST_KEY = r'"(?:(?P<page>{})"\s*:\s*[\[{{]|(?:text|abstract|sentences)"\s*:)'
LINKED_PAPERS = ("citingPaper", "citedPaper")  # Semantic Scholar's pages of citations
PLACES = (
    ("journal", ("primarylocation", "source", "display_name")),
    ("journal", ("hostvenue", "display_name")),
    ("journal", ("containertitle", 0)),
    ("journal", ("journal", "name")),
    ("journal", ("journalinfo", "journal", "title")),
    ("pmid", ("ids", "pmid")),
    ("pubmed", ("externalids", "PubMed")),
    ("itemdoi", ("externalids", "DOI")),
    *(("year", (date, "date-parts", 0, 0)) for date in ("publishedprint", "issued", "published", "publishedonline")),
    ("volume", ("biblio", "volume")),
    ("issue", ("biblio", "issue")),
    ("firstpage", ("biblio", "first_page")),
    ("lastpage", ("biblio", "last_page")),
    *((name, (part, name)) for part in ("journalinfo", "journal") for name in ("volume", "issue")),
    ("pages", ("journal", "pages")),
    ("pages", ("pageinfo",)),
)


def wrappers_in(head: str) -> tuple[str, ...]:
    """The members that hold the records, if the file opens with an API's page and not with a record's own text."""
    for sign, wrappers in WRAPPERS:
        if sign.search(head) and (first := re.search(FIRST_KEY.format("|".join(wrappers)), head)) and first["page"]:
            return wrappers
    return ()


def paper_in(record: dict[str, Any]) -> dict[str, Any]:
    return next((paper for name in LINKED_PAPERS if isinstance(paper := record.get(name), dict)), record)


def is_work(values: dict[str, Any]) -> bool:
    """Whether a record is of a kind whose abstract has a known name, so that other prose, such as a note, is none."""
    is_crossref = "doi" in values and ("type" in values or isinstance(values.get("title"), list))
    return is_crossref or "paperid" in values or {"id", "source", "pubyear"} <= values.keys()


def flat_fields(values: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Yields a nested record's fields as (name, text). The names in `values` must be normalised with `key`."""
    for name, path in PLACES:
        if path[0] in values:
            yield name, as_text(_at(values, *path))
    if isinstance(values.get("title"), list):
        yield "title", ": ".join(filter(None, (as_text(_at(values, name, 0)) for name in ("title", "subtitle"))))
    people = (
        values.get("authorships")
        or values.get("author")
        or values.get("authors")
        or _at(values, "authorlist", "author")
    )
    if isinstance(people, list):
        yield FULL_NAMES, "\n".join(map(_name, people))


def uninverted(index: Any, limits: Limits) -> str:
    """Rebuilds an abstract from OpenAlex's index of words and positions: a dict, a JSON string or a list of pairs."""
    try:
        index = json.loads(index) if isinstance(index, str) and index else index or {}
        index = dict(index)
        index = index["InvertedIndex"] if index.keys() == {"IndexLength", "InvertedIndex"} else index
        limits.check_characters(sum(len(word) * len(places or ()) for word, places in index.items()))
        words = sorted((int(place), word) for word, places in index.items() for place in places or ())
    except (TypeError, ValueError, KeyError, AttributeError, OverflowError) as error:
        raise InputError("has an abstract_inverted_index that does not give each word a list of positions") from error
    return " ".join(word for _, word in words)


def _name(person: Any) -> str:
    if not isinstance(person, dict):
        return as_text(person)
    if family := person.get("family"):
        surname = " ".join(filter(None, map(as_text, (person.get("non-dropping-particle"), family))))
        return f"{surname}, {as_text(person.get('given'))}"
    if surname := as_text(person.get("lastName")):
        return f"{surname}, {as_text(person.get('firstName') or person.get('initials'))}"
    if group := person.get("literal") or person.get("collectiveName") or ("sequence" in person and person.get("name")):
        return as_group(as_text(group))
    return as_text(
        _at(person, "author", "display_name")
        or person.get("raw_author_name")
        or person.get("name")
        or person.get("fullName")
    )


def _at(value: Any, *path: str | int) -> Any:
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        else:
            value = value[step] if isinstance(value, list) and isinstance(step, int) and value else None
    return value
