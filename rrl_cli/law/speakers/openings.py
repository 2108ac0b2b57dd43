"""Which bylines open an opinion, and which are a heading, a running head, a vote or a line of a transcript."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice

from rrl_cli.core.records import SEPARATE
from rrl_cli.law.speakers.bylines import NEAR, Opinion, bylines_from
from rrl_cli.law.speakers.paragraphs import JudgmentParagraph
from rrl_cli.law.speakers.quotations import LEAD_IN
from rrl_cli.readers.layout.headings import is_prose
from rrl_cli.readers.layout.judges import cue

FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y)\b|\b[Ww]e (?:\w+ ){0,2}(?:dis|agree|concur|regret|voted)")
SPEAKER = re.compile(r"(?i)[\W\d]{0,9}(by )?the court")
LONGEST_COVER = 400  # paragraphs
LONGEST_ORDER = 12
LONGEST_PAGE = 15
LONGEST_INDEX = 30


def opinions_in(paragraphs: Sequence[JudgmentParagraph], quoted: set[int]) -> list[Opinion]:
    start, end = formal_judgment(paragraphs)
    found = [] if start is None else [Opinion(start, "majority", form="formal")]
    begun = False  # whether a byline has been seen that cannot be the reporter's
    for opinion in bylines_from(end, paragraphs, quoted):
        if found and found[-1].kind not in SEPARATE and _is_running_head(opinion, paragraphs):
            found[-1].kind = "majority"
            continue
        opens = _opens(opinion, paragraphs, found if begun or opinion.form != "announcement" else [])
        if opinion.form == "announcement" and opens and not begun:
            found.clear()
        elif found and (_is_summary_of(found[-1], opinion) or _is_vote_for(found[-1], opinion, paragraphs)):
            opinion.kind, opens = opinion.kind or found[-1].kind, True
            found.pop()
        elif opens and len(found) == 1 and _is_on_cover(found[0], opinion, paragraphs):
            found.clear()
        if opens:
            found.append(opinion)
            begun |= opinion.form in ("announcement", "signed")
    return found


def with_closing_order(opinions: list[Opinion], paragraphs: Sequence[JudgmentParagraph]) -> list[Opinion]:
    """Adds an opinion of the majority for the order that follows the last opinion of a divided bench."""
    if len(opinions) > 1:
        for index in range(max(opinions[-1].start + 2, len(paragraphs) - LONGEST_ORDER), len(paragraphs)):
            if cue("orders_by_majority").match(paragraphs[index].text.lstrip("0123456789. ")):
                titled = cue("orders").match(paragraphs[index - 1].text) is not None
                return [*opinions, Opinion(index - titled, "majority")]
    return opinions


def formal_judgment(paragraphs: Sequence[JudgmentParagraph]) -> tuple[int | None, int]:
    """Where a judgment that no judge signs starts and ends, as at Strasbourg and Luxembourg."""
    for index, paragraph in enumerate(paragraphs[:LONGEST_COVER]):
        if ("s the following" in paragraph.text or "decides as" in paragraph.text) and (
            formula := cue("starts").search(paragraph.text)
        ):
            if _follows_reasons(paragraphs, index):
                break
            start = min(index + (len(paragraph.text) - formula.end() < 60), len(paragraphs) - 1)
            ends = cue("ends").match
            return start, next((at for at in range(start, len(paragraphs)) if ends(paragraphs[at].text)), start)
    return None, 0


def _follows_reasons(paragraphs: Sequence[JudgmentParagraph], index: int) -> bool:
    """Whether a formula such as "makes the following order" is within a judgment, and not at the end of its cover."""
    above = [other for other in paragraphs[:index] if other.has_reasons]
    below = paragraphs[index:]
    numbers = (other.first.paragraph_number for other in below if other.numbered)
    counts_on = any(other.numbered for other in above) and next(numbers, "1") != "1"
    return counts_on or sum(len(other.text) for other in above) > sum(len(other.text) for other in below)


def _is_running_head(opinion: Opinion, paragraphs: Sequence[JudgmentParagraph]) -> bool:
    return not opinion.authors and paragraphs[opinion.start].text == "Opinion of the Court"


def _is_on_cover(earlier: Opinion, later: Opinion, paragraphs: Sequence[JudgmentParagraph]) -> bool:
    """Whether `earlier` is only a name on the cover, such as the judge below. Then no reasons stand between the two."""
    between = paragraphs[earlier.start + 1 : later.start]
    return earlier.form == "bare" and all(other.is_mostly_names or not other.has_reasons for other in between)


def _is_summary_of(earlier: Opinion, later: Opinion) -> bool:
    """Whether `earlier` only announces `later`: as a summary line, or as the name at the head of its page."""
    heads_page = earlier.form == "bare" and later.start - earlier.start < LONGEST_PAGE
    return (earlier.form == "summary" or heads_page) and later.form == "signed" and later.signers >= earlier.signers


def _is_vote_for(earlier: Opinion, later: Opinion, paragraphs: Sequence[JudgmentParagraph]) -> bool:
    """Whether `earlier` is only a line in a list of votes, which names the judge ahead of the byline `later`."""
    if later.form != "signed" or later.kind != earlier.kind or later.kind not in SEPARATE:
        return False
    if not earlier.signers & later.signers or _speaks_for_self(paragraphs, earlier.start):
        return False
    head = paragraphs[later.start].text
    return not any(other.text == head for other in paragraphs[later.start + 1 : later.start + 60])  # a running head


def _opens(opinion: Opinion, paragraphs: Sequence[JudgmentParagraph], earlier: list[Opinion]) -> bool:
    paragraph = paragraphs[opinion.start]
    above = paragraphs[opinion.start - 1] if opinion.start else None
    if opinion.form == "announcement":
        return _is_reporters(opinion, paragraphs, earlier)
    if above and earlier and above.text.endswith(LEAD_IN) and not above.byline and is_prose(above.text):
        return False
    current = earlier[-1] if earlier else None
    if current and opinion.kind in ("", current.kind) and set() < opinion.signers <= current.signers:
        return False  # a running head, or a signature
    if opinion.form == "unsigned":
        return _is_courts(paragraphs, opinion.start, current)
    if opinion.form == "title" and not _is_title(opinion, paragraphs, first=current is None):
        return False
    if opinion.form in ("signed", "summary") or current is None or current.form == "formal":
        return True
    if earlier[0].form == "announcement" and earlier[0].kind and not paragraph.text[:4].isupper():
        return False
    # In an opinion, a name or a title in lower case is more likely a heading about the court below.
    if paragraph.text[:4].isupper() or opinion.joined or _speaks_for_self(paragraphs, opinion.start):
        return True
    # But not if the paragraphs under it are numbered afresh.
    before = paragraphs[max(0, opinion.start - LONGEST_INDEX) : opinion.start]
    numbers = (other.first.paragraph_number for other in paragraphs[opinion.start : opinion.start + LONGEST_INDEX])
    return next(filter(None, numbers), "") == "1" and any(other.first.paragraph_number for other in before)


def _is_courts(paragraphs: Sequence[JudgmentParagraph], index: int, current: Opinion | None) -> bool:
    """Whether an unsigned byline opens the court's opinion. Inside an opinion, "THE COURT:" is from a transcript."""
    if not (speaker := SPEAKER.match(paragraphs[index].text)):
        return True
    if speaker[1] and len(paragraphs) - index <= NEAR:
        return True
    first = any(paragraph.first.paragraph_number == "1" for paragraph in paragraphs[index : index + 2])
    return current is None and (first or not _has_prose_above(paragraphs, index, 3))


