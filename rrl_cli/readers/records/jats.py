"""The abstracts of JATS articles, as PubMed Central and publishers supply them. An article's body is not read."""

from __future__ import annotations

from collections.abc import Iterator

from rrl_cli.core.errors import InputError
from rrl_cli.core.records import Document
from rrl_cli.readers.fields import ABSTRACT, Fields, asked_for, key
from rrl_cli.readers.records.abstracts import AbstractSection, documents, from_fields, from_versions
from rrl_cli.readers.records.authors import as_group
from rrl_cli.readers.records.markup import check_length, streamed, text_of
from rrl_cli.readers.source import ReadOptions, Source
from rrl_cli.readers.xml import Element, name

LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
FIELDS = (
    ("title", "article-meta/title-group/article-title"),
    ("pmid", "article-meta/article-id[@pub-id-type='pmid']"),
    ("doi", "article-meta/article-id[@pub-id-type='doi']"),
    ("pmc", "article-meta/article-id[@pub-id-type='pmc']"),
    ("pmc", "article-meta/article-id[@pub-id-type='pmcid']"),
    ("journal", "journal-meta//journal-title"),
    ("journal", "journal-meta/journal-id[@journal-id-type='nlm-ta']"),
    ("year", "article-meta/pub-date[@pub-type='ppub']/year"),
    ("year", "article-meta/pub-date[@pub-type='collection']/year"),
    ("year", "article-meta/pub-date[@date-type='collection']/year"),
    ("year", "article-meta/pub-date/year"),
    *((name, f"article-meta/{name}") for name in ("volume", "issue", "fpage", "lpage")),
)
NO_PROSE = ("object-id", "fig", "table-wrap", "fn", "supplementary-material", "media", "graphic", "kwd-group")


def read(source: Source) -> Iterator[Document | InputError]:
    articles = streamed(source.stream, source.options.limits, ("article",))
    return documents(articles, lambda article: _document(article, source.options))


def _document(article: Element, options: ReadOptions) -> Document:
    front = article.find("{*}front")
    if front is None:
        raise InputError("is an article with no <front>, where its title and abstract would be")
    check_length(front, options.limits)
    for element in front.iter("{*}*"):
        element.tag = name(element)
    fields = Fields(_fields(front, options))
    if options.text_field and key(options.text_field) not in ABSTRACT:
        return from_fields(fields, options)
    abstracts = sorted(front.xpath("article-meta/abstract | article-meta/trans-abstract"), key=_rank)
    document = from_versions([list(_parts(abstract, "")) for abstract in abstracts], fields, options)
    aside = [element for abstract in abstracts for element in abstract.iter(*NO_PROSE)]
    document.notes += filter(None, map(text_of, aside + front.findall("article-meta//copyright-statement")))
    return document


def _rank(abstract: Element) -> tuple[bool, bool]:
    """A sort key for abstracts: English first, and the main one before teasers, highlights and lay summaries."""
    language = abstract.get(LANGUAGE) or next(abstract.iterancestors("{*}article")).get(LANGUAGE, "en")
    return not language.lower().startswith("en"), abstract.get("abstract-type") not in (None, "structured", "main")


def _fields(front: Element, options: ReadOptions) -> Iterator[tuple[str, str]]:
    """The usual fields, then any other element that the user names."""
    yield from ((field, text_of(found, ("xref", "fn"))) for field, path in FIELDS for found in front.iterfind(path))
    authors = front.xpath("article-meta/contrib-group/contrib[not(@contrib-type) or @contrib-type='author']")
    yield "authors", "; ".join(filter(None, map(_author, authors)))
    yield "keywords", "; ".join(map(text_of, front.iter("kwd")))
    for field in asked_for(options):
        yield field, "; ".join(text_of(element) for element in front.iter("{*}*") if key(element.tag) == field)


def _author(contributor: Element) -> str:
    if (group := contributor.find("collab")) is not None:
        return as_group(text_of(group, ("contrib-group", "xref")))
    parts = (contributor.find(f".//{part}") for part in ("surname", "given-names"))
    named = ", ".join(text_of(part) for part in parts if part is not None)
    return named or "".join(map(text_of, contributor.iterfind("string-name")))


def _parts(section: Element, outer: str) -> Iterator[AbstractSection]:
    heading = " ".join(text_of(child) for child in section if child.tag in ("label", "title")).rstrip(":. ")
    if section.find("sec") is None:
        for own in section.xpath("label | title"):
            own.clear(keep_tail=True)
        yield heading or outer, text_of(section, NO_PROSE)
        return
    if heading and section.find("p") is None:
        yield heading, ""
    for child in section:
        if child.tag == "sec":
            yield from _parts(child, heading)
        elif name(child) not in ("", "label", "title", *NO_PROSE):
            yield heading, text_of(child, NO_PROSE)
