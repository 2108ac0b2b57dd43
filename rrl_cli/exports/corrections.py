"""A person's corrections of a judgment's case, outcome and winner, read back from the table that they were made in."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import Path

import orjson

from rrl_cli.core.errors import InputError, reason
from rrl_cli.core.escaping import visible
from rrl_cli.core.records import Case
from rrl_cli.core.reporting import Reporter
from rrl_cli.exports.days import day_meant, orders_in
from rrl_cli.exports.rows import DocumentRows
from rrl_cli.exports.spreadsheet import FORMULA
from rrl_cli.exports.table.cells import JUDGMENT_COLUMNS
from rrl_cli.law.outcome import CaseOutcome
from rrl_cli.law.outcome.cues import RESULTS
from rrl_cli.readers import delimited
from rrl_cli.readers.source import NO_LIMITS, ReadOptions, Source

OUTCOMES = (*RESULTS, "unknown")

Cells = dict[str, str]


def corrected(documents: Iterable[DocumentRows], table: Path | None, reporter: Reporter) -> Iterator[DocumentRows]:
    """The documents, each with the values that its row of the table has. The table is read before the first."""
    rows = _by_document(table) if table else {}
    unused, orders = dict.fromkeys(rows), orders_in(cells.get("date", "") for cells in rows.values())
    for document in documents:
        if (cells := rows.get(_plain(document.doc_id))) is not None:
            unused.pop(_plain(document.doc_id), None)
            if document.is_judgment:
                _correct(document, cells, orders, f"{table}, in the row of {document.doc_id},")
        yield document
    if unused:
        reporter.warn(
            f"No document has the doc_id of {len(unused)} of the rows of {table}, such as {next(iter(unused))}."
        )


def _correct(document: DocumentRows, cells: Cells, orders: Sequence[str], where: str) -> None:
    about = document.about
    found = document.case._asdict() | {"outcome": document.outcome.outcome, "outcome_text": document.outcome_text}
    found["winner"] = document.winner
    changed = {name: cell for name, cell in cells.items() if name in found and not _same(cell, _plain(found[name]))}
    if cell := changed.get("date"):
        changed["date"] = day_meant(cell, found["date"], orders)
        if not changed["date"]:
            advice = "Write it as 2024-05-31, in a cell that is formatted as text."
            raise InputError(f"{where} has the date {cell!r:.40}. {advice}")
    about.case = document.case._replace(**{name: changed[name] for name in Case._fields if name in changed})
    outcome = changed.get("outcome", found["outcome"]).lower() or "unknown"
    if outcome not in OUTCOMES:
        raise InputError(f"{where} has the outcome {outcome!r:.40}. Write one of: {', '.join(OUTCOMES)}.")
    if outcome != found["outcome"] or "outcome_text" in changed:
        text = about.outcome_text = changed.get("outcome_text", "")
        saying = (row.index for row in document.whole() if len(row.text) > 8 and _plain(row.text) in text)
        about.outcome, about.corrected = CaseOutcome(outcome, tuple(saying)), True
    if "winner" in changed:
        about.winner = changed["winner"]
    elif about.corrected or "case_name" in changed:
        about.winner = None


def _same(cell: str, found: str) -> bool:
    """Excel saves a plain CSV with a question mark for each character that its encoding lacks."""
    pairs = zip(cell, found, strict=False)
    return len(cell) == len(found) and all(own == other or (own == "?" and not other.isascii()) for own, other in pairs)


def _plain(text: str) -> str:
    """Text as it comes back from any form of the table."""
    return visible(" ".join(text.split()))


def _by_document(table: Path) -> dict[str, Cells]:
    rows: dict[str, Cells] = {}
    for row in _rows(table):
        cells = {name: _plain(row[name]) for name in JUDGMENT_COLUMNS if name in row}
        if cells and (doc_id := _plain(row.get("doc_id", ""))) and rows.setdefault(doc_id, cells) != cells:
            raise InputError(f"{table} has two rows for {doc_id} that differ. Delete one.")
    if not rows:
        raise InputError(f"{table} has no row with a doc_id and a judgment's columns. Make it with --to table.")
    return rows


def _rows(table: Path) -> list[Cells]:
    read = {".csv": _csv_rows, ".xlsx": _workbook_rows, ".jsonl": _json_rows}.get(table.suffix.lower())
    if not read:
        raise InputError(f"The corrections in {table} cannot be read. Save the table as .xlsx, .csv or .jsonl.")
    try:
        with table.open("rb") as stream:
            return list(read(Source(stream, table.name, ReadOptions(limits=NO_LIMITS))))
    except delimited.NoColumn:
        return []
    except InputError as error:
        raise InputError(f"The corrections in {table} cannot be read: it {error}.") from error
    except OSError as error:
        raise InputError(f"{table} cannot be read: {reason(error)}.") from error


def _csv_rows(source: Source) -> Iterator[Cells]:
    for row in delimited.rows(source, {"docid"}, ""):
        yield {name.strip(): text.removeprefix("'") if FORMULA.match(text) else text for name, text in row.pairs()}


def _workbook_rows(source: Source) -> Iterator[Cells]:
    from rrl_cli.readers.records.sheets import sheets_of
    from rrl_cli.readers.records.workbook import DAMAGE

    try:
        for sheet in sheets_of(source):
            rows = (row.cells for row in sheet.rows() if row.cells)
            if header := next((cells for cells in islice(rows, delimited.HEADER_WITHIN) if "doc_id" in cells), None):
                yield from (dict(zip_longest(header, cells, fillvalue="")) for cells in rows)
    except DAMAGE as error:
        raise InputError(f"is a damaged Excel workbook: {error}") from error


def _json_rows(source: Source) -> Iterator[Cells]:
    for number, line in enumerate(source.lines(), 1):
        try:
            row = orjson.loads(line) if line.strip() else {}
        except orjson.JSONDecodeError:
            row = None
        if not isinstance(row, dict):
            raise InputError(f"has no JSON object on line {number}")
        yield {name: "" if value is None else str(value) for name, value in row.items()}
