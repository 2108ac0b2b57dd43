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
    """An input format, and the module that reads it. With `records`, a file holds many numbered documents."""

    module: str
    extensions: tuple[str, ...] = ()
    records: bool = False

    def reader(self) -> Reader:
        return importlib.import_module(f"rrl_cli.readers.{self.module}").read


PLAIN = Format("judgments.plain", ("txt", "text", ""))
MARKDOWN = Format("judgments.markdown", ("md", "markdown"))
PDF = Format("judgments.pdf", ("pdf",))
DOCX = Format("judgments.docx", ("docx", "docm"))
RTF = Format("judgments.rtf", ("rtf",))
HTML = Format("judgments.html", ("html", "htm", "xhtml"))
AKOMA_NTOSO = Format("judgments.akoma_ntoso", ("akn",))
COURTLISTENER = Format("judgments.courtlistener")
CASELAW = Format("judgments.caselaw")
JSON = Format("records.jsonl", ("jsonl", "ndjson", "json"), records=True)
JSON_PIPE = Format("records.json_pipe", records=True)
PUBMED = Format("records.pubmed", records=True)
JATS = Format("records.jats", ("nxml", "jats"), records=True)
ENDNOTE_XML = Format("records.endnote_xml", records=True)
ENDNOTE = Format("records.enw", ("enw",), records=True)
REFWORKS = Format("records.refworks", records=True)
ARXIV = Format("records.arxiv", ("atom",), records=True)
EUROPE_PMC = Format("records.europe_pmc", records=True)
MEDLINE = Format("records.medline", ("nbib", "medline", "ovd"), records=True)
RIS = Format("records.ris", ("ris", "ciw"), records=True)
BIBTEX = Format("records.bibtex", ("bib", "bibtex"), records=True)
TABLE = Format("records.table", ("csv", "tsv", "tab", "xlsx", "xlsm"), records=True)
PARQUET = Format("records.parquet", ("parquet", "pq"), records=True)
ARCHIVE = Format("archive")  # which has no reader of its own: `loading` takes each member in turn

FORMATS = (
    *(PLAIN, MARKDOWN, PDF, DOCX, RTF, HTML, AKOMA_NTOSO, COURTLISTENER, CASELAW),
    *(JSON, PUBMED, JATS, ENDNOTE_XML, ENDNOTE, REFWORKS, ARXIV, EUROPE_PMC, MEDLINE, RIS, BIBTEX, TABLE, PARQUET),
)
BY_EXTENSION = {extension: known for known in FORMATS for extension in known.extensions}
BY_ROOT = {"html": HTML, "akomantoso": AKOMA_NTOSO, "responsewrapper": EUROPE_PMC} | dict.fromkeys(
    ("pubmedarticleset", "pubmedarticle", "pubmedbookarticleset", "pubmedbookarticle"), PUBMED
)
HTML_FRAGMENTS = ("head", "meta", "title", "style", "body", "div", "p", "table", "center", "font", "h1", "h2")
# For XML whose root says little, since it is also an HTML tag or differs with the service that wraps it.
BY_ELEMENT = (
    (re.compile(r"<(?:\w+:)?(?:article-meta|journal-meta|pmc-articleset)[\s>]"), JATS),
    (re.compile(r"<records>\s*<record>|<xml>\s*<records\b", re.IGNORECASE), ENDNOTE_XML),
    (re.compile(r"<feed\s(?s:.){0,4000}?arxiv\.org/"), ARXIV),
    (re.compile(r"""<(?:body|div)\s[^<>]{0,300}xmlns=["']http://www\.w3\.org/1999/xhtml"""), HTML),
)
BY_OPENING = (  # each takes in the line end before it, which is far quicker to search for than a ^
    (re.compile(r"\n(?:PMID- *\d|OWN - ERIC)"), MEDLINE),
    (re.compile(r"\nTY {1,2}- "), RIS),
    (re.compile(r"\A\n(?:FN .*\nVR \d|PT [A-Z]\n[A-Z]{2} )"), RIS),
    (re.compile(r"\n(?:VN  - Ovid|UI  - \d+ *\n[A-Z]{2}  - )"), MEDLINE),
    (re.compile(r"\n[ \t]*@[A-Za-z]+[ \t]*[{(][^=\n]*(?:=|,\s*[\w-]+\s*=)"), BIBTEX),
    (re.compile(r"\n%[0ATDX] .*\n+(?:%\S .*\n+)*?%[0ATDX] "), ENDNOTE),
    (re.compile(r"\nRT +[A-Za-z].{2,40}\n+(?:[A-Z][A-Z0-9] .*\n+)*?(?:A1|T1|AB) "), REFWORKS),
)

