"""The nested records of OpenAlex and Crossref, and of CSL JSON, which is Crossref's shape, as flat fields."""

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
WRAPPERS = ("results", "message", "items")
# A page, unless a record's own text comes first.
FIRST_KEY = re.compile(r'"(?:(?P<page>(?:results|items)"\s*:\s*\[|message"\s*:\s*\{)|(?:text|abstract|sentences)"\s*:)')
FROM_AN_API = re.compile(r'"(?:abstract_inverted_index|DOI|message-type|db_response_time_ms)"\s*:|openalex\.org\\?/W')
PLACES = (
    ("journal", ("primarylocation", "source", "display_name")),
    ("journal", ("hostvenue", "display_name")),
    ("journal", ("containertitle", 0)),
    ("journal", ("journal", "name")),
    ("pmid", ("ids", "pmid")),
    ("pubmed", ("externalids", "PubMed")),
    ("itemdoi", ("externalids", "DOI")),
    *(("year", (date, "date-parts", 0, 0)) for date in ("publishedprint", "issued", "published", "publishedonline")),
    ("volume", ("biblio", "volume")),
    ("issue", ("biblio", "issue")),
)


def is_page(head: str) -> bool:
    first = FIRST_KEY.search(head)
    return bool(first and first["page"] and FROM_AN_API.search(head))


def flat_fields(values: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Yields a nested record's fields as (name, text). The names in `values` must be normalised with `key`."""
    for name, path in PLACES:
        if path[0] in values:
            yield name, as_text(_at(values, *path))
    if isinstance(values.get("title"), list):
        yield "title", ": ".join(filter(None, (as_text(_at(values, name, 0)) for name in ("title", "subtitle"))))
    people = values.get("authorships") or values.get("author") or values.get("authors")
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
    if group := person.get("literal") or ("sequence" in person and person.get("name")):
        return as_group(as_text(group))
    return as_text(_at(person, "author", "display_name") or person.get("raw_author_name") or person.get("name"))


def _at(value: Any, *path: str | int) -> Any:
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        else:
            value = value[step] if isinstance(value, list) and isinstance(step, int) and value else None
    return value
