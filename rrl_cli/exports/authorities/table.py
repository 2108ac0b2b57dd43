"""`--to authorities`: a row for each judgment and each authority that it cites."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import IO, NamedTuple

from rrl_cli.core.escaping import to_json
from rrl_cli.core.reporting import Reporter
from rrl_cli.exports.authorities.citing import Cite
from rrl_cli.exports.authorities.folder import CitedJudgment, Folder, Judgment
from rrl_cli.exports.rows import DocumentRows
from rrl_cli.exports.spreadsheet import BOM, csv_line
from rrl_cli.exports.table.cells import Text
from rrl_cli.exports.table.workbook import Column, Line, new_book


class AuthorityRow(NamedTuple):
    doc_id: str
    case_name: str
    authority: str
    citation: str
    parallel_citations: str
    kind: str
    times_cited: int
    places: str
    whose_words: str
    treatment: str
    sentence: str
    sentence_place: str
    cited_doc_id: str
    matched_by: str


def write(documents: Iterable[DocumentRows], name: str, stream: IO[bytes], reporter: Reporter) -> None:
    """Writes XLSX, JSONL or CSV, as `name` says. That is the file's name in lower case, or empty for stdout."""
    with tempfile.TemporaryFile() as spool:
        folder, selected = Folder(spool), dict[int, set[int]]()
        for position, document in enumerate(documents):
            if document.is_judgment:
                folder.add(position, document)
                if document.dropped:
                    selected[position] = {row.index for row in document.rows}
        if not folder.judgments:
            reporter.warn("The rows hold no judgment, and only judgments have authorities.")
        rows = partial(_rows, folder, selected)
        if name.endswith(".xlsx"):
            _write_workbook(rows, stream, reporter)
        elif name.endswith((".jsonl", ".jsonl.gz")):
            stream.writelines(f"{to_json(row._asdict())}\n".encode() for row in rows())
        else:
            stream.write((BOM + csv_line(AuthorityRow._fields)).encode())
            stream.writelines(csv_line(row).encode() for row in rows())


def _write_workbook(rows: Callable[[], Iterator[AuthorityRow]], stream: IO[bytes], reporter: Reporter) -> None:
    columns = [Column(name, counts=name == "times_cited") for name in AuthorityRow._fields]
    with new_book(stream, reporter, {}) as book:
        book.add_table(
            "Authorities", columns, lambda: (Line([Text(str(cell)) for cell in row], {}, {}) for row in rows())
        )


def _rows(folder: Folder, selected: dict[int, set[int]]) -> Iterator[AuthorityRow]:
    """`selected` has the sentences that the filters keep, for each judgment of which they drop any."""
    for judgment, cite, match in folder.matched():
        if kept := _among(cite, selected[judgment.position]) if judgment.position in selected else cite:
            yield _row(judgment, kept, match)


def _among(cite: Cite, indices: set[int]) -> Cite | None:
    return cite.within(lambda source: source.index in indices)


def _row(judgment: Judgment, cite: Cite, match: CitedJudgment | None) -> AuthorityRow:
    return AuthorityRow(
        judgment.doc_id,
        judgment.case.case_name,
        cite.name,
        "".join(cite.citations[:1]),
        _listed(cite.citations[1:]),
        cite.kind,
        cite.times,
        _listed(source.place for source in cite.sources),
        _listed(source.whose for source in cite.sources),
        cite.treatment,
        cite.best.text,
        cite.best.place,
        match.judgment.doc_id if match else "",
        match.by if match else "",
    )


def _listed(values: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(values))
