"""Which sentences may be cited by the paragraph number that they carry.

A row carries the last number that was found above it. That is not its own in an appendix, in an order or a footnote
that follows the numbered paragraphs, or after a paragraph whose number was missed.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, takewhile

from rrl_cli.exports.appendices import appendices
from rrl_cli.exports.rows import DocumentRows, StoredRow

LEADS_ON = re.compile(r"(?:[,;:–—-]|\b[a-z]+)$")
FORMAL = re.compile(r"(?i:on th[eo]se grounds|for these reasons)\W*(?:THE [A-Z]{4}|$)|\W*(?i:orders?)\W*$")


def placed(document: DocumentRows) -> list[StoredRow]:
    """All the document's rows, without the numbers that would mislead a reader who looked them up."""
    rows = document.whole()
    if len(rows) > 1 and rows[0].paragraph == rows[-1].paragraph:  # "1st paragraph" would help nobody to find a line
        rows = [replace(row, paragraph=0) for row in rows]
    if not (document.is_judgment and any(row.paragraph_number for row in rows)):
        return rows
    own = {row.index for opinion in _opinions(rows) for row in _numbered(opinion)}
    own -= appendices(rows, document.outcome.sentences).keys()
    return [row if row.index in own else replace(row, paragraph_number="") for row in rows]


def _opinions(rows: list[StoredRow]) -> list[list[StoredRow]]:
    """The rows of each opinion, with those that are nobody's, such as the reporter's, wherever they interrupt it."""
    opinions: dict[tuple[str, str], list[StoredRow]] = {}
    whose = "", ""
    for row in rows:
        whose = (row.opinion, row.author) if row.opinion or row.author else whose
        opinions.setdefault(whose, []).append(row)
    return list(opinions.values())


def _numbered(opinion: list[StoredRow]) -> Iterator[StoredRow]:
    """The rows whose number is their own. One that comes again after the highest is an endnote's or an item's."""
    runs = [list(run) for number, run in groupby(opinion, key=lambda row: row.paragraph_number) if number]
    numbers = [run[0].paragraph_number for run in runs]
    highest = max(reversed(range(len(runs))), key=lambda at: _major(numbers[at]), default=0)
    used = set(numbers[:highest])
    for at, (run, following) in enumerate(zip(runs, [*numbers[1:], ""], strict=False)):
        if at <= highest or numbers[at] not in used:
            yield from run if _is_next(numbers[at], following) else _surely_within(run)


def _major(number: str) -> int:
    whole = number.partition(".")[0]
    return int(whole) if whole.isdecimal() else 0


def _is_next(number: str, following: str) -> bool:
    return bool(following) and _major(following) - _major(number) in ((1,) if number.isdecimal() else (0, 1))


def _surely_within(run: list[StoredRow]) -> Iterator[StoredRow]:
    """Of a paragraph whose end is not known, the first block and any that it leads into, up to the next number."""
    after = _major(run[0].paragraph_number) + 1
    mark = re.compile(rf"\[ ?{after} ?\]|¶ ?{after}\b|(?<![\w,.$/-]){after}\.? +[A-Z“\"]")
    last = run[0]
    yield last
    for row in takewhile(lambda row: not (mark.search(row.text) or FORMAL.match(row.text)), run[1:]):
        if row.paragraph != last.paragraph and not LEADS_ON.search(last.text[-20:]):
            return
        yield (last := row)
