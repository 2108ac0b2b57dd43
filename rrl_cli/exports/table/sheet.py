"""All the documents of one export. Its columns and its duplicates are known only once the last has been read."""

from __future__ import annotations

import pickle
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO

from rrl_cli.core.errors import InputError
from rrl_cli.core.labels import ABSTRACT
from rrl_cli.core.records import Case, Reference
from rrl_cli.core.reporting import Reporter
from rrl_cli.exports.roles import labels_in, scheme
from rrl_cli.exports.rows import META, DocumentRows
from rrl_cli.exports.table.entries import Entry, entry_of
from rrl_cli.exports.table.register import RELABEL, Register
from rrl_cli.readers.source import MB

JUDGMENT_COLUMNS = (*Case._fields, "outcome", "outcome_text")
RECORD_COLUMNS = ("title", *Reference._fields, "source")
CLOSING_COLUMNS = ("note", "duplicate_of")
OWN_COLUMNS = {"doc_id", "record_id", *JUDGMENT_COLUMNS, *RECORD_COLUMNS, *CLOSING_COLUMNS}


class Sheet:
    """Collects a table's entries. They wait in the file `spool`; memory holds only what finds duplicates."""

    def __init__(self, spool: IO[bytes], roles: Sequence[str], unique: bool) -> None:
        self._spool, self._wanted = spool, {role.casefold() for role in roles}
        self.register = Register(unique)
        self._sizes: list[int] = []
        self._kinds = Counter[bool]()
        self._labels: set[str] = set()
        self._optional: dict[str, None] = {}

    def add(self, document: DocumentRows, entry: Entry) -> None:
        self._sizes.append(self._spool.write(pickle.dumps(tuple(entry))))
        self.register.add(document, entry)
        self._kinds[entry.judgment] += 1
        self._labels |= labels_in(document.rows + document.dropped)
        self._optional |= {
            name: None for name, cell in entry.cells.items() if name.startswith(META) or (name == "record_id" and cell)
        }

    def entries(self) -> Iterator[Entry]:
        """Reads the entries back in their original order. It can be called more than once."""
        self._spool.seek(0)
        for size, cells in zip(self._sizes, self.register.verdicts(), strict=True):
            entry = Entry(*pickle.loads(self._spool.read(size)))  # pickle.load would copy the whole buffer each time
            if cells is not None:
                entry.cells.update(cells)
                yield entry

    def roles(self) -> list[str]:
        codes = scheme(self._labels) or [label.code for label in ABSTRACT]
        return [code for code in codes if not self._wanted or code.casefold() in self._wanted]

    def lines(self) -> Iterator[list[str]]:
        """The header, and then each entry's cells."""
        judgments, records, roles = self._kinds[True], self._kinds[False], self.roles()
        before = ["doc_id", *(JUDGMENT_COLUMNS if judgments else ()), *(RECORD_COLUMNS if records else ())]
        after = [*(CLOSING_COLUMNS if records else ()), *sorted(self._optional, key=lambda name: name != "record_id")]
        taken = OWN_COLUMNS | self._optional.keys()
        yield [*before, *(f"{code} (role)" if code in taken else code for code in roles), *after]
        for _, cells, texts, _ in self.entries():
            parts = (cells, before), (texts, roles), (cells, after)
            yield [values.get(name, "") for values, names in parts for name in names]


@contextmanager
def gathered(
    documents: Iterable[DocumentRows], roles: Sequence[str], unique: bool, reporter: Reporter, for_ris: bool = False
) -> Iterator[Sheet]:
    """Yields a `Sheet` of all the documents, and reports its counts after the block. `for_ris` keeps abstracts."""
    needs_references = "--to ris" if for_ris else "--unique" if unique else ""
    with tempfile.TemporaryFile(buffering=MB) as spool:
        sheet = Sheet(spool, roles, unique)
        for document in documents:
            if needs_references and document.about.reference is None and not document.is_judgment:
                raise InputError(f"{needs_references} needs each record's reference, and {document.doc_id} {RELABEL}")
            sheet.add(document, entry_of(document, for_ris and not document.is_judgment))
        yield sheet
        sheet.register.report(reporter)
