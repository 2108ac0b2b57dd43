"""RIS, and the tagged plain text of Web of Science, which is its close relative."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from string import ascii_uppercase, digits

from rispy import TAG_KEY_MAPPING, RisParser
from rispy.parser import WokParser

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers.fields import Fields
from rrl_cli.readers.records.abstracts import from_fields
from rrl_cli.readers.records.joined_tags import OwnLines
from rrl_cli.readers.source import MB, Source

TAGS = {first + second: first + second for first in ascii_uppercase for second in ascii_uppercase + digits}
STANDARD = {*TAG_KEY_MAPPING, "ER", "PM"}
LISTS = {"AU", "AF", "A1", "A2", "KW", "AD", "C1", "CR", "SN", "UR"}
TELLING = ("TI  - ", "T1  - ", "AU  - ", "A1  - ", "AB  - ", "N2  - ")
UNTYPED = "TY  - GEN "
SHORT = 40
RIS_TAG = re.compile(r"\A([A-Z][A-Z0-9])\s{1,2}[-–](?:\s|$)")  # a word processor changes the spaces and the dash
START = re.compile(r"^(?:(TY {1,2}- )|PT [A-Z]$)", re.MULTILINE)
END = re.compile(r"ER(?:  -.*)?")


def read(source: Source) -> Iterator[Document | InputError]:
    first = START.search(source.head().replace("\r", "\n"))
    dialect = RisParser if first and first[1] else WokParser
    # With every tag a list, rispy keeps repeated and wrapped values, where it would otherwise keep only the first.
    lists = list(TAGS.keys() - {dialect.START_TAG})
    parser = dialect(mapping=TAGS, list_tags=lists, delimiter_tags_mapping={}, skip_unknown_tags=True)
    limits = source.options.limits
    regular = _regular if dialect is RisParser else str.rstrip
    lines = OwnLines(source, "RIS" if dialect is RisParser else "Web of Science")
    for number, record in _records(lines, "TY  - " if dialect is RisParser else "PT ", regular):
        try:
            limits.check_characters(sum(map(len, record)) - MB)  # before parsing, which is slow
            if not END.fullmatch(record[-1]):
                raise InputError("has no ER line to end it, so it may be cut off")
            yield from_fields(_fields(parser.parse_lines(filter(None, map(regular, record)))[0]), source.options)
        except InputError as error:
            yield InputError(f"the record at line {number} {error}")
    yield from lines.errors


def _regular(line: str) -> str:
    """Normalises the spaces and dash after a tag. Only standard tags, since a wrapped line may start with "CI - "."""
    line = line.rstrip()
    if line[2:6] == "  - " or line[:2] not in STANDARD:
        return line
    return RIS_TAG.sub(r"\1  - ", line.replace("PMID  - ", "PM  - ", 1) if line.startswith("PMID") else line)


def _records(lines: Iterable[str], start: str, regular: Callable[[str], str]) -> Iterator[tuple[int, list[str]]]:
    """Yields each record's line number and lines. rispy would hold the whole file, and drop an unended record."""
    first, record = 0, list[str]()
    for number, line in enumerate(lines, 1):
        if record and not line.startswith(("TY", "PT", "ER")):
            record.append(line)
        elif (line := regular(line)).startswith(start):
            if record and record[0] is not UNTYPED:
                yield first, record
                record = []
            first, record = number, [line, *record[1:]]
        elif record:
            record.append(line)
            if END.fullmatch(line):
                yield first, record
                record = []
        elif line.startswith(TELLING) and UNTYPED.startswith(start):  # its type comes later, or never
            first, record = number, [UNTYPED, line]
    if record:
        yield first, record


def _fields(record: dict[str, str | list[str]]) -> Fields:
    lists = {tag: [value] if isinstance(value, str) else value for tag, value in record.items()}
    return Fields((tag, _joined(tag, lines)) for tag, lines in lists.items())


def _joined(tag: str, lines: list[str]) -> str:
    """Joins a tag's lines, dropping the copy that some exporters add. Authors are kept, as two can share a name."""
    if tag in LISTS:
        return "; ".join(lines if tag in ("AU", "AF", "A1") else dict.fromkeys(lines))
    half = len(lines) // 2
    is_twice = lines[:half] == lines[half:] and (tag not in ("AB", "N2") or len(lines[0]) > SHORT)
    return "\n".join(lines[:half] if is_twice else lines)
