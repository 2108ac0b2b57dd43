"""Sentences, or runs of them, that can be read by themselves."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rrl_cli.core.labels import PART_OF
from rrl_cli.exports.brief.parts import BriefLine, place
from rrl_cli.exports.layout import paragraphs
from rrl_cli.exports.rows import StoredRow

BREAKS_OFF = re.compile(
    r"(?:[,;:–—-]|\b(?:and|or|(?:vs?|Mrs?|Ms|Dr|Nos?|ss?|Rs|Art|Sec|amend|pp?|paras?|viz|i\.e|e\.g)\.))$"
)
ITEM = r"\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{1,4})\)"
CARRIES_ON = re.compile(rf"(?:{ITEM} ?)?(?![ivx]*[.)] |[a-z][.)] )[a-z,;)]")
OPENS = re.compile(rf"(?:{ITEM} ?)?[\"'“‘(\[]*[^\W_]")
CLOSES = re.compile(r"(?<!\.\.)(?<!\. )[.?!][\"'”’)\] ]*(?:\[\d+\])?$")
ANNOUNCES = re.compile(r"\b(?:as follows|as under|thus|the following \w+|in these terms|in this way|are these)\W*$")
SIGNPOST = re.compile(
    r"(?:See|Cf|Ibid|Id|Ante|Supra|Infra|Post(?=,)|Accord|But see|Compare|E\.g)\b"
    r"|.{0,40}\bdelivered (?:by|the opinion)\b"
)
OWN_NUMBER = re.compile(r"(?:\[ ?([\d.]+) ?\]|¶ ?([\d.]+?)\.?|([\d.]+?)[.)]) +(?=\S)|(\d+) +(?=[A-Z])")
LOWER_CASE_WORD = re.compile(r"\b(?!(?:at|ante|post|supra|infra|ibid|id|et|seq|al|pp|nn|paras?|slip|op|vs)\b)[a-z]{2}")
ASIDE = re.compile(r"\([^()]*\)")
ITEMISED = re.compile(ITEM)
SURE = 0.6  # the least confidence in a label
SURE_PART = 0.85  # and in the part of a judgment, where there are sentences to spare
PROSE = 0.3  # the share of words in lower case, which a bare citation or a heading does not reach


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Neighbouring rows that are quoted together or not at all. The longest one gives the label.

    The label gives the brief's section, unless `section` names one.
    """

    rows: tuple[StoredRow, ...]
    text: str
    label: str
    confidence: float
    doubtful: bool
    section: str = ""

    @classmethod
    def of(cls, *rows: StoredRow) -> Excerpt:
        main = max(rows, key=lambda row: len(row.text))
        text = " ".join([_unnumbered(rows[0]), *(row.text for row in rows[1:])])
        return cls(rows, text, main.label, main.confidence, _in_doubt(main))

    @property
    def index(self) -> int:
        return self.rows[0].index

    def line(self, signed: bool) -> BriefLine:
        first = self.rows[0]
        marks = [place(first), first.author if signed else "", "doubtful" if self.doubtful else ""]
        return BriefLine(", ".join(filter(None, marks)), self.text)


def _in_doubt(row: StoredRow) -> bool:
    """Whether a flagged row may belong under another heading. Doubt about a kind of reasoning, or a side, is not."""
    part = PART_OF.get(row.label)
    if part not in ("facts", "arguments", "reasoning"):
        return row.review and row.confidence < SURE
    in_part = row.part_confidence if row.part == part else row.confidence
    return row.review and (in_part < SURE_PART or (part == "facts" and row.confidence < SURE))


def without_headings(rows: list[StoredRow]) -> list[StoredRow]:
    return [row for paragraph in paragraphs(rows) if not paragraph.is_heading for row in paragraph.rows]


def whole_excerpts(rows: Iterable[StoredRow]) -> list[Excerpt]:
    """Groups rows into excerpts that can be read alone, and leaves out the fragments.

    A lead-in is joined to its list, and a broken sentence to its rest.
    """
    return [excerpt for run in _runs(rows) if _is_whole((excerpt := Excerpt.of(*run)).text)]


def _runs(rows: Iterable[StoredRow]) -> Iterator[list[StoredRow]]:
    run: list[StoredRow] = []
    for row in rows:
        if run and not _continues(run, row):
            yield run
            run = []
        run.append(row)
    if run:
        yield run


def _continues(run: list[StoredRow], row: StoredRow) -> bool:
    last = run[-1]
    if not row.follows(last) or row.author != last.author:
        return False
    if last.paragraph_number and row.paragraph_number not in ("", last.paragraph_number):  # one place must serve
        return False
    next_item = len(run) > 1 and ITEMISED.match(last.text) and ITEMISED.match(row.text)
    return bool(next_item or _breaks_off(last.text) or CARRIES_ON.match(row.text))


def _breaks_off(text: str) -> bool:
    return bool(BREAKS_OFF.search(text[-12:]))


def _is_whole(text: str) -> bool:
    ending = text[-40:]
    starts = OPENS.match(text) and not CARRIES_ON.match(text) and not SIGNPOST.match(text)
    ends = CLOSES.search(ending) and not _breaks_off(text) and not ANNOUNCES.search(ending)
    paired = text.count("“") == text.count("”") and text.count('"') % 2 == 0 and text.count("(") <= text.count(")")
    return bool(starts and ends and paired) and _is_prose(text)


def _is_prose(text: str) -> bool:
    """Whether the text is a sentence and not a bare citation. Words such as "at", and brackets, do not count."""
    bare = ASIDE.sub("", text)
    return len(LOWER_CASE_WORD.findall(bare)) >= max(1, PROSE * len(bare.split()))


def _unnumbered(row: StoredRow) -> str:
    """The row's text without its paragraph number, which the line's place already gives."""
    number = OWN_NUMBER.match(row.text)
    return row.text[number.end() :] if number and row.paragraph_number in number.groups() else row.text
