"""A document per line, with parallel lists of sentences and labels. CSAbstruct is published in this form."""

from __future__ import annotations

from typing import Any

from rrl_cli.core.errors import InputError
from rrl_cli.corpus.documents import LabelledDocument
from rrl_cli.corpus.values import flag, gold
from rrl_cli.readers.json_records import JsonRecord, as_text

IDS = ("id", "doc_id", "abstract_id")
OWN = ("sentences", "labels", "confirmed", *IDS)


def document(record: JsonRecord, default_id: str) -> LabelledDocument:
    values, place = record.values, record.place
    sentences = values["sentences"]
    if not isinstance(sentences, list) or not all(isinstance(sentence, str) for sentence in sentences):
        raise InputError(f"{place} has `sentences` that are not a list of strings")
    count = len(sentences)
    confirmed = values.get("confirmed")
    if confirmed is None or isinstance(confirmed, bool):
        confirmed = [confirmed is not False] * count
    return LabelledDocument(
        next((as_text(values[name]) for name in IDS if values.get(name) is not None), default_id),
        sentences,
        [gold(label, place) for label in _one_each(values.get("labels"), "labels", count, place)],
        [flag(value, place) for value in _one_each(confirmed, "confirmed", count, place)],
        {
            name: [as_text(item) for item in column]
            for name, column in values.items()
            if name not in OWN and isinstance(column, list) and len(column) == count
        },
        text if isinstance(text := values.get("text"), str) else "",
    )


def _one_each(values: Any, name: str, count: int, place: str) -> list[Any]:
    if not isinstance(values, list):
        raise InputError(f"{place} has no list called `{name}`")
    if len(values) != count:
        raise InputError(f"{place} has {count} sentences but {len(values)} in `{name}`")
    return values
