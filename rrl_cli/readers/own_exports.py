"""Recognises what `rrl export` wrote by its content, so also after it was piped, renamed, or edited and saved again."""

from __future__ import annotations

import gzip
import re
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import IO

HEAD = 32_768
PLACE = r"\((?:¶|p\.\d|\d+(?:st|nd|rd|th) paragraph|sentence \d)"
TABLES = (
    ("doc_id", "case_name", "authority", "citation", "parallel_citations"),
    ("doc_id", "case_name", "court", "date", "citation", "docket", "outcome", "outcome_text"),
    ("doc_id", "title", "authors", "year", "journal", ".*", "duplicate_of"),
    (r'(?:[^,;\t\n{]*+[,;\t]"?){0,3}title', "(?>.*?decision)", "(?>.*?duplicate_of)", ".*?doc_id"),  # columns get added
    ("id", "doc_id", "record_id", "source", "index", "start", "end"),
)
HEADER = "|".join(r'"?[,;\t] ?"?'.join(columns) for columns in TABLES)
OPENINGS = {
    "table or sentences": rf'"?(?:{HEADER})',
    "table as JSONL": r'\{"doc_id": "[^"]*", "(?:case_name": .*"outcome_text|title": .*"duplicate_of)": "',
    "authorities as JSONL": r'\{"doc_id": ?".*", ?"authority": ?".*"cited_doc_id": ?"',
    "passages": r'\{"_?id_?": ?"[^"]*#\d+-\d+",.*"last_index":',
    "brief": rf"# .*\n\n(?:\*\*Case:\*\* .*\n\n)?(?:\*\*Outcome:\*\* (?:\w+ {PLACE}|\w+ \(corrected|unknown; read)"
    rf"|## .*\n\n- {PLACE}|\*No sentence fits this brief)",
    "page": r"(?s:<!doctype html>.*<title>Rhetorical roles</title>)",
    "tasks": r'\[\n\{"data": \{"text": "',
    "labelling config": r'<View>\s*<View style="position: sticky',
}
OPENING = re.compile("|".join(OPENINGS.values()))
RIS_NOTE = re.compile(rb"N1  - (?:.* \| )?doc_id: ")
WORD_BRIEF = re.compile(rf'"ListBullet"/>(?:<[^>]*>)*{PLACE}|>No sentence fits this brief|"BriefContents"')
FIRST_CELLS = ("xl/sharedStrings.xml", "xl/worksheets/sheet1.xml")  # a workbook has its text in one or the other
CELL = re.compile(r"<t(?: [^>]*)?>([^<]*)</t>")


def is_export(path: Path) -> bool:
    """False for a file that cannot be read, so that reading it as an input says why."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            return holds_export(stream)  # type: ignore[arg-type]
    except (OSError, EOFError, zlib.error):
        return False


def holds_export(stream: IO[bytes]) -> bool:
    """It leaves the stream at its start."""
    stream.seek(0)
    head = stream.read(HEAD)
    stream.seek(0)
    if head.startswith(b"PK\x03\x04"):
        found = _office_export(stream)
    elif head.startswith(b"TY  - ") and b"\nN1  - " in head:
        found = _every_entry_is_ours(stream)
    else:
        found = bool(OPENING.match(head.decode("utf-8-sig", "replace").replace("\r\n", "\n")))
    stream.seek(0)
    return found


def _every_entry_is_ours(lines: IO[bytes]) -> bool:
    """A file that joins rrl's RIS to other records is an input, or those records would be lost."""
    last, entries = b"", 0
    for line in iter(lambda: lines.readline(1024 * HEAD), b""):
        if line.startswith(b"ER  -"):
            if not RIS_NOTE.match(last):
                return False
            entries += 1
        last = line
    return entries > 0


def _office_export(stream: IO[bytes]) -> bool:
    with (
        suppress(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError),
        zipfile.ZipFile(stream) as package,
    ):
        headers = (",".join(CELL.findall(_opening(package, name))) for name in FIRST_CELLS)
        in_word = WORD_BRIEF.search(_opening(package, "word/document.xml"))
        return bool(in_word) or any(re.match(HEADER, header) for header in headers)
    return False


def _opening(package: zipfile.ZipFile, name: str) -> str:
    """Office packs by deflate. Python would unpack any other method without a limit."""
    if name not in package.namelist() or package.getinfo(name).compress_type > zipfile.ZIP_DEFLATED:
        return ""
    with package.open(name) as member:
        return member.read(HEAD).decode(errors="replace")