# A file in a folder with one of these may well hold a document, so it is tried, and named if it cannot be read.
ALSO_TRIED = ("xml", "doc", "odt", "wpd", "xls", "ods", "mht", "mhtml", "zip")
CONVERT = "open it and save it as .{0}, or convert it with `soffice --headless --convert-to {0} FILE`"
OWN_ROWS = "holds rows that rrl wrote, not documents; `rrl export` and `rrl show` take those"
OLD_WORD = "is an old binary Word file (.doc)"
OTHER_ARCHIVE = "is a binary archive that is neither zip nor gzip; unpack it and give what it holds"
REFUSED = {
    (b"\xffWPC",): f"is a WordPerfect file; {CONVERT.format('docx')}",
    (b"\xdb\xa5-\0", b"\x9b\xa5!\0", b"\x31\xbe\0\0", b"\xfe\x37\0"): f"{OLD_WORD}; {CONVERT.format('docx')}",
    (b"From: <Saved by", b"MIME-Version:"): "is a web archive (MHTML); save the page as .html",
    (b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ", b"BZh91AY", b"\x28\xb5\x2f\xfd"): OTHER_ARCHIVE,
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*"): "is a binary image; if it is a scan, OCR it first",
}

FOR_READING = {  # searches saved for people to read, which would pass for one judgment
    "PubMed's Abstract or Summary text; save the search in its PubMed format": re.compile(
        r"\A\s*1[.:] (?s:.){0,20000}?\sPMID:\s\d+"
    ),
    "the Cochrane Library's plain text; export the search as RIS": re.compile(r"\A\s*Record #\d+ of \d+\s"),
}

ZIP = b"PK\x03\x04"
EMPTY_ZIP = b"PK\x05\x06"
PARQUET_MARK = b"PAR1\x15"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
EXTENSION = re.compile(r"\.([a-z][a-z0-9]{0,7})$")
CONTROL = re.compile(r"[\x00-\x06\x0e-\x19\x1c-\x1d]")  # not the spaces, bells and escapes that text can hold
ROOT = re.compile(r"(?>(?:\s|<\?.*?\?>|<!--.*?-->)*)<(?:!DOCTYPE\s+)?(?:[\w.-]+:)?([\w.-]+)", re.DOTALL | re.IGNORECASE)
JSON_OPENING = re.compile(r'\s*(?:\[\s*)?\{\s*"')
# The value counts too, since OpenAlex makes a key of every word in an abstract.
OPINION_KEY = re.compile(
    r'"(?:plain_text|html(?:_with_citations|_lawbox|_columbia|_anon_2020)?|xml_harvard|xml_scan)"\s*:\s*(?:"|null)'
)
CASE_BODY_KEY = re.compile(r'"casebody"\s*:\s*[{"]')
CASE_NAME_KEY = re.compile(r'"name_abbreviation"\s*:\s*"')  # a long list of citations may come before the body
TEXT_KEY = re.compile(r'"(?:text|abstract|sentences)"\s*:')
ROW_OPENING = re.compile(r'\{"(?:id": ?".*?#\d+", ?"doc_id": ?".*?", ?"record_id|doc_id": ?".*?", ?"source".*"title)"')


def extension(name: str) -> str:
    """A name's extension, in lower case and without `.gz`. "Smith v. Jones" has none."""
    match = EXTENSION.search(name.lower().removesuffix(".gz"))
    return match[1] if match else ""


def is_document_name(name: str) -> bool:
    return extension(name) in BY_EXTENSION or extension(name) in ALSO_TRIED


def holds_rows(path: Path) -> bool:
    """Whether `label` or `split` wrote this file."""
    try:
        with open_source(path, ReadOptions(limits=NO_LIMITS)) as source:
            if source.peek(len(PARQUET_MARK)) == PARQUET_MARK:
                from rrl_cli.readers.records import parquet

                return parquet.holds_rows(source)
            return bool(ROW_OPENING.match(source.head()))
    except InputError:
        return False


def detect(source: Source) -> Format:
    """The input's format. If rrl cannot read it, raises an `InputError` that says what it is."""
    return JSON_PIPE if source.arrivals else binary_format(source) or _text_format(source)


def is_json_pipe(start: bytes, name: str, options: ReadOptions) -> bool:
    """For `open_source`: whether a pipe's records can be read as they arrive."""
    if b"{" not in start.lstrip()[:4]:  # which allows for a byte-order mark
        return False
    from rrl_cli.readers.records import json_pipe

    return json_pipe.opens(start, name, options)


def binary_format(source: Source) -> Format | None:
    """The format that the first bytes show, or None for text. Raises `InputError` for one that rrl cannot read."""
    start = source.peek(1024)
    if start.startswith((ZIP, EMPTY_ZIP)):
        return _zip_format(source)
    if re.search(rb"(?:\A|[\r\n])[\s\xef\xbb\xbf]*%PDF-\d", start):
        return PDF
    if start.startswith(PARQUET_MARK):
        return PARQUET
    if start.startswith(OLD_OFFICE):
        raise InputError(_why_not_office(extension(source.name)))
    if start[257:263] in (b"ustar\0", b"ustar "):
        raise InputError(OTHER_ARCHIVE)
    for signatures, reason in REFUSED.items():
        if start.startswith(signatures):
            raise InputError(reason)
    head = source.head()
    if not head:
        raise InputError("is empty")
    if head.lstrip().startswith("{\\rtf"):  # which may hold binary pictures
        return RTF
    if 100 * len(CONTROL.findall(head)) > len(head):
        raise InputError("is a binary file (or UTF-16 text that lacks its byte-order mark: give --encoding utf-16)")
    return None


def _why_not_office(suffix: str) -> str:
    """The error for an old Word or Excel file, or a new one with a password. All open with the same bytes."""
    if suffix == "doc":
        return f"{OLD_WORD}; {CONVERT.format('docx')}"
    if suffix == "xls":
        return f"is an old binary Excel file (.xls); {CONVERT.format('xlsx')}"
    return "is an old binary Office file, or has a password; save it as .docx or .xlsx, with no password"


def _zip_format(source: Source) -> Format:
    try:
        with zipfile.ZipFile(source.stream) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError) as error:
        raise InputError("is a binary zip file (as .docx and .xlsx are) that is damaged or cut off") from error
    source.stream.seek(0)
    source.options.limits.check_unpacked(sum(member.file_size for member in members))
    names = {member.filename for member in members}
    if any(name.startswith("word/") and name.endswith(".xml") for name in names):
        return DOCX
    if "xl/workbook.xml" in names:
        return TABLE
    if "content.xml" in names and ("mimetype" in names or extension(source.name) != "zip"):
        raise InputError("is an OpenDocument file; save it as .docx or .xlsx")
    if "[Content_Types].xml" in names:
        raise InputError("is an Office file of a kind that rrl does not read; save it as .docx or .xlsx")
    return ARCHIVE


