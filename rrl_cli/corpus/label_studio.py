"""Label Studio tasks. Either each labelled region is a sentence, or each task is one, with its label as a choice.

Its editor counts code points, and CR and LF as one each, as Python does. In a region's own copy of its text it
writes a line end as a backslash and an n, so the offsets are the better source.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rrl_cli.core.errors import InputError
from rrl_cli.corpus import sentence_rows
from rrl_cli.corpus.documents import LabelledDocument
from rrl_cli.corpus.spans import Region, from_regions
from rrl_cli.readers.fields import key
from rrl_cli.readers.json_records import JsonRecord, as_text

CHOICE = (*sentence_rows.LABEL, "choice", "sentiment")  # the last two are the names in Label Studio's templates
Json = dict[str, Any]


def is_task(values: Json) -> bool:
    """Whether a JSON object is a task, in Label Studio's full export or in its flat JSON-MIN one."""
    return isinstance(values.get("data"), dict) or "annotation_id" in values


def documents(tasks: list[tuple[JsonRecord, str]], name: str) -> Iterator[LabelledDocument]:
    """Each task comes with the id that it gets if it has none. Choices count only in a file with no regions."""
    if not any(_regions(task) for task, _ in tasks) and any(_choice(task) for task, _ in tasks):
        ids = [task.values.get("id") for task, _ in tasks]
        if all(type(own) is int for own in ids):  # they are exported as the view is sorted, and numbered as imported
            tasks = sorted(tasks, key=lambda pair: pair[0].values["id"])
        return sentence_rows.documents((_row(task) for task, _ in tasks), name)
    return (_document(task, default_id) for task, default_id in tasks)


def _document(task: JsonRecord, default_id: str) -> LabelledDocument:
    data = task.values.get("data", task.values)
    if not isinstance(data.get("text"), str):
        raise InputError(f"{task.place} is a Label Studio task with no `data.text`")
    name = as_text(data.get("doc_id")) or as_text(task.values.get("id")) or default_id
    with _well_formed(task):
        return from_regions(name, data["text"], _regions(task), _results(task.values)[1], task.place)


def _row(task: JsonRecord) -> sentence_rows.SentenceRow:
    data = task.values.get("data") or {name: value for name, value in task.values.items() if name != "id"}
    own = {name: value for name, value in data.items() if key(name) not in (*CHOICE, "confirmed")}
    values = own | {"label": _choice(task), "confirmed": _results(task.values)[1]}
    return sentence_rows.sentence_row(JsonRecord(task.place, values), needs_document=False)


def _results(task: Json) -> tuple[list[Json], bool]:
    """A task's results, and whether a person made them. The first submitted annotation wins over any prediction."""
    if "data" not in task:
        return list(_flat_results(task)), True
    for name in ("annotations", "completions", "predictions"):
        for attempt in task.get(name) or []:
            if isinstance(attempt, dict) and attempt.get("result") and not attempt.get("was_cancelled"):
                return attempt["result"], name != "predictions"
    return [], False


def _flat_results(task: Json) -> Iterator[Json]:
    """The results of a JSON-MIN task, as the full export has them."""
    for name, given in task.items():
        for value in (given if isinstance(given, list) else [given]) if key(name) in CHOICE else ():
            yield {"from_name": name, "value": {"choices": [value]} if isinstance(value, str) else value or {}}


def _regions(task: JsonRecord) -> list[Region]:
    """The results that mark a span of text, unlike a relation, a comment or a choice."""
    with _well_formed(task):
        values = (result.get("value", {}) for result in _results(task.values)[0])
        spans = (value for value in values if "labels" in value or (value and value.keys() <= {"start", "end"}))
        return [Region(span["start"], span["end"], span["labels"], span.get("text")) for span in spans]


def _choice(task: JsonRecord) -> list[Any]:
    """What was chosen for the whole task. Of several questions, the one that is named as a label counts."""
    chosen: dict[str, list[Any]] = {}
    with _well_formed(task):
        for result in _results(task.values)[0]:
            if "choices" in (value := result.get("value", {})) and "start" not in value:
                chosen.setdefault(result.get("from_name", ""), []).extend(value["choices"])
    named = [name for name in chosen if key(name) in CHOICE] or list(chosen)
    if len(named) > 1:
        raise InputError(f"{task.place} has choices for {' and '.join(named)}; name only the role's `label`")
    return chosen[named[0]] if named else []


@contextmanager
def _well_formed(task: JsonRecord) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{task.place} has a region that lacks a whole `start`, `end` or `labels`") from error
