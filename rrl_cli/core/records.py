"""The records that pass between the stages."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Kind = Literal["judgment", "abstract"]
Span = tuple[int, int]
SEPARATE = ("dissent", "concurrence")  # the opinions that are not the court's
INDENTED, BLOCKQUOTE = "indented", "blockquote"  # what a reader can see of a quotation, short of a style that names one
SET_OFF = frozenset([INDENTED, BLOCKQUOTE])


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph of `Document.text`, with what its format says about it. No sentence crosses a block's edge.

    `opinion`, `voice` and `author` are only evidence: what the markup declares, or that the paragraph is `SET_OFF`.
    `annotate` decides the values that a row has.
    """

    start: int
    end: int
    paragraph_number: str = ""
    section: str = ""
    opinion: str = ""
    voice: str = ""
    author: str = ""


class Case(NamedTuple):
    """Which case a judgment decides. What is not known for sure is empty. `date` is ISO."""

    case_name: str = ""
    court: str = ""
    date: str = ""
    citation: str = ""
    docket: str = ""


class Reference(NamedTuple):
    """Where an abstract was published, in the same form whatever the database. `authors` are joined by "; "."""

    authors: str = ""
    year: str = ""
    journal: str = ""
    doi: str = ""
    pmid: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""


@dataclass(slots=True)
class Document:
    """One judgment or one abstract.

    A reader whose format marks paragraphs lists them in `blocks`, and text outside them is in no sentence.
    Without blocks, the splitter finds the paragraphs. With `presplit`, each block is exactly one sentence.
    `furniture` lists, in order and without overlap, what is in `text` but in no sentence's text: running heads,
    stamps, footnotes and their marks. `page_starts` holds the offset of each page, where the format has pages.
    Each of `warnings` continues a sentence that opens with the document's id.
    `case` and `reference` hold what the format's own metadata says.
    `note_offsets` is empty, or has the offset of each footnote's mark, or -1 where that is not known.
    A `bare` text came with no format to say whether it is a judgment or an abstract.
    """

    text: str
    doc_id: str = ""
    source: str = ""
    record_id: str = ""
    title: str = ""
    kind: Kind = "judgment"
    blocks: list[Block] = field(default_factory=list)
    presplit: bool = False
    notes: list[str] = field(default_factory=list)
    meta: dict[str, str] = field(default_factory=dict)
    furniture: list[Span] = field(default_factory=list)
    page_starts: list[int] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    case: Case = field(default_factory=Case)
    reference: Reference = field(default_factory=Reference)
    note_offsets: list[int] = field(default_factory=list)
    bare: bool = False


class Sentence(NamedTuple):
    """A sentence and its place. `start` and `end` are code-point offsets into the document's text.

    It is a tuple, in the order of a row's keys, because a run makes millions of them.
    """

    index: int  # type: ignore[assignment]
    start: int
    end: int
    page: int
    paragraph: int
    paragraph_number: str
    section: str
    opinion: str
    voice: str
    author: str
    text: str
