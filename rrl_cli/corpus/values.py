"""Parsing of a corpus's labels and of its `confirmed` values."""

from __future__ import annotations

from typing import Any

from rrl_cli.core.errors import InputError
from rrl_cli.corpus.documents import Gold
from rrl_cli.readers.json_records import as_text

# Excel saves TRUE and FALSE in its own language.
YES = {"true", "t", "yes", "y", "x", "1", "ok", "✓", "✔", "wahr", "vrai", "verdadero", "vero", "waar"}
NO = {"", "false", "f", "no", "n", "0", "falsch", "faux", "falso", "onwaar"}
LONGEST_LABEL = 80


def gold(value: Any, place: str) -> Gold:
    """Parses a sentence's label: one label, a list of which any is right, or nothing if it is only context."""
    labels = [] if value is None else value if isinstance(value, list) else [value]
    for label in labels:
        if type(label) not in (str, int) or len(str(label).strip()) > LONGEST_LABEL:
            raise InputError(f"{place} has {as_text(label)[:LONGEST_LABEL] or 'null'} where a label should be")
    return tuple(dict.fromkeys(filter(None, (str(label).strip() for label in labels))))


def is_rejected(values: dict[str, Any]) -> bool:
    """Whether Prodigy's annotator turned the label down or skipped it."""
    return values.get("answer") in ("reject", "ignore")


def flag(value: Any, place: str) -> bool:
    word = as_text(value).strip().casefold()
    if word not in YES and word not in NO:
        raise InputError(f"{place} has {word!r} for `confirmed`; write true or false, or leave it empty")
    return word in YES