def _text_format(source: Source) -> Format:
    head, suffix = source.head(), extension(source.name)
    named = BY_EXTENSION.get(suffix, PLAIN)
    found = _markup_format(head, suffix) or json_format(head, named, source.options) or _export_format(head, source)
    if named in (PDF, DOCX) or suffix in ("xlsx", "xlsm"):
        if found is HTML:
            raise InputError(
                f"is an HTML web page, not a {suffix.upper()} file, as after a failed download; "
                "if it does hold the document, rename it to .html"
            )
        if found is None:
            raise InputError(f"is plain text, not a {suffix.upper()} file; to read it as text, rename it to .txt")
    if named is PARQUET and found is None:
        raise InputError("is plain text, not a Parquet file; if it is a table, rename it to .csv")
    if found is HTML and named.records:
        raise InputError(f"is an HTML web page, not a .{suffix} export, as after a failed download")
    return found or (PLAIN if named is RTF else named)


def _markup_format(head: str, suffix: str) -> Format | None:
    root = ROOT.match(head)
    if root is None:
        return None
    inner = (found for pattern, found in BY_ELEMENT if pattern.search(head))
    if found := BY_ROOT.get(root[1].lower()) or next(inner, None):
        return found
    if suffix in ("doc", "rtf", "xml") and root[1].lower() in HTML_FRAGMENTS:
        return HTML
    if suffix not in HTML.extensions and (suffix == "xml" or head.lstrip().startswith("<?xml")):
        kinds = "PubMed, JATS, EndNote, arXiv, Europe PMC, Akoma Ntoso and XHTML"
        raise InputError(f"is XML with the root <{root[1]}>; the kinds that rrl reads are {kinds}")
    return None


def json_format(head: str, named: Format, options: ReadOptions) -> Format | None:
    if not (JSON_OPENING.match(head) or (named is JSON and head.lstrip().startswith(("{", "[")))):
        return None
    if ROW_OPENING.match(head):
        raise InputError(OWN_ROWS)
    if options.text_field:
        return JSON
    if CASE_BODY_KEY.search(head):
        return CASELAW
    if TEXT_KEY.search(head):
        return JSON
    return COURTLISTENER if OPINION_KEY.search(head) else CASELAW if CASE_NAME_KEY.search(head) else JSON


def _export_format(head: str, source: Source) -> Format | None:
    lines = head.lstrip().splitlines()[: delimited.HEADER_WITHIN]
    opening = "\n".join(["", *lines])
    if starts := {found: match.start() for pattern, found in BY_OPENING if (match := pattern.search(opening))}:
        return min(starts, key=starts.__getitem__)
    for what, pattern in FOR_READING.items():
        if pattern.match(head):
            raise InputError(f"is {what}")
    header = delimited.find_header(lines, fields.text_names(source.options))
    return TABLE if header and fields.is_export_header(header.names, source.options) else None
