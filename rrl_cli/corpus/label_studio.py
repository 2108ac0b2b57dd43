"""Label Studio tasks, in which each labelled region is a sentence.

Its editor counts code points, and CR and LF as one each, as Python does. In a region's own copy of its text it
writes a line end as a backslash and an n, so the offsets are the better source.
"""

from __future__ import annotations

from typing import Any

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Span
from rrl_cli.corpus.documents import Gold, LabelledDocument
from rrl_cli.corpus.values import gold
from rrl_cli.readers.json_records import JsonRecord, as_text


def is_task(values: dict[str, Any]) -> bool:
    """Whether a JSON object is a task, in Label Studio's full export or in its flat JSON-MIN one."""
    return isinstance(values.get("data"), dict) or "annotation_id" in values


def document(record: JsonRecord, default_id: str) -> LabelledDocument:
    task, place = record.values, record.place
    data = task.get("data", task)
    if not isinstance(data.get("text"), str):
        raise InputError(f"{place} is a Label Studio task with no `data.text`")
    try:
        regions, confirmed = _regions(task)
        found = _by_span(regions, data["text"], place)
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{place} has a region that lacks a whole `start`, `end` or `labels`") from error
    name = as_text(data.get("doc_id")) or as_text(task.get("id")) or default_id
    sentences, labels = [text for text, _ in found.values()], [label for _, label in found.values()]
    made = LabelledDocument(name, sentences, labels, [confirmed] * len(found))
    if all(_letters(data["text"][start:end]) == _letters(text) for (start, end), (text, _) in found.items()):
        made.text, made.spans = data["text"], list(found)
    return made


def _regions(task: dict[str, Any]) -> tuple[list[dict[str, Any]], bool]:
    """A task's regions, and whether a person made them. The first submitted annotation wins over any prediction."""
    if "data" not in task:
        return task.get("label") or [], True
    for name in ("annotations", "completions", "predictions"):
        for attempt in task.get(name) or []:
            if isinstance(attempt, dict) and attempt.get("result") and not attempt.get("was_cancelled"):
                values = [result.get("value", {}) for result in attempt["result"]]
                return [value for value in values if _is_region(value)], name != "predictions"
    return [], False


def _is_region(value: dict[str, Any]) -> bool:
    """Whether a result marks a span of text, unlike a relation, or a comment or choice from a custom config."""
    return "labels" in value or (bool(value) and value.keys() <= {"start", "end"})


def _by_span(regions: list[dict[str, Any]], text: str, place: str) -> dict[Span, tuple[str, Gold]]:
    """Each span's sentence and labels, in reading order. Several labels on one span mean that any is right."""
    found: dict[Span, tuple[str, Gold]] = {}
    for region in regions:
        span = (region["start"], region["end"])
        earlier = found[span][1] if span in found else ()
        found[span] = _sentence(region, text, place), gold([*earlier, *gold(region["labels"], place)], place)
    return {span: found[span] for span in sorted(found) if found[span][0]}


def _sentence(region: dict[str, Any], text: str, place: str) -> str:
    start, end, quoted = region["start"], region["end"], region.get("text")
    if 0 <= start <= end <= len(text) and (not quoted or _letters(quoted) == _letters(text[start:end])):
        return " ".join(text[start:end].split())
    if quoted and _letters(quoted) in _letters(text):  # early versions counted UTF-16 units
        return " ".join(quoted.replace("\\n", " ").split())
    raise InputError(f"{place} has a region, {start} to {end}, that does not fit the task's text")


def _letters(text: str) -> str:
    return "".join(text.replace("\\n", "").split())
