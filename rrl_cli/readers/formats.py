"""The table of formats, and which of them an input is in. Content counts for more than the file's name."""

from __future__ import annotations

import importlib
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers import delimited, fields
from rrl_cli.readers.opening import open_source
from rrl_cli.readers.source import NO_LIMITS, ReadOptions, Source

Reader = Callable[[Source], Iterator[Document | InputError]]


@dataclass(frozen=True, slots=True)
class Format:
    """`records` marks a format that holds many documents, which are numbered and may each be blank or broken."""

    module: str
    extensions: tuple[str, ...] = ()
    records: bool = False

    def reader(self) -> Reader:
        return importlib.import_module(f"rrl_cli.readers.{self.module}").read


PLAIN = Format("judgments.plain", ("txt", "text", ""))
MARKDOWN = Format("judgments.markdown", ("md", "markdown"))
PDF = Format("judgments.pdf", ("pdf",))
DOCX = Format("judgments.docx", ("docx", "docm"))
HTML = Format("judgments.html", ("html", "htm", "xhtml"))
AKOMA_NTOSO = Format("judgments.akoma_ntoso", ("akn",))
COURTLISTENER = Format("judgments.courtlistener")
JSON = Format("records.jsonl", ("jsonl", "ndjson", "json"), records=True)
PUBMED = Format("records.pubmed", records=True)
MEDLINE = Format("records.medline", ("nbib", "medline"), records=True)
RIS = Format("records.ris", ("ris", "ciw"), records=True)
BIBTEX = Format("records.bibtex", ("bib", "bibtex"), records=True)
TABLE = Format("records.table", ("csv", "tsv", "tab", "xlsx", "xlsm"), records=True)

FORMATS = (PLAIN, MARKDOWN, PDF, DOCX, HTML, AKOMA_NTOSO, COURTLISTENER, JSON, PUBMED, MEDLINE, RIS, BIBTEX, TABLE)
BY_EXTENSION = {extension: known for known in FORMATS for extension in known.extensions}
BY_ROOT = {"html": HTML, "akomantoso": AKOMA_NTOSO} | dict.fromkeys(
    ("pubmedarticleset", "pubmedarticle", "pubmedbookarticleset", "pubmedbookarticle"), PUBMED
)
BY_OPENING = (
    (re.compile(r"^PMID- *\d", re.MULTILINE), MEDLINE),
    (re.compile(r"^TY {1,2}- |\AFN .*\nVR \d|\APT [A-Z]\n[A-Z]{2} ", re.MULTILINE), RIS),
    (re.compile(r"^[ \t]*@[A-Za-z]+[ \t]*[{(][^=\n]*(?:=|,\s*[\w-]+\s*=)", re.MULTILINE), BIBTEX),
)

# A file in a folder with one of these may well hold a document, so it is tried, and named if it cannot be read.
ALSO_TRIED = ("xml", "doc", "rtf", "odt", "wpd", "xls", "ods", "enw", "mht", "mhtml", "zip")
REFUSED = {
    (b"\xd0\xcf\x11\xe0",): "is an old binary Office file, or has a password; save it as .docx or .xlsx",
    (b"{\\rtf",): "is RTF; save it as .docx",
    (b"%0 ", b"\xef\xbb\xbf%0 "): "is an EndNote export; export it as RIS",
    (b"From: <Saved by", b"MIME-Version:"): "is a web archive (MHTML); save the page as .html",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*"): "is a binary image; if it is a scan, OCR it first",
}

ZIP = b"PK\x03\x04"
EXTENSION = re.compile(r"\.([a-z][a-z0-9]{0,7})$")
CONTROL = re.compile(r"[\x00-\x06\x0e-\x19\x1c-\x1d]")  # not the spaces, bells and escapes that text can hold
ROOT = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->)*+<(?:!DOCTYPE\s+)?(?:[\w.-]+:)?([\w.-]+)", re.DOTALL | re.IGNORECASE)
JSON_OPENING = re.compile(r'\s*(?:\[\s*)?\{\s*"')
OPINION_KEY = re.compile(r'"(?:plain_text|html(?:_with_citations|_lawbox|_columbia|_anon_2020)?|xml_harvard)"\s*:')
TEXT_KEY = re.compile(r'"(?:text|abstract|sentences)"\s*:')
ROW_OPENING = re.compile(r'\{"(?:id": ?".*?#\d+", ?"doc_id": ?".*?", ?"record_id|doc_id": ?".*?", ?"source".*"title)"')


