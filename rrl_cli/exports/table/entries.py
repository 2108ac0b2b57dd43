"""One document as the cells of one line."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rrl_cli.core.escaping import to_json
from rrl_cli.exports.rows import DocumentRows, StoredRow
from rrl_cli.exports.table.cells import Text
from rrl_cli.exports.table.marks import Marks

COURTS_OWN = ("", "court", "majority")


class Entry(NamedTuple):
    """`cells` has the document's fields, `roles` the text under each label, and `marks` what a reviewer wrote."""

    judgment: bool
    cells: dict[str, str]
    roles: dict[str, Text]
    marks: Marks


def entry_of(document: DocumentRows, with_abstract: bool) -> Entry:
    about, judgment = document.about, document.is_judgment
    title = document.title or str(about.meta.get("meta_title", ""))
    cells = {"doc_id": about.doc_id, "title": title, "source": about.source, "record_id": about.record_id}
    cells |= {name: value if isinstance(value, str) else to_json(value) for name, value in about.meta.items()}
    cells |= document.reference._asdict()
    if judgment:
        cells |= document.case._asdict() | {"outcome": document.outcome.outcome, "outcome_text": document.outcome_text}
        cells["winner"] = document.winner
    elif with_abstract:
        cells["abstract"] = document.text.strip() or " ".join(row.text for row in document.whole())
    return Entry(judgment, cells, _by_role(document.in_order()), {})


def _by_role(rows: Iterable[StoredRow]) -> dict[str, Text]:
    """The text of each role's cell.

    A new line starts after a gap and where the speaker changes, and it names any speaker other than the court.
    """
    pieces: defaultdict[str, list[tuple[str, bool]]] = defaultdict(list)
    last = None
    for row in rows:
        own = pieces[row.label]
        if last and row.follows(last) and (row.label, row.opinion, row.voice) == (last.label, last.opinion, last.voice):
            before = " "
        else:
            speaker = ", ".join(word for word in (row.opinion, row.voice) if word not in COURTS_OWN)
            before = ("\n" if own else "") + (f"[{speaker}] " if speaker else "")
        own += (before, False), (row.text, row.review)
        last = row
    return {label: Text.of(own) for label, own in pieces.items()}
