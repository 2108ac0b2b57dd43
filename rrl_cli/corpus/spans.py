"""A text whose labelled spans are its sentences, as doccano, Prodigy and Label Studio export it."""

from __future__ import annotations

from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Span
from rrl_cli.corpus.documents import Gold, LabelledDocument
from rrl_cli.corpus.values import gold, is_rejected
from rrl_cli.readers.json_records import JsonRecord, as_text
from rrl_cli.text.boundaries import sentence_spans

LISTS = ("label", "labels", "entities", "spans")
UNMARKED = 0.2  # of a text. Less is its headings and page numbers


class Region(NamedTuple):
    """A span and its label or labels. `quoted` is its own copy of the text, if it has one."""

    start: int
    end: int
    labels: Any
    quoted: str | None = None


def listed_in(values: dict[str, Any]) -> list[Any]:
    """The spans in a line of doccano's or Prodigy's export. It is empty for any other line."""
    lists = (values.get(name) for name in LISTS)
    return next((items for items in lists if isinstance(items, list) and items and type(items[0]) in (list, dict)), [])


def document(record: JsonRecord, default_id: str) -> LabelledDocument:
    values, place = record.values, record.place
    text = values.get("text", values.get("data"))
    if not isinstance(text, str):
        raise InputError(f"{place} has spans but no `text`")
    name = as_text(values.get("doc_id")) or as_text(values.get("id")) or default_id
    try:
        made = from_regions(name, text, [_region(item) for item in listed_in(values)], True, place)
    except (KeyError, TypeError) as error:
        raise InputError(f"{place} has a span that lacks a whole start, end or label") from error
    if is_rejected(values):
        made.labels = [()] * len(made.labels)
    return made


def _region(item: Any) -> Region:
    if not isinstance(item, dict):
        return Region(*item[:3])
    if "start_offset" in item:
        return Region(item["start_offset"], item["end_offset"], item["label"])
    return Region(item["start"], item["end"], None if is_rejected(item) else item["label"], item.get("text"))


def from_regions(name: str, text: str, regions: list[Region], confirmed: bool, place: str) -> LabelledDocument:
    """The regions in reading order. Several labels on one span mean that any is right."""
    found: dict[Span, tuple[str, Gold]] = {}
    for region in sorted(regions, key=lambda region: region[:2]):
        if sentence := _sentence(region, text, place):
            earlier = found[region[:2]][1] if region[:2] in found else ()
            found[region[:2]] = sentence, gold([*earlier, *gold(region.labels, place)], place)
    sentences, labels = [sentence for sentence, _ in found.values()], [label for _, label in found.values()]
    made = LabelledDocument(name, sentences, labels, [confirmed] * len(found))
    if all(_letters(text[start:end]) == _letters(own) for (start, end), (own, _) in found.items()):
        made.text, made.spans = text, list(found)
        return _in_sentences(made, confirmed)
    return made


def _in_sentences(made: LabelledDocument, confirmed: bool) -> LabelledDocument:
    """Splits the spans if each is a whole run of one label, and adds the text between them if there is much of it."""
    text, runs = made.text, len(made.spans) > 1 and all(one != other for one, other in pairwise(made.labels))
    items = [
        (piece, label)
        for span, label in zip(made.spans, made.labels, strict=True)
        for piece in (runs and _split(text, *span)) or [span]
    ]
    reached = accumulate((end for _, end in made.spans), max, initial=0)  # a span may lie within another
    gaps = list(zip(reached, [*(start for start, _ in made.spans), len(text)], strict=True))
    if made.spans and sum(len(text[start:end].strip()) for start, end in gaps) > UNMARKED * len(text):
        items += [(piece, ()) for gap in gaps for piece in _split(text, *gap)]
    if len(items) == len(made.spans):
        return made
    items.sort()
    spans, labels = [span for span, _ in items], [label for _, label in items]
    sentences = [" ".join(text[start:end].split()) for start, end in spans]
    return replace(made, sentences=sentences, labels=labels, confirmed=[confirmed] * len(items), spans=spans)


def _split(text: str, start: int, end: int) -> list[Span]:
    pieces = ((start + first, start + last) for first, last in sentence_spans(text[start:end]))
    return [(first, last) for first, last in pieces if any(map(str.isalnum, text[first:last]))]


def _sentence(region: Region, text: str, place: str) -> str:
    start, end, _, quoted = region
    if 0 <= start <= end <= len(text) and (not quoted or _letters(quoted) == _letters(text[start:end])):
        return " ".join(text[start:end].split())
    if quoted and _letters(quoted) in _letters(text):  # early versions of Label Studio counted UTF-16 units
        return " ".join(quoted.replace("\\n", " ").split())
    raise InputError(f"{place} has a region, {start} to {end}, that does not fit the task's text")


def _letters(text: str) -> str:
    return "".join(text.replace("\\n", "").split())
