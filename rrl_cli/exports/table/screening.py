"""The table as a workbook: a sheet to screen records in, or a plain one of judgments."""

from __future__ import annotations

from collections.abc import Iterator
from typing import IO, Any
from urllib.parse import quote, unquote

from rrl_cli.core.reporting import Reporter
from rrl_cli.exports.table import prisma
from rrl_cli.exports.table.cells import JUDGMENT_COLUMNS, PLACE_COLUMNS, REVIEWERS_COLUMNS, Text
from rrl_cli.exports.table.decisions import IDENTIFYING
from rrl_cli.exports.table.entries import Entry
from rrl_cli.exports.table.identity import DOI
from rrl_cli.exports.table.marks import DECISIONS, EXCLUDE, INCLUDE, MAYBE
from rrl_cli.exports.table.register import CHECK
from rrl_cli.exports.table.sheet import Sheet
from rrl_cli.exports.table.workbook import Book, Column, Line, Tab, new_book

FIELDS = ("doi", "note", "duplicate_of", "authors", "year", "journal", *PLACE_COLUMNS, "pmid", "source", "doc_id")
FROZEN = 2  # the title and the decision, which is typed while the text on the right is read
WIDTHS = {"title": 36, "decision": 11, "reason": 17, "notes": 20, "abstract": 120, "doi": 30, "note": 30}
ROLE_LINES = 9  # a role's column is wide enough for its average text to take so many
NARROWEST_ROLE, WIDEST_ROLE = 28, 60
LOOKS: dict[str, dict[str, Any]] = {
    "title": {"bold": True},
    "copy": {"font_color": "#767676"},
    "check": {"bold": True, "bg_color": "#DDEBF7"},
    INCLUDE: {"bg_color": "#C6EFCE"},
    EXCLUDE: {"bg_color": "#FFC7CE"},
    MAYBE: {"bg_color": "#FFEB9C"},
}
KEY = (
    "Brown italics: the model doubts that sentence's role.\n"
    "Grey title: a copy of another row; leave it.\n"
    "Blue title: it may repeat another; see its note."
)


def write(sheet: Sheet, stream: IO[bytes], reporter: Reporter) -> None:
    with new_book(stream, reporter, LOOKS | prisma.LOOKS) as book:
        if sheet.is_search:
            _add_screening(book, sheet)
        else:
            names = sheet.columns()
            book.add_table("Documents", list(map(Column, names)), lambda: _lines(sheet, names))
        if unmatched := sheet.decisions.unmatched:
            names = ["title", *sheet.reviewers_columns(), *IDENTIFYING[1:]]
            lines = [Line([Text(cells.get(name, "")) for name in names], {}, {}) for cells in unmatched]
            book.add_table("Unmatched", [_column(name) for name in names], lines.__iter__, FROZEN)


def _add_screening(book: Book, sheet: Sheet) -> None:
    first, roles = ["title", *sheet.reviewers_columns()], sheet.role_columns()
    last = [*FIELDS, *sheet.optional_columns(), *(JUDGMENT_COLUMNS if sheet.has_judgments else ())]
    columns = [
        *(_column(name, wraps=True) for name in first),
        *(Column(name, _role_width(sheet.mean_length(code))) for name, code in roles.items()),
        *map(_column, ["abstract", *last]),
    ]
    names = [column.name for column in columns]
    tabs = book.add_table("Documents", columns, lambda: _lines(sheet, names), FROZEN)
    starts = {column.name: column.start for column in columns}
    reasons = prisma.add(book, sheet, tabs, starts)
    for tab in tabs:
        _offer_choices(book, tab, starts, reasons)


def _column(name: str, wraps: bool = False) -> Column:
    """The other fields do not wrap, or a long list of authors would set the height of its row."""
    return Column(name, WIDTHS.get(name, 0), wraps or name in ("title", "abstract", "note", *REVIEWERS_COLUMNS))


def _role_width(mean_length: float) -> int:
    """0 leaves a column with no text as wide as its name."""
    return min(WIDEST_ROLE, max(NARROWEST_ROLE, round(mean_length / ROLE_LINES))) if mean_length else 0


def _lines(sheet: Sheet, names: list[str]) -> Iterator[Line]:
    for entry, texts in sheet.lines(names):
        look = "copy" if entry.cells["duplicate_of"] else "check" if CHECK in entry.cells["note"] else "title"
        yield Line(texts, _link(entry), {"title": look})


def _link(entry: Entry) -> dict[str, str]:
    """The address is built from the id alone, so no record can link to another site."""
    if doi := DOI.search(unquote(entry.cells["doi"])):
        return {"doi": f"https://doi.org/{quote(doi[0], errors='replace')}"}
    pmid = entry.cells["pmid"]
    return {"pmid": f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/"} if pmid.isascii() and pmid.isdecimal() else {}


def _offer_choices(book: Book, tab: Tab, starts: dict[str, int], reasons: str) -> None:
    decisions, why = ((1, starts[name], tab.rows, starts[name]) for name in ("decision", "reason"))
    refusal = f"Choose {INCLUDE}, {EXCLUDE} or {MAYBE}, or leave it empty."
    tab.sheet.data_validation(*decisions, {"validate": "list", "source": list(DECISIONS), "error_message": refusal})
    tab.sheet.data_validation(*why, {"validate": "list", "source": reasons, "show_error": False})
    tab.sheet.data_validation(0, 0, 0, 0, {"validate": "any", "input_title": "Key", "input_message": KEY})
    for word in DECISIONS:
        rule = {"type": "cell", "criteria": "==", "value": f'"{word}"', "format": book.look(word)}
        tab.sheet.conditional_format(*decisions, rule)
