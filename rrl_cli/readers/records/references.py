"""Where a record was published, from wherever its database puts each fact."""

from __future__ import annotations

import re
from urllib.parse import unquote

from rrl_cli.core.records import Reference
from rrl_cli.readers.fields import AUTHORS, DOI, JOURNAL, PMID, WHOLE_NUMBER, Fields
from rrl_cli.readers.records.authors import FULL_NAMES, authors_in
from rrl_cli.readers.records.markup import one_line, plain

LINKS = ("ur", "url", "l2", "link", "links", "lk", "doilink", "fulltextlink", "externalurl", "aid", "lid")
NOTES = ("n1", "note", "notes", "extra")
ACCESSION = ("an", "accessionnumber", "ui")
DATABASE = ("db", "dp", "database", "databasename", "databaseprovider", "archive", "librarycatalog")
FIRST_PAGE = ("bp", "fpage")
LAST_PAGE = ("ep", "lpage", "pageend", "endpage", "lastpage")
DASH = re.compile(r" ?[-‐‑–—]+ ?")
ISSN = re.compile(r"\d{4}-\d{3}[\dX]")  # what `IS` holds in Ovid

A_DOI = r"(10\.\d+(?:\.\d+)*(?:/|%2[Ff])\S+)"
# The fields to look in, and what to look for there. EBSCO uses L3, and older exports M3.
DOI_PLACES = (
    ((*DOI, "itemdoi", "articledoi", "idsdoi", "prismdoi", "digitalobjectidentifier"), re.compile(rf"(?<!\d){A_DOI}")),
    (("l3", "m3"), re.compile(rf"\A(?:doi: ?|https?://(?:dx\.)?doi\.org/)?{A_DOI}", re.IGNORECASE)),
    (LINKS, re.compile(rf"(?:\A|\s)https?://(?:dx\.|www\.)?doi\.org/{A_DOI}")),
    (NOTES, re.compile(rf"^doi: ?{A_DOI}", re.IGNORECASE | re.MULTILINE)),
)
A_PMID = r"([1-9]\d{0,8})"
PUBMED_LINK = rf"(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/pubmed)/{A_PMID}\b"
NUMBER = re.compile(rf"\A\s*{A_PMID}\s*\Z")
PMID_PLACES = (
    ((*PMID, "idspmid", "pubmed"), re.compile(rf'(?i)\A(?:="|pubmed|pmid|nlm|[\s:])*{A_PMID}(?:\.0)?(?![\w.])')),
    ((*PMID, "idspmid", *LINKS), re.compile(PUBMED_LINK)),
    (("c3", "ut", "utuniquewosid", *ACCESSION), re.compile(rf"\b(?:PUBMED |MEDLINE:|PMID:? ?){A_PMID}\b")),
    (("u1", "u2"), re.compile(rf"\b{A_PMID} ?\[(?:PMID|pmid)\]")),
    (LINKS, re.compile(rf"ovidweb\.cgi\?\S{{0,60}}&D=(?:med|prem|mes)\w*&\S{{0,20}}AN={A_PMID}\b")),
)
# These put a bare PMID in a field that other databases use for numbers of their own.
PMID_BY_DATABASE = (
    (re.compile(r"\bembase\b", re.IGNORECASE), ("c5",)),
    (re.compile(r"\bscopus\b", re.IGNORECASE), ("c2",)),
    (re.compile(r"\b(?:nlm|pubmed|cmedm|mnh|mdc)\b|medline", re.IGNORECASE), ACCESSION),
    (re.compile(r"\bovid medline", re.IGNORECASE), ("id",)),
)
NOTED_PMID = re.compile(rf"\bPMID: ?(?:NLM)?{A_PMID}\b")
OTHER_WORK = re.compile(r"\b(?:erratum|comment|update|retraction|correction|republished)\w* (?:in|on|of|for)\b", re.I)
# Cochrane calls the journal the source. Others mean the database by that.
NO_JOURNAL = re.compile(
    r"\b(?:scopus|pubmed|medline|embase|cinahl|psycinfo|web of science|wos|ovid|ebsco\w*|proquest|scholar|crossref"
    r"|openalex|unknown)\b|\A(?:central|cochrane|\d+|med|pmc|ppr|agr|cba|pat|eth|ctx|hir|nbk)\Z|://|\.[a-z]{3,5}\Z",
    re.IGNORECASE,
)
CITED_YEAR = re.compile(r" \(((?:19|20)\d\d)\) \d")  # Embase: "Gut (2014) 3:1"
CITED_PLACES = (
    re.compile(r" \(\d{4}\) (\d+)(?::([^()]{1,20}))? \((\w+(?:-\w+)?)\)"),  # Embase: "Gut (2014) 3:1 (5-9)"
    re.compile(r"\. (\d+)(?:\(([^()]{1,20})\))?:(\w+(?:-\w+)?), \d{4}"),  # Ovid: "Gut. 3(1):5-9, 2014"
)
CITATION_TAIL = re.compile(r"\.? \(\d{4}\)|\. (?:Conference:|Vol\b|\(?\d)")


