"""Europe PMC's pages of results in XML, which is its API's default. Each result is read as its JSON is."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers.json_records import JsonRecord
from rrl_cli.readers.records.jsonl import from_records
from rrl_cli.readers.records.markup import streamed
from rrl_cli.readers.source import Source
from rrl_cli.readers.xml import Element, name


def read(source: Source) -> Iterator[Document | InputError]:
    results = enumerate(streamed(source.stream, source.options.limits, ("result",)), 1)
    return from_records(
        (JsonRecord(f"record {number}", _members(result)) for number, result in results), source.options
    )


def _members(element: Element) -> dict[str, Any]:
    if name(element).endswith("List") and len(element):
        return {name(element[0]): list(map(_value, element))}
    return {name(child): _value(child) for child in element}


def _value(element: Element) -> Any:
    return _members(element) if len(element) else (element.text or "").strip()
