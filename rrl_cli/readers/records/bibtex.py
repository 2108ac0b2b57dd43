"""BibTeX, an entry at a time."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable, Iterator

from bibtexparser.model import Entry, ParsingFailedBlock, Preamble, String
from bibtexparser.splitter import Splitter

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers.fields import DOI, JOURNAL, OWN_ID, PMID, TITLE, Fields, key, text_names
from rrl_cli.readers.records.abstracts import from_fields
from rrl_cli.readers.records.authors import FULL_NAMES, as_group
from rrl_cli.readers.records.joined_tags import OwnLines
from rrl_cli.readers.records.tex import from_tex
from rrl_cli.readers.source import MB, ReadOptions, Source

ENTRY_START = re.compile(r"[ \t]*@[A-Za-z]+[ \t]*[{(]")
CONCATENATION = re.compile(r'\\.|[{}"]|#', re.DOTALL)
NAMES = re.compile(r"\\.|[{}]|(?<=\s)and(?=\s)", re.DOTALL | re.IGNORECASE)
DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|def)\*?\{?(\\[A-Za-z]+)\}?\{((?>(?:[^{}]++|\{[^{}]*\})*))\}"
)
BRACED = re.compile(r"\{(?>(?:[^{}]++|\{[^{}]*\})*)\}")
MACRO = re.compile(r"\\[A-Za-z]+")

logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)


def read(source: Source) -> Iterator[Document | InputError]:
    macros, lines = _Macros(source.options), OwnLines(source, "BibTeX")
    for number, text in _entries(lines):
        try:
            source.options.limits.check_characters(len(text) - MB)  # before parsing, which is slow
            yield from _documents(text, number, macros)
        except InputError as error:
            yield InputError(f"the entry at line {number} {error}")
    yield from lines.errors


class _Macros:
    """What the file's @string entries name, and what its @preamble defines."""

    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self._meanings: dict[str, str] = {}
        self._size = 0

    def define(self, name: str, meaning: str) -> None:
        self._size += len(meaning)
        self.options.limits.check_characters(self._size - MB)
        self._meanings[name] = meaning

    def expanded(self, value: str) -> str:
        """A value with its macros expanded, and the pieces that # joins put together without their braces or quotes."""
        pieces = [piece.strip() for piece in (_split(value, CONCATENATION) if "#" in value else [value])]
        pieces = [
            piece[1:-1] if piece[:1] + piece[-1:] in ("{}", '""') else self._meanings.get(piece.lower(), piece)
            for piece in pieces
        ]
        self.options.limits.check_characters(sum(map(len, pieces)))
        value = "".join(pieces)
        if used := [self._meanings[macro] for macro in MACRO.findall(value) if macro in self._meanings]:
            self.options.limits.check_characters(sum(map(len, used)))
            return MACRO.sub(lambda macro: self._meanings.get(macro[0], macro[0]), value)
        return value


def _entries(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    first, entry = 1, list[str]()
    for number, line in enumerate(lines, 1):
        if "@" in line and ENTRY_START.match(line):
            yield first, "".join(entry)
            first, entry = number, []
        if entry or not line.startswith("%"):
            entry.append(line)
    yield first, "".join(entry)


def _documents(text: str, number: int, macros: _Macros) -> Iterator[Document | InputError]:
    for parsed in Splitter(text).split().blocks:
        # A failed block still holds its entry where a field or a key merely repeats.
        block = parsed.ignore_error_block if isinstance(parsed, ParsingFailedBlock) else parsed
        if block is None:
            yield InputError(f"the entry at line {number} is cut off, or its braces do not match")
        elif isinstance(block, String):
            macros.define(block.key.lower(), macros.expanded(block.value))
        elif isinstance(block, Preamble):
            for name, meaning in DEFINITION.findall(block.value):
                macros.define(name, f"{{{meaning}}}")
        elif isinstance(block, Entry):
            yield _document(block, macros)


def _document(entry: Entry, macros: _Macros) -> Document:
    """The document for an entry. Only the fields that are used are converted from TeX, since that is slow."""
    options = macros.options
    prose = None if options.keep else {*TITLE, *JOURNAL, *text_names(options)}
    values = {key(field.key): macros.expanded(field.value) for field in reversed(entry.fields)}
    pairs = [(name, _converted(name, value, prose)) for name, value in values.items()]
    if values.get("eprinttype", "").lower() in ("pubmed", "pmid"):
        pairs.append(("pubmed", values.get("eprint", "")))
    names = [" ".join(name.split()) for name in _split(values.get("author", ""), NAMES)]
    pairs.append((FULL_NAMES, "\n".join(as_group(from_tex(n)) if BRACED.fullmatch(n) else from_tex(n) for n in names)))
    return from_fields(Fields([*pairs, ("key", entry.key), ("id", entry.key)]), options)


def _converted(name: str, value: str, prose: set[str] | None) -> str:
    if name in (*PMID, *DOI, *OWN_ID, "url"):
        return re.sub(r"[\\{}]", "", value.replace(r"\textunderscore", "_"))
    return from_tex(value) if prose is None or name in prose else value


def _split(value: str, marks: re.Pattern[str]) -> list[str]:
    """Splits a value at each `#` or `and` that `marks` finds outside all braces and quotes."""
    pieces, start, depth, quoted = [], 0, 0, False
    for match in marks.finditer(value):
        mark = match[0]
        depth += (mark == "{") - (mark == "}")
        quoted ^= mark == '"' and not depth
        if mark.lower() in ("#", "and") and not (depth or quoted):
            pieces.append(value[start : match.start()])
            start = match.end()
    return [*pieces, value[start:]]