def reference_of(fields: Fields) -> Reference:
    authors = authors_in(plain(fields.first((FULL_NAMES, *AUTHORS))))
    cited = CITED_YEAR.search(fields.first(("source",)))
    year = fields.year() or (cited[1] if cited else "")
    return Reference(authors, year, _journal(fields), _doi(fields), _pmid(fields), *_place(fields))


def _place(fields: Fields) -> list[str]:
    """The volume, the issue and the pages, from their own fields or else from a citation."""
    volume, issue = (_number(fields.get(name)) for name in ("volume", "issue"))
    own = volume, "" if ISSN.match(issue) else issue, _pages(fields)
    matches = (pattern.search(source) for source in fields.each(("source", "so")) for pattern in CITED_PLACES)
    cited = next((match.groups("") for match in matches if match), ("", "", ""))
    return [value or other for value, other in zip(own, cited, strict=True)]


def _pages(fields: Fields) -> str:
    """The pages as "5-9". In Web of Science, which has `UT`, `PG` counts the pages and `SP` names a sponsor."""
    first = _number(fields.first(FIRST_PAGE) or ("" if fields.first(("ut",)) else fields.get("pages")))
    first, last = DASH.sub("-", first), _number(fields.first(LAST_PAGE))
    return f"{first}-{last}" if first and last and last != first and "-" not in first else first


def _number(value: str) -> str:
    return WHOLE_NUMBER.sub(r"\1", one_line(value))


def _journal(fields: Fields) -> str:
    named = fields.first(JOURNAL)
    if named and named != fields.first(("so",)):
        return one_line(named)
    source = one_line(named or (fields.first(("source",)) if fields.first(AUTHORS) else ""))
    return CITATION_TAIL.split(source, 1)[0] if named or not NO_JOURNAL.search(source) else ""


def _doi(fields: Fields) -> str:
    doi = _found(fields, DOI_PLACES)
    return unquote(doi.replace("&lt;", "<").replace("&gt;", ">")).rstrip('.,;"')


def _pmid(fields: Fields) -> str:
    if pmid := _found(fields, PMID_PLACES):
        return pmid
    database = " ".join(fields.each(DATABASE))
    if pmid := _found(
        fields, tuple((names, NUMBER) for pattern, names in PMID_BY_DATABASE if pattern.search(database))
    ):
        return pmid
    for note in fields.each(NOTES):
        if "PMID" in note and (found := NOTED_PMID.search(note)) and not OTHER_WORK.search(note, 0, found.start()):
            return found[1]
    return ""


def _found(fields: Fields, places: tuple[tuple[tuple[str, ...], re.Pattern[str]], ...]) -> str:
    matches = (pattern.search(value) for names, pattern in places for value in fields.each(names))
    return next((match[1] for match in matches if match), "")