def extension(name: str) -> str:
    """In lower case and without `.gz`. What follows the dot in "Smith v. Jones" is no extension."""
    match = EXTENSION.search(name.lower().removesuffix(".gz"))
    return match[1] if match else ""


def is_document_name(name: str) -> bool:
    return extension(name) in BY_EXTENSION or extension(name) in ALSO_TRIED


def holds_rows(path: Path) -> bool:
    """Whether `label` or `split` wrote this file."""
    try:
        with open_source(path, ReadOptions(limits=NO_LIMITS)) as source:
            return bool(ROW_OPENING.match(source.head()))
    except InputError:
        return False


def detect(source: Source) -> Format:
    """Raises `InputError` with what the input is, if that is nothing that rrl reads."""
    return binary_format(source) or _text_format(source)


def binary_format(source: Source) -> Format | None:
    """None for text."""
    start = source.peek(1024)
    if start.startswith(ZIP):
        return _zip_format(source)
    if re.search(rb"(?:\A|[\r\n])[\s\xef\xbb\xbf]*%PDF-\d", start):
        return PDF
    for signatures, reason in REFUSED.items():
        if start.startswith(signatures):
            raise InputError(reason)
    head = source.head()
    if not head:
        raise InputError("is empty")
    if 100 * len(CONTROL.findall(head)) > len(head):
        raise InputError("is a binary file (or UTF-16 text that lacks its byte-order mark)")
    return None


def _zip_format(source: Source) -> Format:
    try:
        with zipfile.ZipFile(source.stream) as archive:
            sizes = {member.filename: member.file_size for member in archive.infolist()}
    except zipfile.BadZipFile as error:
        raise InputError("is a binary zip file (as .docx and .xlsx are) that is damaged or cut off") from error
    source.stream.seek(0)
    source.options.limits.check_unpacked(sum(sizes.values()))
    if any(name.startswith("word/") for name in sizes):
        return DOCX
    if "xl/workbook.xml" in sizes:
        return TABLE
    if "content.xml" in sizes:
        raise InputError("is an OpenDocument file; save it as .docx or .xlsx")
    raise InputError("is a binary zip archive; unpack it and give the folder")


def _text_format(source: Source) -> Format:
    head, suffix = source.head(), extension(source.name)
    named = BY_EXTENSION.get(suffix, PLAIN)
    found = _markup_format(head, suffix) or _json_format(head, named, source.options) or _export_format(head, source)
    if named in (PDF, DOCX) or suffix in ("xlsx", "xlsm"):
        if found is HTML:
            raise InputError(
                f"is an HTML web page, not a {suffix.upper()} file, as after a failed download; "
                "if it does hold the document, rename it to .html"
            )
        if found is None:
            raise InputError(f"is plain text, not a {suffix.upper()} file; to read it as text, rename it to .txt")
    if found is HTML and named.records:
        raise InputError(f"is an HTML web page, not a .{suffix} export, as after a failed download")
    return found or named


def _markup_format(head: str, suffix: str) -> Format | None:
    root = ROOT.match(head)
    if root is None:
        return None
    if found := BY_ROOT.get(root[1].lower()):
        return found
    if suffix not in HTML.extensions and (suffix == "xml" or head.lstrip().startswith("<?xml")):
        raise InputError(f"is XML with the root <{root[1]}>; the kinds that rrl reads are PubMed and Akoma Ntoso")
    return None


def _json_format(head: str, named: Format, options: ReadOptions) -> Format | None:
    if not (JSON_OPENING.match(head) or (named is JSON and head.lstrip().startswith(("{", "[")))):
        return None
    if ROW_OPENING.match(head):
        raise InputError("holds rows that rrl wrote, not documents; `rrl export` and `rrl show` take those")
    return COURTLISTENER if OPINION_KEY.search(head) and not (options.text_field or TEXT_KEY.search(head)) else JSON


def _export_format(head: str, source: Source) -> Format | None:
    lines = head.lstrip().splitlines()[: delimited.HEADER_WITHIN]
    opening = "\n".join(lines)
    for pattern, found in BY_OPENING:
        if pattern.search(opening):
            return found
    header = delimited.find_header(lines, fields.text_names(source.options))
    return TABLE if header and fields.is_export_header(header.names, source.options) else None
