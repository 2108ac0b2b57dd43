"""A sentence per row: a table, or rrl's own rows after a person corrected them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from rrl_cli.core.errors import InputError, warn
from rrl_cli.corpus.documents import Gold, LabelledDocument
from rrl_cli.corpus.values import flag, gold, is_rejected
from rrl_cli.readers.fields import key
from rrl_cli.readers.json_records import JsonRecord, as_text
from rrl_cli.readers.records import table
from rrl_cli.readers.source import Source

TEXT = ("text", "sentence", "sentencetext")
LABEL = ("label", "labels", "role", "rhetoricalrole", "accept")  # the last holds Prodigy's choices
DOCUMENT = (
    *("docid", "document", "documentid", "doc", "abstractid", "caseid", "case", "judgment", "file", "pmid"),
    *("paperid", "articleid", "judgmentid", "filename", "doi", "id"),
)
MANY = 10  # documents
GUARD = re.compile(r"\A'(?='*[=+\-@\t\r])")  # what `rrl export --to csv` puts before a cell that Excel would run
ANY_OF = "|"


@dataclass(frozen=True, slots=True)
class SentenceRow:
    place: str
    document: str
    text: str
    label: Gold
    confirmed: bool
    columns: dict[str, str]


def table_rows(source: Source) -> Iterator[SentenceRow]:
    document = ""
    for row in table.rows(source, TEXT, "has no column called text or sentence"):
        if row.warning:
            warn(f"{source.name}: {row.place} {row.warning}.")
        cells = {name: " ".join(GUARD.sub("", cell).split()) for name, cell in row.pairs() if name}
        between = "#" if "Comments" in cells and "id" in cells else ANY_OF  # as doccano writes several labels
        values = {
            name: cell.replace(between, ANY_OF).split(ANY_OF) if key(name) in LABEL else cell
            for name, cell in cells.items()
        }
        found = sentence_row(JsonRecord(row.place, values), document)
        document = found.document  # a spreadsheet often names a document on its first row only
        if found.text:
            yield found


def sentence_row(record: JsonRecord, default_document: str = "", needs_document: bool = True) -> SentenceRow:
    values, place = dict(record.values), record.place
    if "answer" in values:
        values = _from_prodigy(values)
    names = {key(name): name for name in reversed(values)}
    text, label, document = (next((names[n] for n in group if n in names), "") for group in (TEXT, LABEL, DOCUMENT))
    if not (text and label) or not (document or not needs_document or len(names.keys() - {"confirmed"}) == 2):
        missing = "text" if not text else "label" if not label else "document"
        raise InputError(f"{place} has no field or column called {missing}; it has: {', '.join(values)}")
    sentence, labels = values.pop(text), gold(values.pop(label), place)
    if not isinstance(sentence, str) or (labels and not sentence.strip()):
        raise InputError(f"{place} has a label but no text")
    labels = () if is_rejected(values) else labels
    confirmed = _confirmed({key(name): value for name, value in values.items()}, labels, place)
    owner = as_text(values.pop(document, "")) or default_document
    columns = {name: as_text(value) for name, value in values.items() if key(name) != "confirmed"}
    return SentenceRow(place, owner, sentence, labels, confirmed, columns)


def documents(rows: Iterable[SentenceRow], default_id: str) -> Iterator[LabelledDocument]:
    """Groups rows into documents. Rows may have been sorted, so an `index` column restores their order."""
    groups: dict[str, list[SentenceRow]] = {}
    for row in rows:
        groups.setdefault(row.document or default_id, []).append(row)
    if len(groups) >= MANY and all(len(group) == 1 for group in groups.values()):
        warn(
            f"Each sentence of {default_id} is a document of its own, so none has any context and scores will be low. "
            "Name each one's document in a column called doc_id."
        )
    for name, group in groups.items():
        group = _in_order(_without_repeats(group))
        columns = dict.fromkeys(column for row in group for column in row.columns)
        yield LabelledDocument(
            name,
            [row.text for row in group],
            [row.label for row in group],
            [row.confirmed for row in group],
            {column: [row.columns.get(column, "") for row in group] for column in columns},
        )


def _from_prodigy(values: dict[str, Any]) -> dict[str, Any]:
    """A choice replaces the `label` that the task came with. A row that was skipped may have neither."""
    meta = values.get("meta")
    named = {name: value for name, value in meta.items() if key(name) in DOCUMENT} if isinstance(meta, dict) else {}
    chose = "accept" in values and ("options" in values or "label" not in values)
    if chose or is_rejected(values):
        values = values | {"label": values["accept"] if chose else values.get("label")}
    return named | values


def _without_repeats(rows: list[SentenceRow]) -> list[SentenceRow]:
    """Prodigy asks about a sentence once for each label. A rejected row stays, as context, only if no other has it."""
    seen = {row.text for row in rows if not is_rejected(row.columns)}
    kept = []
    for row in rows:
        if not (is_rejected(row.columns) and row.text in seen):
            kept.append(row)
        seen.add(row.text)
    return kept


def _confirmed(values: dict[str, Any], labels: Gold, place: str) -> bool:
    """Whether a person gave or checked the row's label. That is assumed unless the row shows a model's output."""
    said = flag(values.get("confirmed"), place)
    if "predicted" in values:
        return said or (bool(labels) and labels != gold(values["predicted"], place))
    return said or not ("confirmed" in values or "runnerup" in values or {"model", "confidence"} <= values.keys())


def _in_order(rows: list[SentenceRow]) -> list[SentenceRow]:
    by_index: dict[int, SentenceRow] = {}
    for row in rows:
        index = next((value for name, value in row.columns.items() if name.lower() == "index"), "")
        if not index.isdecimal():
            return rows
        if (first := by_index.setdefault(int(index), row)) is not row:
            raise InputError(f"{row.place} repeats sentence {index} of {row.document}, which {first.place} has")
    return [by_index[index] for index in sorted(by_index)]