def _has_prose_above(paragraphs: Sequence[JudgmentParagraph], index: int, count: int = 1) -> bool:
    prose = (at for at in range(index) if paragraphs[at].has_reasons)
    return index > LONGEST_COVER or len(list(islice(prose, count))) == count


def _is_reporters(opinion: Opinion, paragraphs: Sequence[JudgmentParagraph], earlier: list[Opinion]) -> bool:
    """Whether an announcement is the reporter's own, and not a judge's remark about another case.

    Judges also write "The judgment of the Court was delivered by Oke J." of the cases that they cite.
    """
    paragraph = paragraphs[opinion.start]
    assert paragraph.byline
    if not paragraph.byline.ambiguous:
        return True
    if earlier:
        return earlier[0].form == "announcement" and bool(opinion.joined)
    above = paragraphs[max(0, opinion.start - 3) : opinion.start + 1]
    names = [other for other in above if other.is_mostly_names]
    counsel = cue("appearances", re.IGNORECASE)
    return opinion.start < 3 or any(counsel.search(other.text[-200:]) for other in names) or not above[-2].has_reasons


def _is_title(opinion: Opinion, paragraphs: Sequence[JudgmentParagraph], first: bool) -> bool:
    """Whether a title opens an opinion, and is not in a table of contents or over the court's reply to a dissent."""
    if first and not _has_prose_above(paragraphs, opinion.start):
        text = paragraphs[opinion.start].text.lower()
        return not any(other.byline and other.text.lower() == text for other in paragraphs[opinion.start + 1 :])
    return bool(opinion.authors) or _speaks_for_self(paragraphs, opinion.start)


def _speaks_for_self(paragraphs: Sequence[JudgmentParagraph], start: int) -> bool:
    if any(cue("salutations").match(paragraph.text) for paragraph in paragraphs[start + 1 : start + 2]):
        return True
    below = [paragraph.text for paragraph in paragraphs[start + 1 : start + NEAR] if paragraph.has_reasons]
    return bool(below) and FIRST_PERSON.search(below[0][:400]) is not None
