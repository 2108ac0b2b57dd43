"""PubMed XML, from a search or a baseline file, an article at a time."""

from __future__ import annotations

from collections.abc import Iterator

from lxml import etree

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers.fields import ABSTRACT, Fields, asked_for, key
from rrl_cli.readers.records.abstracts import AbstractSection, documents, from_fields, from_versions
from rrl_cli.readers.records.authors import FULL_NAMES, as_group
from rrl_cli.readers.records.markup import check_length, plain, streamed, text_of
from rrl_cli.readers.source import ReadOptions, Source
from rrl_cli.readers.xml import Element, name

ARTICLES = ("PubmedArticle", "PubmedBookArticle")
FIELDS = (
    ("pmid", "*/PMID"),
    ("doi", "*/ArticleIdList/ArticleId[@IdType='doi']"),
    ("doi", "*/Article/ELocationID[@EIdType='doi']"),
    ("title", "*/Article/ArticleTitle"),
    ("title", "BookDocument/ArticleTitle"),
    ("title", "BookDocument/Book/BookTitle"),
    ("title", "*/Article/VernacularTitle"),
    ("journal", "*/Article/Journal/Title"),
    ("date", "*/Article/Journal/JournalIssue/PubDate"),
    ("date", "BookDocument/Book/PubDate"),
    ("volume", "*/Article/Journal/JournalIssue/Volume"),
    ("issue", "*/Article/Journal/JournalIssue/Issue"),
    ("pages", "*/Article/Pagination/MedlinePgn"),
)
FIELDS_ON_REQUEST = (
    ("pmc", "*/ArticleIdList/ArticleId[@IdType='pmc']"),
    ("authors", "*//AuthorList/Author"),
    ("keywords", "*/KeywordList/Keyword"),
    ("mesh", "*/MeshHeadingList/MeshHeading/DescriptorName"),
)
AUTHORS = etree.XPath("(*/Article | BookDocument | BookDocument/Book)/AuthorList[not(@Type='editors')]/Author")
ABSTRACTS = ("*/Article/Abstract", "BookDocument/Abstract", "*/OtherAbstract")
NAME_PARTS = ("LastName", "Initials", "CollectiveName")


def read(source: Source) -> Iterator[Document | InputError]:
    return documents(
        streamed(source.stream, source.options.limits, ARTICLES), lambda article: _document(article, source.options)
    )


def _document(article: Element, options: ReadOptions) -> Document:
    check_length(article, options.limits)
    fields = Fields(_fields(article, options))
    if options.text_field and key(options.text_field) not in ABSTRACT:
        return from_fields(fields, options)
    abstracts = [found for path in ABSTRACTS for found in article.iterfind(path)]
    foreign = [found for found in abstracts if found.get("Language", "eng") != "eng"]
    versions = [list(map(_part, found.iterfind("AbstractText"))) for found in abstracts if found not in foreign]
    document = from_versions(versions, fields, options)
    document.notes += [" ".join(filter(None, _part(part))) for found in foreign for part in found]
    document.notes += [_text(notice) for found in abstracts for notice in found.iterfind("CopyrightInformation")]
    return document


def _fields(article: Element, options: ReadOptions) -> Iterator[tuple[str, str]]:
    """The usual fields, then any other element that the user names."""
    asked = asked_for(options)
    for field, path in FIELDS + (FIELDS_ON_REQUEST if asked else ()):
        yield field, "; ".join(map(_value, article.iterfind(path)))
    yield FULL_NAMES, "; ".join(map(_full_name, AUTHORS(article)))
    for field in asked - {"year"}:  # most <Year> elements date the record, not the article
        yield field, "; ".join(_value(element) for element in article.iter() if name(element).lower() == field)


def _part(element: Element) -> AbstractSection:
    label, text = element.get("Label", "").strip().rstrip(":"), _text(element)
    return "" if label.upper() == "UNLABELLED" else label, plain(text) if "</" in text else text


def _full_name(author: Element) -> str:
    parts = {part.tag: part for part in author}
    if "CollectiveName" in parts:
        return as_group(_text(parts["CollectiveName"]))
    given = "ForeName" if "ForeName" in parts else "Initials"
    return ", ".join(parts[tag].text or "" for tag in ("LastName", given) if tag in parts)


def _value(element: Element) -> str:
    if element.tag == "Author":
        return " ".join(_text(part) for part in element if part.tag in NAME_PARTS)
    return " ".join(map(_text, element)) if element.tag == "PubDate" else _text(element)


def _text(element: Element) -> str:
    return " ".join((text_of(element) if len(element) else element.text or "").split())
