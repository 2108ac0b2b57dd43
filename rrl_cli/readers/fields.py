"""A record's fields, whatever the export calls them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache

from rrl_cli.readers.source import ReadOptions

# What RIS, MEDLINE, BibTeX, Scopus, Web of Science, Embase, IEEE, Zotero and others call each field, as `key` has it.
ABSTRACT = ("abstract", "ab", "n2", "abstractnote", "abstracttext", "oab")
TEXT = (*ABSTRACT, "text")
PMID = ("pmid", "pubmedid", "pm", "medlinepmid")
DOI = ("doi", "do", "di")
OWN_ID = ("id", "recordid", "docid", "key", "ut", "utuniquewosid", "eid", "an", "accessionnumber", "paperid")
TITLE = (
    *("title", "ti", "t1", "articletitle", "documenttitle", "primarytitle", "titleprimary", "itemtitle", "bti"),
    *("papertitle", "displayname"),
)
AUTHORS = (
    *("authors", "author", "au", "a1", "authornames", "authorsprimary", "primaryauthors", "authorfullnames"),
    *("authorshipsauthordisplayname", "authorstring", "creator", "creators", "groupauthors", "corporateauthors"),
)
DATE = (
    *("year", "py", "y1", "publicationyear", "pubyear", "publishedyear", "yearpublished", "yr", "dp", "date"),
    *("publicationdate", "pubdate", "datepublished", "dateofpublication", "coverdate", "issued", "published"),
    *("earlyaccessdate", "ea", "da"),
)
JOURNAL = (
    *("journal", "jt", "jf", "t2", "jo", "sourcetitle", "publicationtitle", "journaltitle", "journalbook"),
    *("periodicalfull", "journalname", "containertitle", "secondarytitle", "primarylocationsourcedisplayname", "jn"),
    *("ja", "ta", "j2", "j1", "periodicalabbrev", "titlesecondary", "publication", "publicationname", "venue"),
    *("booktitle", "so"),
)
IDENTIFYING = frozenset((*TITLE, *PMID, *DOI, *OWN_ID))
ALIASES = {
    "abstract": ABSTRACT,
    "pmid": PMID,
    "doi": DOI,
    "title": TITLE,
    "journal": JOURNAL,
    "authors": AUTHORS,
    "author": AUTHORS,
    "keywords": ("kw", "ot", "authorkeywords", "de", "manualtags"),
    "volume": ("vl", "vi", "vo", "journalvolume", "bibliovolume"),
    "issue": ("ip", "is", "issuenumber", "journalissue", "biblioissue", "number"),
    "pages": ("pg", "page", "sp", "bp", "pagestart", "startpage", "firstpage"),
    "url": ("ur", "link", "plink", "externalurl"),
}
WHOLE_NUMBER = re.compile(r"\A(\d+)\.0\Z")  # how pandas saves a column of PMIDs that has gaps
RESOLVER = re.compile(r"\A(?:https?://(?:dx\.)?doi\.org/|doi: ?)(?=10\.)", re.IGNORECASE)
YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?=(?:[01]\d[0-3]\d)?(?!\d))")
PROSE = re.compile(r"[a-z]{2} [a-z]{3,}[.?!] [A-Z]")
NO_PROSE = {*TITLE, *AUTHORS, *JOURNAL, "source", "publisher", "conferencename", "citation", "references", "notes"}
NO_PROSE |= {"note", "address", "authoraddress", "affiliations", "fundingtexts", "shorttitle", "originaltitle"}
SHORTEST_ABSTRACT = 40


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """A field's name normalised for comparing, so that `PubMed ID`, `pubmed_id` and `PUBMEDID` are the same."""
    return "".join(filter(str.isalnum, name.casefold())) or name.strip()


class Fields:
    """Values by name. Of several under one name, the first that is not blank counts."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._values: dict[str, str] = {}
        for name, value in pairs:
            if value.strip():
                self._values.setdefault(key(name), value)

    def first(self, names: Iterable[str]) -> str:
        return next(self.each(names), "")

    def each(self, names: Iterable[str]) -> Iterator[str]:
        return filter(None, map(self._values.get, names))

    def longest(self) -> int:
        return max(map(len, self._values.values()), default=0)

    def year(self) -> str:
        return next((found[0] for value in self.each(DATE) if (found := YEAR.search(value))), "")

    def get(self, name: str) -> str:
        """The field of that name, or else the one that means the same in this export."""
        wanted = key(name)
        if wanted in self._values:
            return self._values[wanted].strip()
        if wanted == "issue" and "own" in self._values:  # in MEDLINE, IS is the ISSN
            return self.first(("ip",))
        return self.year() if wanted == "year" else self.first(ALIASES.get(wanted, ())).strip()

    def record_id(self, options: ReadOptions, usual: Sequence[str] = (*PMID, *DOI, *OWN_ID)) -> str:
        value = self.get(options.id_field) if options.id_field else self.first(usual).strip()
        return WHOLE_NUMBER.sub(r"\1", value if options.id_field else RESOLVER.sub("", value))


def text_names(options: ReadOptions) -> tuple[str, ...]:
    if options.text_field is None:
        return TEXT
    wanted = key(options.text_field)
    return (wanted, *ALIASES.get(wanted, ()))


def asked_for(options: ReadOptions) -> set[str]:
    """The fields that the user named."""
    return {key(field) for field in (*options.keep, options.id_field, options.text_field) if field}


def holds_prose(pairs: Iterable[tuple[str, str]]) -> bool:
    """Whether any field reads as prose, so that the record may have its abstract under an unknown name."""
    unknown = (value for name, value in pairs if key(name) not in NO_PROSE)
    return any(len(value) > SHORTEST_ABSTRACT and PROSE.search(value) for value in unknown)


def with_summary_as_abstract(names: Sequence[str], wanted: Collection[str]) -> list[str]:
    """The columns of a further table in a file of abstracts. There, a summary beside a title is the abstract."""
    keys = set(map(key, names))
    renames = "abstract" in wanted and keys.isdisjoint(wanted) and not keys.isdisjoint(TITLE)
    return ["abstract" if renames and key(name) == "summary" else name for name in names]


def is_export_header(names: Sequence[str], options: ReadOptions) -> bool:
    """Whether a line that names the text is a table's header, rather than prose with the word in it."""
    return len(names) > 1 and bool(options.text_field or IDENTIFYING.intersection(map(key, names)))
