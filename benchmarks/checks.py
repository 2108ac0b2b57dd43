"""Reads the files that a checks.jsonl lists, and says which lines do not hold. No model is needed.

    python benchmarks/checks.py CHECKS [CHECKS ...]

`file` is a path from the folder of CHECKS, or from `files/` within it. `kind` and `from` describe it. Any key that is
not named here is an error. These are about `rrl split FILE --per document`:

    documents               there are this many (1 if not given)
    whole, any, absent      each string, one string of each list, or no string, stands unbroken in a row's text
    fields, not_fields      the first document has, or has not, these values
    outcome_text            the first document's contains these words
    rows, not_rows          for each [words, key, value], the rows with those words have, or have not, that value
    citations               each string is among the rows' citations
    citation_like           one of them matches the pattern
    not_citations           none of them contains any of these strings
    last_cites_not          none of the last row's contains the string
    unique                  `rrl export --to table --unique` keeps this many records
    error                   the file is refused, with this word
    or_error                such a refusal is right too
    warns                   standard error has this word, which excuses fewer `documents`

These read the file as a corpus:

    labelled                it has this many labelled sentences
    never_gold              none has this label
"""

from __future__ import annotations

import argparse
import json
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from typer.testing import CliRunner

from rrl_cli.cli.app import app
from rrl_cli.core.errors import CorpusError
from rrl_cli.corpus import Gold, read_corpus

Json = dict[str, Any]


@dataclass
class Output:
    """What `rrl split --per document` wrote."""

    documents: list[Json]

    @property
    def rows(self) -> list[Json]:
        return [row for document in self.documents for row in document["sentences"]]

    @property
    def text(self) -> str:
        return "\n".join(row["text"] for row in self.rows)

    @property
    def citations(self) -> list[str]:
        return [citation for row in self.rows for citation in row["citations"]]

    def values(self, words: str, key: str) -> set[Any]:
        return {row[key] for row in self.rows if words in row["text"]}

    def unique(self) -> int:
        """How many records `--unique` keeps. An export wants labels, on which duplicates do not depend."""
        label = {"label": "BACKGROUND", "confidence": 1.0}
        lines = (line | {"sentences": [row | label for row in line["sentences"]]} for line in self.documents)
        with tempfile.TemporaryDirectory() as folder:
            table = Path(folder, "table.jsonl")
            command = ["export", "--to", "table", "--unique", "-o", str(table)]
            CliRunner().invoke(app, command, input="\n".join(map(json.dumps, lines)), catch_exceptions=False)
            return len(table.read_bytes().splitlines())


OF_OUTPUT: dict[str, Callable[[Output, Any], bool]] = {
    "documents": lambda got, count: len(got.documents) == count,
    "whole": lambda got, strings: all(string in got.text for string in strings),
    "any": lambda got, lists: all(any(string in got.text for string in strings) for strings in lists),
    "absent": lambda got, strings: not any(string in got.text for string in strings),
    "fields": lambda got, fields: all(got.documents[0][key] == value for key, value in fields.items()),
    "not_fields": lambda got, fields: all(got.documents[0][key] != value for key, value in fields.items()),
    "outcome_text": lambda got, words: words in got.documents[0]["outcome_text"],
    "rows": lambda got, rows: all(got.values(words, key) == {value} for words, key, value in rows),
    "not_rows": lambda got, rows: all(value not in (got.values(words, key) or {value}) for words, key, value in rows),
    "citations": lambda got, names: set(names) <= set(got.citations),
    "citation_like": lambda got, pattern: any(re.search(pattern, name) for name in got.citations),
    "not_citations": lambda got, parts: not any(part in name for part in parts for name in got.citations),
    "last_cites_not": lambda got, part: not any(part in name for name in got.rows[-1]["citations"]),
    "unique": lambda got, count: got.unique() == count,
}
OF_CORPUS: dict[str, Callable[[list[Gold], Any], bool]] = {
    "labelled": lambda labels, count: sum(map(bool, labels)) == count,
    "never_gold": lambda labels, label: not any(label in gold for gold in labels),
}
KEYS = {"file", "kind", "from", "error", "or_error", "warns", *OF_OUTPUT, *OF_CORPUS}


def faults(check: Json, path: Path) -> Iterator[str]:
    yield from (f"has the unknown key `{key}`" for key in sorted(check.keys() - KEYS))
    if check.keys() & OF_CORPUS.keys():
        yield from _as_corpus(check, path)
    if not check.keys() & OF_CORPUS.keys() or check.keys() & {"error", *OF_OUTPUT}:
        yield from _as_input(check, path)


def _as_corpus(check: Json, path: Path) -> Iterator[str]:
    try:
        yield from _unmet(check, OF_CORPUS, [gold for document in read_corpus(path) for gold in document.labels])
    except CorpusError as error:
        yield f"was refused: {error}"


def _as_input(check: Json, path: Path) -> Iterator[str]:
    result = CliRunner().invoke(app, ["split", str(path), "--per", "document"])
    message = " ".join(f"{result.stderr} {result.exception or ''}".replace(str(path), "").lower().split())
    said = {key for key in ("error", "or_error", "warns") if key in check and check[key].lower() in message}
    if result.exit_code:
        if not said - {"warns"}:
            yield f"was refused: {message}"
    elif "error" in check:
        yield "was not refused"
    else:
        wanted = {"documents": 1} | check
        if "warns" in said:
            del wanted["documents"]
        yield from _unmet(wanted, OF_OUTPUT, Output([json.loads(line) for line in result.stdout_bytes.splitlines()]))


def _unmet(check: Json, tests: dict[str, Callable[[Any, Any], bool]], got: Any) -> Iterator[str]:
    return (f"fails {key}: {value!r}" for key, value in check.items() if key in tests and not tests[key](got, value))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checks", nargs="+", type=Path)
    failed = False
    for listing in parser.parse_args().checks:
        folder = listing.with_name("files") if listing.with_name("files").is_dir() else listing.parent
        checks = [json.loads(line) for line in listing.read_bytes().splitlines() if line.strip()]
        holding = 0
        for check in checks:
            found = list(faults(check, folder / check["file"]))
            holding += not found
            for fault in found:
                print(f"{check['file']} {fault}")
        print(f"{listing}: {holding} of {len(checks)} hold")
        failed |= holding < len(checks)
    sys.exit(failed)


if __name__ == "__main__":
    main()
