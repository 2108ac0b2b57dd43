"""EndNote XML, which Zotero and Mendeley also write, a record at a time."""

from __future__ import annotations

from collections.abc import Iterator

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers.fields import Fields
from rrl_cli.readers.layout.symbols import shown_in
from rrl_cli.readers.records.abstracts import documents, from_fields
from rrl_cli.readers.records.markup import SCRIPTS, check_length, streamed
from rrl_cli.readers.source import ReadOptions, Source
from rrl_cli.readers.xml import Element, name

FIELDS = (
    ("title", "titles/title"),
    ("authors", "contributors/authors/author"),
    ("year", "dates/year"),
    ("date", "dates/pub-dates/date"),
    ("journal", "titles/secondary-title"),
    ("journal", "periodical/full-title"),
    ("journal", "titles/alt-title"),
    ("doi", "electronic-resource-num"),
    ("accessionnumber", "accession-num"),
    ("id", "rec-number"),
    ("url", "urls/*/url"),
    ("keywords", "keywords/keyword"),
    ("database", "remote-database-name"),
    ("databaseprovider", "remote-database-provider"),
    ("c2", "custom2"),
    ("c3", "custom3"),
    ("c5", "custom5"),
)
LIBRARY = "database"  # the name of the EndNote file, which says nothing of where a record came from


def read(source: Source) -> Iterator[Document | InputError]:
    return documents(
        streamed(source.stream, source.options.limits, ("record",)), lambda record: _document(record, source.options)
    )


def _document(record: Element, options: ReadOptions) -> Document:
    check_length(record, options.limits)
    usual = [(field, "; ".join(map(_text, record.iterfind(path)))) for field, path in FIELDS]
    rest = [(name(element), _text(element)) for element in record if name(element) not in ("", LIBRARY)]
    return from_fields(Fields(usual + rest), options)


def _text(element: Element) -> str:
    """An element's text. Each run names its face and font, so superscripts and symbols are converted."""
    text = (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
    text = shown_in(element.get("font", ""), text)
    for face in element.get("face", name(element)).split():
        text = SCRIPTS[face](text) if face in SCRIPTS else text
    return text.replace("\r\n", "\n").replace("\r", "\n")
