"""A record's fields, whatever the export calls them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from rrl_cli.readers.source import ReadOptions

# What RIS, MEDLINE, BibTeX, Scopus, Web of Science, Embase, IEEE, Zotero and others call each field, as `key` has it.
ABSTRACT = ("abstract", "ab", "n2", "abstractnote", "abstracttext", "oab")
TEXT = (*ABSTRACT, "text")
PMID = ("pmid", "pubmedid", "pm", "medlinepmid")
DOI = ("doi", "do", "di")
OWN_ID = ("id", "recordid", "docid", "key", "ut", "utuniquewosid", "eid", "an", "accessionnumber")
ALIASES = {
    "abstract": ABSTRACT,
    "pmid": PMID,
    "doi": DOI,
    "title": ("ti", "t1", "articletitle", "documenttitle", "primarytitle", "itemtitle", "bti"),
    "year": ("py", "y1", "publicationyear", "pubyear", "dp", "date", "da"),
    "journal": ("jt", "jf", "t2", "jo", "sourcetitle", "publicationtitle", "journaltitle", "journalbook", "so"),
    "authors": ("author", "au", "a1", "authornames"),
    "author": ("authors", "au", "a1", "authornames"),
    "keywords": ("kw", "ot", "authorkeywords", "de"),
}
WHOLE_NUMBER = re.compile(r"\A(\d+)\.0\Z")  # how pandas saves a column of PMIDs that has gaps
RESOLVER = re.compile(r"\A(?:https?://(?:dx\.)?doi\.org/|doi: ?)(?=10\.)", re.IGNORECASE)
YEAR = re.compile(r"\d{4}")


def key(name: str) -> str:
    """Makes one name of `PubMed ID`, `pubmed_id` and `PUBMEDID`."""
    return "".join(filter(str.isalnum, name.casefold())) or name.strip()


class Fields:
    """Values by name. Of several under one name, the first that is not blank counts."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._values: dict[str, str] = {}
        for name, value in pairs:
            if value.strip():
                self._values.setdefault(key(name), value)

    def first(self, names: Iterable[str]) -> str:
        return next((self._values[name] for name in names if name in self._values), "")

    def get(self, name: str) -> str:
        """The field of that name, or else the one that means the same in this export."""
        wanted = key(name)
        if wanted in self._values:
            return self._values[wanted].strip()
        value = self.first(ALIASES.get(wanted, ())).strip()
        return year[0] if wanted == "year" and (year := YEAR.search(value)) else value

    def record_id(self, options: ReadOptions, usual: Sequence[str] = (*PMID, *DOI, *OWN_ID)) -> str:
        value = self.get(options.id_field) if options.id_field else self.first(usual).strip()
        return WHOLE_NUMBER.sub(r"\1", value if options.id_field else RESOLVER.sub("", value))


def text_names(options: ReadOptions) -> tuple[str, ...]:
    if options.text_field is None:
        return TEXT
    wanted = key(options.text_field)
    return (wanted, *ALIASES.get(wanted, ()))


def is_export_header(names: Sequence[str], options: ReadOptions) -> bool:
    """Whether a line that names the text is a table's header, rather than prose with the word in it."""
    telling = {"title", *ALIASES["title"], *PMID, *DOI, *OWN_ID}
    return len(names) > 1 and bool(options.text_field or telling.intersection(map(key, names)))
