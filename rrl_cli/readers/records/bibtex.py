"""BibTeX, an entry at a time."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable, Iterator

from bibtexparser.model import Entry, ParsingFailedBlock, String
from bibtexparser.splitter import Splitter
from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers.fields import DOI, OWN_ID, PMID, Fields, key, text_names
from rrl_cli.readers.records.abstracts import from_fields
from rrl_cli.readers.source import ReadOptions, Source

ENTRY_START = re.compile(r"[ \t]*@[A-Za-z]+[ \t]*[{(]")
TEX = re.compile(r"[\\{}$]|--|``|''|\w~\w")
# Exporters leave these bare. TeX would take them for a comment, a column, a space and the start of a formula.
BARE = re.compile(r"(?<!\\)[%&#]|(?<![\w\\.])~")
# A formula opens with TeX, or else hugs its dollars and has no digit after it. Any other dollar is money.
DOLLAR = re.compile(r"(?<!\\)\$(?P<formula> ?[\\^_{][^$]{0,200}\$|[^\s$][^$]{0,200}(?<![\s\\])\$(?!\d))?")
# What pylatexenc would drop.
SYMBOLS = {
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "textunderscore": "_",
    "textasciitilde": "~",
    "textdollar": "$",
    "textquotesingle": "'",
}
FONTS = re.compile(r"\\(?:texttt|textsf|textup|textnormal|mbox|href\{[^{}]*\})(?=\{)")

for chatty in ("bibtexparser", "pylatexenc"):
    logging.getLogger(chatty).setLevel(logging.CRITICAL)

_macros = get_default_latex_context_db()
_macros.add_context_category("rrl", macros=[MacroTextSpec(*symbol) for symbol in SYMBOLS.items()], prepend=True)
_converter = LatexNodes2Text(_macros, math_mode="text", strict_latex_spaces="macros")


def read(source: Source) -> Iterator[Document | InputError]:
    strings: dict[str, str] = {}
    for number, text in _entries(source.lines()):
        for parsed in Splitter(text).split().blocks:
            # A failed block still holds its entry where a field or a key merely repeats.
            block = parsed.ignore_error_block if isinstance(parsed, ParsingFailedBlock) else parsed
            if block is None:
                yield InputError(f"the entry at line {number} is cut off, or its braces do not match")
            elif isinstance(block, String):
                strings[block.key.lower()] = _bare(block.value, strings)
            elif isinstance(block, Entry):
                yield _document(block, strings, source.options)


def _entries(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    first, entry = 1, list[str]()
    for number, line in enumerate(lines, 1):
        if ENTRY_START.match(line):
            yield first, "".join(entry)
            first, entry = number, []
        if entry or not line.startswith("%"):
            entry.append(line)
    yield first, "".join(entry)


def _document(entry: Entry, strings: dict[str, str], options: ReadOptions) -> Document:
    """Only the fields that are used are converted, since that is the slow step."""
    values = [(key(field.key), _bare(field.value, strings)) for field in entry.fields]
    prose = None if options.keep else {"title", *text_names(options)}
    pairs = [(name, _converted(name, value, prose)) for name, value in values]
    return from_fields(Fields([*pairs, ("key", entry.key), ("id", entry.key)]), options)


def _converted(name: str, value: str, prose: set[str] | None) -> str:
    if name in (*PMID, *DOI, *OWN_ID, "url"):
        return re.sub(r"[\\{}]", "", value)
    return _plain(value) if prose is None or name in prose else value


def _bare(value: str, strings: dict[str, str]) -> str:
    """Without its braces or quotes. A value that has neither may name a @string."""
    value = value.strip()
    return value[1:-1] if value[:1] + value[-1:] in ("{}", '""') else strings.get(value.lower(), value)


def _plain(value: str) -> str:
    if not TEX.search(value):
        return value
    value = BARE.sub(lambda match: r"{\textasciitilde}" if match[0] == "~" else "\\" + match[0], value)
    value = DOLLAR.sub(lambda match: match[0] if match["formula"] else r"\$", value)
    try:
        return _converter.latex_to_text(FONTS.sub("", value))
    except (IndexError, KeyError, TypeError, AttributeError, ValueError):  # a macro that lacks its arguments
        return re.sub(r"[{}]|\\(?=[%&#$_])", "", value)
