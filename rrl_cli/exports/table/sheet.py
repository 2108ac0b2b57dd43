"""All the documents of one export. Its columns and its duplicates are known only once the last has been read."""

from __future__ import annotations

import pickle
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, NamedTuple

from rrl_cli.core.errors import InputError
from rrl_cli.core.labels import ABSTRACT
from rrl_cli.core.records import Reference
from rrl_cli.core.reporting import Reporter
from rrl_cli.exports.roles import labels_in, scheme
from rrl_cli.exports.rows import META, DocumentRows
from rrl_cli.exports.table.cells import (
    CLOSING_COLUMNS,
    JUDGMENT_COLUMNS,
    OWN_COLUMNS,
    PLACE_COLUMNS,
    RECORD_COLUMNS,
    REVIEWERS_COLUMNS,
    ROLE_SUFFIX,
    Text,
)
from rrl_cli.exports.table.decisions import Earlier, ScreeningDecisions, carried
from rrl_cli.exports.table.entries import Entry, entry_of
from rrl_cli.exports.table.register import RELABEL, Register

FROM_COPIES = ("title", *Reference._fields)


class TableRequest(NamedTuple):
    """What is asked of a table. `lacks` has the warnings that its rows are incomplete."""

    roles: Sequence[str]
    unique: bool
    earlier: Earlier
    lacks: Sequence[str]
    with_abstracts: bool


class Sheet:
    """Collects a table's entries. They wait in the file `spool`; memory holds only what finds duplicates."""

    def __init__(self, spool: IO[bytes], order: TableRequest) -> None:
        self._spool, self._order = spool, order
        self.register, self.decisions = Register(order.unique), ScreeningDecisions()
        self._offsets = [0]
        self._kinds = Counter[bool]()
        self._labels: set[str] = set()
        self._lengths, self._filled = Counter[str](), Counter[str]()
        self._optional: dict[str, None] = {}

    def add(self, document: DocumentRows) -> None:
        entry = entry_of(document, self._order.with_abstracts)
        self._offsets.append(self._offsets[-1] + self._spool.write(pickle.dumps(tuple(entry))))
        self.register.add(document)
        self._kinds[entry.judgment] += 1
        self._labels |= labels_in(document.rows + document.dropped)
        self._lengths.update({code: len(text.words) for code, text in entry.roles.items()})
        self._filled.update(entry.roles.keys())
        self._optional |= {
            name: None for name, cell in entry.cells.items() if name.startswith(META) or (name == "record_id" and cell)
        }

    def take_decisions(self) -> None:
        """Once the last document has been added."""
        self.decisions = carried(self._order.earlier, self.register, self._labels - set(REVIEWERS_COLUMNS))

    @property
    def has_judgments(self) -> bool:
        return self._kinds[True] > 0

    @property
    def is_search(self) -> bool:
        return self._kinds[False] > self._kinds[True]

    def gaps(self) -> list[str]:
        return [*self._order.lacks, *self.register.gaps()]

    def mean_length(self, code: str) -> float:
        return self._lengths[code] / (self._filled[code] or 1)

    def entries(self) -> Iterator[Entry]:
        """The entries in order, each with what it lacks from the copies left out. It can be called more than once."""
        for position, verdict in self.register.verdicts():
            entry = self._entry(position)
            for copy in map(self._entry, verdict.copies):
                lacking = (name for name in copy.cells if not entry.cells.get(name))
                entry.cells.update({n: copy.cells[n] for n in lacking if n in FROM_COPIES or n.startswith(META)})
            entry.cells.update(verdict.cells)
            entry.marks.update(self.decisions.marks.get(position, {}))
            yield entry

    def _entry(self, position: int) -> Entry:
        start, end = self._offsets[position : position + 2]
        self._spool.seek(start)
        return Entry(*pickle.loads(self._spool.read(end - start)))

    def roles(self) -> list[str]:
        codes = scheme(self._labels) or [label.code for label in ABSTRACT]
        wanted = {role.casefold() for role in self._order.roles}
        return [code for code in codes if not wanted or code.casefold() in wanted]

    def role_columns(self) -> dict[str, str]:
        """Each one's name, and its label."""
        taken = {*OWN_COLUMNS, *REVIEWERS_COLUMNS, *self._optional}
        return {code + ROLE_SUFFIX * (code in taken): code for code in self.roles()}

    def optional_columns(self) -> list[str]:
        return sorted(self._optional, key=lambda name: name != "record_id")

    def reviewers_columns(self) -> list[str]:
        return list(dict.fromkeys([*REVIEWERS_COLUMNS, *self.decisions.columns]))

    def columns(self) -> list[str]:
        """In the order that programs rely on. A reviewer's come last, and only if some row has anything in them."""
        records = self._kinds[False] > 0
        before = ["doc_id", *JUDGMENT_COLUMNS * self.has_judgments, *RECORD_COLUMNS * records]
        after = [*CLOSING_COLUMNS * records, *self.optional_columns(), *PLACE_COLUMNS * records]
        return [*before, *self.role_columns(), *after, *(self.reviewers_columns() if self.decisions.columns else ())]

    def lines(self, columns: Sequence[str]) -> Iterator[tuple[Entry, list[Text]]]:
        roles, empty = self.role_columns(), Text()
        for entry in self.entries():
            cells = entry.cells | entry.marks
            yield entry, [entry.roles.get(roles[n], empty) if n in roles else Text(cells.get(n, "")) for n in columns]


@contextmanager
def gathered(
    documents: Iterable[DocumentRows], order: TableRequest, reporter: Reporter, for_ris: bool = False
) -> Iterator[Sheet]:
    """Yields a `Sheet` of all the documents, and reports its counts after the block."""
    needs_references = "--to ris" if for_ris else "--unique" if order.unique else ""
    with tempfile.TemporaryFile() as spool:
        sheet = Sheet(spool, order)
        for document in documents:
            if needs_references and document.about.reference is None and not document.is_judgment:
                raise InputError(f"{needs_references} needs each record's reference, and {document.doc_id} {RELABEL}")
            sheet.add(document)
        sheet.take_decisions()
        yield sheet
        sheet.register.report(reporter)
        sheet.decisions.report(reporter)
