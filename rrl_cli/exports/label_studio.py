"""Tasks with predictions for Label Studio, and the labelling config that they fit.

Its editor counts code points, and CR and LF as one each, as Python does. So offsets need no conversion.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rrl_cli.core.escaping import to_json, visible
from rrl_cli.core.records import Span
from rrl_cli.exports.roles import Palette, labels_in, scheme
from rrl_cli.exports.rows import DocumentRows, StoredRow

CONTROL, OBJECT = "label", "text"


def task_array(documents: Iterable[DocumentRows]) -> Iterator[str]:
    yield "["
    for number, document in enumerate(documents):
        yield (",\n" if number else "\n") + to_json(_task(document))
    yield "\n]\n"


def labelling_config(documents: Iterable[DocumentRows], offered: Sequence[str]) -> Iterator[str]:
    seen = {label for document in documents for label in labels_in(document.rows)}
    view = Element("View")
    bar = SubElement(view, "View", style="position: sticky; top: 0; z-index: 1; background: Canvas")
    labels = SubElement(bar, "Labels", name=CONTROL, toName=OBJECT)
    for role in map(Palette().role, scheme(seen, offered)):
        SubElement(labels, "Label", value=visible(role.code), background=role.colour, hint=role.description)
    SubElement(view, "Text", name=OBJECT, value="$text")
    indent(view)
    yield tostring(view, encoding="unicode") + "\n"


def _task(document: DocumentRows) -> dict[str, Any]:
    rows = document.in_order()
    text, spans = (
        (document.text, [(row.start, row.end) for row in rows]) if _is_all_sentences(document) else _rebuild(rows)
    )
    text = text.replace("\0", "\ufffd")  # a browser drops NUL, which would shift every later offset
    prediction = {
        "model_version": document.model,
        "score": round(fmean(row.confidence for row in rows), 4),
        "result": [_region(row, text, span) for row, span in zip(rows, spans, strict=True)],
    }
    data = {"text": text, "doc_id": document.doc_id, "title": document.title, **rows[0].meta}
    return {"data": data, "predictions": [prediction]}


def _is_all_sentences(document: DocumentRows) -> bool:
    """Whether the original text is there, and has nothing that was set aside, such as markup or a comment."""
    sentences = "".join(row.text for row in document.whole())
    return bool(document.text) and "".join(document.text.split()) == "".join(sentences.split())


def _rebuild(rows: list[StoredRow]) -> tuple[str, list[Span]]:
    """A text made of the sentences, in their paragraphs, and where each one is in it."""
    pieces, spans = [rows[0].text], [(0, len(rows[0].text))]
    for last, row in pairwise(rows):
        gap = " " if row.follows(last) and row.paragraph == last.paragraph else "\n\n"
        start = spans[-1][1] + len(gap)
        pieces += [gap, row.text]
        spans.append((start, start + len(row.text)))
    return "".join(pieces), spans


def _region(row: StoredRow, text: str, span: Span) -> dict[str, Any]:
    start, end = span
    region = {
        "id": f"s{row.index}",
        "from_name": CONTROL,
        "to_name": OBJECT,
        "type": "labels",
        "score": row.confidence,
        "value": {"start": start, "end": end, "text": text[start:end], "labels": [visible(row.label)]},
    }
    return region | {"meta": {"text": [f"Doubtful: or {row.runner_up}?"]}} if row.review else region
