"""`--role` and `--min-confidence`."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rrl_cli.core.errors import UsageError
from rrl_cli.exports.roles import Palette, labels_in, scheme
from rrl_cli.exports.rows import DocumentRows, Row


class Selection:
    """Keeps the sentences that were asked for. Roles match whatever their case.

    Rows may carry any label scheme, so only after the last row is it known that a role was mistyped.
    """

    def __init__(self, roles: Sequence[str] = (), min_confidence: float = 0.0) -> None:
        self._roles = {role.casefold(): role for role in roles}
        self._min_confidence = min_confidence
        self._seen: set[str] = set()
        self._given: set[str] = set()
        self._kept = 0

    def apply(self, documents: Iterable[DocumentRows]) -> Iterator[DocumentRows]:
        for document in documents:
            self._seen |= labels_in(document.rows)
            self._given |= {row.label.casefold() for row in document.rows}
            if rows := [row for row in document.rows if self._wants(row)]:
                self._kept += len(rows)
                yield replace(document, rows=rows, dropped=[row for row in document.rows if not self._wants(row)])
        self._refuse_unknown_roles()

    def warnings(self) -> list[str]:
        absent = [f"No sentence has the role {role}." for key, role in self._roles.items() if key not in self._given]
        if absent or self._kept:
            return absent
        return [f"No sentence that was asked for has a confidence of {self._min_confidence:g} or more."]

    def _wants(self, row: Row) -> bool:
        return row.confidence >= self._min_confidence and (not self._roles or row.label.casefold() in self._roles)

    def _refuse_unknown_roles(self) -> None:
        codes = scheme(self._seen)
        known = {code.casefold() for code in codes}
        for key, role in self._roles.items():
            if codes and key not in known:
                raise UsageError(f"These rows have no role {role}.{_guess(key, codes)} Roles: {', '.join(codes)}.")


def _guess(typed: str, codes: list[str]) -> str:
    names = {name.casefold(): code for code in codes for name in (Palette().role(code).title, code)}
    close = difflib.get_close_matches(typed, names, n=1)
    return f" Did you mean {names[close[0]]}?" if close else ""
