"""Separate opinions under a byline that no court's file lists, known by a line of names above a judge's own words."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence

from rrl_cli.law.speakers.bylines import NEAR, Opinion
from rrl_cli.law.speakers.openings import formal_judgment
from rrl_cli.law.speakers.paragraphs import JudgmentParagraph
from rrl_cli.law.speakers.quotations import LEAD_IN
from rrl_cli.readers.layout.judges import cue, judges_at, named_in
from rrl_cli.readers.layout.opinions import kind_of

LONGEST = 250  # characters of a byline
OPENING = 600  # characters in which a judge says where they stand
FIRST_PERSON = re.compile(r"\b(?:I (?:[a-z]|too\b)|[Mm]y [a-z])|\b[Ww]e (?:\w+ ){0,2}(?:dis|agree|concur|regret|voted)")
STANCE = re.compile(r"(?i)\b(?:dissent(?:ing)?|concurr(?:ing|ence)|(?:separate|individual) opinion)\b")
# Words with capitals, and the few without that a byline has. It stops at the first word of a sentence.
NAMES = re.compile(
    r"(?:(?!(?:I|In|The|This|My|We|It|While|Although) [a-z])(?:[(\[]?[A-ZÀ-Þ][^\s:]*"
    r"|[(\[]?(?:of|by|and|in|part|with|whom|joins?|the|result|judgment"
    r"|opinion|members?|part(?:ial)?ly|specially|dissenting|concurring|only|but)\b\S{0,3}|[&–—-]):?(?: |$))+"
)
JUDGE = re.compile(
    r"(?i:\b(?:judges?|justices?|members?|arbitrator|commissioner)\b)|\b[A-Z.]{0,4}J\.?[A-Z.]{0,5}(?![\w’'])"
)
JOINERS = re.compile(r"\([^()]*\b[A-Z]*J[A-Z.]*\b[^()]*\)")  # as in "(Rao JA concurring)"
TITLE = re.compile(r"(?i).*?\b(?:opinion|dissent|delivered)(?: of| by|:) (?:committee members? )?(?:m[rs]s?\.? )?")


def with_unlisted(found: list[Opinion], paragraphs: Sequence[JudgmentParagraph], quoted: set[int]) -> list[Opinion]:
    """Adds an opinion for each such line that has reasons above it, and is not the head of a page of the same one."""
    for index in range(formal_judgment(paragraphs)[1], len(paragraphs)):
        if paragraphs[index].start in quoted or not (opinion := _opened_at(paragraphs, index)):
            continue
        place = bisect_right(found, index, key=lambda other: other.start)
        current = found[place - 1] if place else Opinion(0)
        if place < len(found) and not _has_reasons(paragraphs[index : found[place].start]):
            continue
        if not _has_reasons(paragraphs[current.start : index]):
            if place and not _has_reasons(paragraphs[current.start : current.start + 1]):
                current.kind = current.kind or opinion.kind
            continue
        same = opinion.signers <= current.signers if opinion.authors else opinion.kind in ("", current.kind)
        if not same or not (opinion.authors or opinion.kind):
            found.insert(place, opinion)
    return found


def _has_reasons(paragraphs: Sequence[JudgmentParagraph]) -> bool:
    return any(paragraph.has_reasons for paragraph in paragraphs)


def _opened_at(paragraphs: Sequence[JudgmentParagraph], index: int) -> Opinion | None:
    text = paragraphs[index].text
    names = NAMES.match(text, 0, LONGEST)
    if not names or " " not in (line := names[0].strip()) or paragraphs[index].first.voice:
        return None
    rest, stance = text[names.end() :], STANCE.search(own := JOINERS.sub("", line))
    if not (JUDGE.search(line) or (stance and TITLE.match(line))):
        return None
    if rest and not (line.endswith((":", ")", "—", "–", "-")) or line.isupper() or (stance and line.endswith("."))):
        return None
    above = paragraphs[index - 1]
    if rest[:1].islower() or (index and above.text.endswith(LEAD_IN) and above.has_reasons):
        return None
    below = [rest, *(paragraph.text for paragraph in paragraphs[index + 1 : index + NEAR])]
    words = " ".join(below)[:OPENING]
    if not (cue("separately").search(words) or (stance and FIRST_PERSON.search(words))):
        return None
    if not rest and not any(paragraph.has_reasons for paragraph in paragraphs[index + 1 : index + 3]):
        return None
    title = TITLE.match(line)
    authors = named_in(line)[:1] or judges_at(line, title.end() if title else 0, titled=True)[0][:1]
    return Opinion(index, kind_of(own), authors, form="signed") if authors or stance else None
