"""PubMed XML, from a search or a baseline file, an article at a time."""

from __future__ import annotations

from collections.abc import Iterator

from rrl_cli.core.records import Document
from rrl_cli.readers.fields import ABSTRACT, Fields, key
from rrl_cli.readers.records.abstracts import Part, from_fields, from_parts
from rrl_cli.readers.source import ReadOptions, Source
from rrl_cli.readers.xml import Element, closed_elements, free, name

ARTICLES = ("PubmedArticle", "PubmedBookArticle")
FIELDS = (
    ("pmid", "*/PMID"),
    ("doi", "*/ArticleIdList/ArticleId[@IdType='doi']"),
    ("doi", "*/Article/ELocationID[@EIdType='doi']"),
    ("title", "*/Article/ArticleTitle"),
    ("title", "BookDocument/ArticleTitle"),
    ("title", "BookDocument/Book/BookTitle"),
)
FIELDS_ON_REQUEST = (
    ("pmc", "*/ArticleIdList/ArticleId[@IdType='pmc']"),
    ("journal", "*/Article/Journal/Title"),
    ("date", "*//PubDate"),
    ("authors", "*//AuthorList/Author"),
    ("keywords", "*/KeywordList/Keyword"),
    ("mesh", "*/MeshHeadingList/MeshHeading/DescriptorName"),
)
ABSTRACTS = ("*/Article/Abstract", "BookDocument/Abstract", "*/OtherAbstract[@Language='eng']")
NAME_PARTS = ("LastName", "Initials", "CollectiveName")


def read(source: Source) -> Iterator[Document]:
    for element in closed_elements(source.stream, source.options.limits):
        if element.tag in ARTICLES:
            yield _document(element, source.options)
            free(element)


def _document(article: Element, options: ReadOptions) -> Document:
    fields = Fields(_fields(article, options))
    if options.text_field and key(options.text_field) not in ABSTRACT:
        return from_fields(fields, options)
    abstract = next((found for path in ABSTRACTS if (found := article.find(path)) is not None), None)
    if abstract is None:
        return from_parts([], fields, options)
    document = from_parts([_part(part) for part in abstract.iterfind("AbstractText")], fields, options)
    document.notes += map(_text, abstract.iterfind("CopyrightInformation"))
    return document


def _fields(article: Element, options: ReadOptions) -> Iterator[tuple[str, str]]:
    """The usual fields, then any other element that the user names."""
    asked = {key(field) for field in (*options.keep, options.id_field, options.text_field) if field}
    for field, path in FIELDS + (FIELDS_ON_REQUEST if asked else ()):
        yield field, "; ".join(map(_value, article.iterfind(path)))
    for field in asked - {"year"}:  # most <Year> elements date the record, not the article
        yield field, "; ".join(_value(element) for element in article.iter() if name(element).lower() == field)


def _part(element: Element) -> Part:
    label = element.get("Label", "").strip().rstrip(":")
    return "" if label.upper() == "UNLABELLED" else label, _text(element)


def _value(element: Element) -> str:
    if element.tag == "Author":
        return " ".join(_text(part) for part in element if part.tag in NAME_PARTS)
    return " ".join(map(_text, element)) if element.tag == "PubDate" else _text(element)


def _text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())
