"""`--role`, `--part`, `--min-confidence`, `--opinion` and `--voice`."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rrl_cli.core.errors import UsageError
from rrl_cli.core.labels import parts_of
from rrl_cli.exports.roles import Palette, labels_in, scheme
from rrl_cli.exports.rows import DocumentRows, StoredRow
from rrl_cli.pipeline.wording import some_of

UNKNOWN = "unknown"  # how an empty opinion or voice is asked for
CHOICES = {
    "opinion": ("majority", "concurrence", "dissent", UNKNOWN),
    "voice": ("court", "quotation", "editorial", UNKNOWN),
}


class Selection:
    """Keeps the sentences that were asked for. Roles and parts match whatever their case.

    Rows may carry any label scheme, so only after the last row is it known that a role was mistyped.
    """

    def __init__(
        self,
        roles: Sequence[str] = (),
        min_confidence: float = 0.0,
        opinions: Sequence[str] = (),
        voices: Sequence[str] = (),
        parts: Sequence[str] = (),
    ) -> None:
        self._speakers = [_Speaker(key, typed) for key, typed in (("opinion", opinions), ("voice", voices)) if typed]
        self.roles, self._roles = roles, {role.casefold(): role for role in roles}
        self._parts, self._seen_parts = {part.casefold(): part for part in parts}, set[str]()
        self._min_confidence = min_confidence
        self._seen: set[str] = set()
        self._given: set[str] = set()
        self._kept = 0

    @property
    def keeps_all(self) -> bool:
        return not (self._roles or self._parts or self._speakers or self._min_confidence)

    def apply(self, documents: Iterable[DocumentRows], keep_empty: bool = False) -> Iterator[DocumentRows]:
        """A document that is left with no rows is passed over, unless `keep_empty` is set."""
        for document in documents:
            self._seen |= labels_in(document.rows)
            self._given.update(map(str.casefold, {row.label for row in document.rows}))
            self._seen_parts.update(row.part.casefold() for row in document.rows if self._parts)
            for speaker in self._speakers:
                speaker.note(document)
            rows, dropped = list[StoredRow](), list[StoredRow]()
            for row in document.rows:
                (rows if self._wants(row) else dropped).append(row)
            self._kept += len(rows)
            if rows or keep_empty:
                yield replace(document, rows=rows, dropped=dropped)
        self._refuse_unknown_roles()

    def warnings(self) -> list[str]:
        absent = [f"No sentence has the role {role}." for key, role in self._roles.items() if key not in self._given]
        absent += [
            f"No sentence is in the part {part}." for key, part in self._parts.items() if key not in self._seen_parts
        ]
        absent += [warning for speaker in self._speakers for warning in speaker.warnings()]
        if absent or self._kept:
            return absent
        if not self._seen:
            return ["No record has an abstract or text."]
        if not self._min_confidence:
            return ["No sentence has the role, the part, the opinion and the voice that were asked for together."]
        return [f"No sentence that was asked for has a confidence of {self._min_confidence:g} or more."]

    def _wants(self, row: StoredRow) -> bool:
        confidence = row.part_confidence if self._parts and not self._roles else row.confidence
        if confidence < self._min_confidence or (self._roles and row.label.casefold() not in self._roles):
            return False
        if self._parts and row.part.casefold() not in self._parts:
            return False
        return not self._speakers or all(getattr(row, speaker.key) in speaker.wanted for speaker in self._speakers)

    def _refuse_unknown_roles(self) -> None:
        codes = scheme(self._seen)
        known = {code.casefold() for code in codes}
        for key, role in self._roles.items():
            if codes and key not in known:
                raise UsageError(f"These rows have no role {role}.{_guess(key, codes)} Roles: {', '.join(codes)}.")
        parts = dict.fromkeys(parts_of(codes))
        for key, part in self._parts.items():
            if codes and key not in {*map(str.casefold, parts), *self._seen_parts}:
                raise UsageError(f"These rows have no part {part}. Parts: {', '.join(parts)}.")


class _Speaker:
    """The `--opinion` or `--voice` filter. It notes the documents that it drops because that key is always empty."""

    def __init__(self, key: str, typed: Sequence[str]) -> None:
        if wrong := [value for value in typed if value.casefold() not in CHOICES[key]]:
            raise UsageError(f"--{key} {wrong[0]} is none of: {', '.join(CHOICES[key])}.")
        self.key, self.wanted = key, {"" if value == UNKNOWN else value for value in map(str.casefold, typed)}
        self._seen: set[str] = set()
        self._silent: list[str] = []

    def note(self, document: DocumentRows) -> None:
        values = {getattr(row, self.key) for row in document.rows}
        self._seen |= values
        if values == {""} and "" not in self.wanted:
            self._silent.append(document.doc_id)

    def warnings(self) -> Iterator[str]:
        for value in sorted(self.wanted - self._seen):
            yield f"No sentence has the {self.key} {value or UNKNOWN}."
        if self._silent:
            why = " Abstracts have none." if self.key == "voice" else ""
            yield (
                f"The {self.key} is unknown throughout {some_of(self._silent)}, so no sentence there was kept.{why} "
                f"To keep such sentences, add --{self.key} {UNKNOWN}."
            )


def _guess(typed: str, codes: list[str]) -> str:
    names = {name.casefold(): code for code in codes for name in (Palette().role(code).title, code)}
    close = difflib.get_close_matches(typed, names, n=1)
    return f" Did you mean {names[close[0]]}?" if close else ""
