"""What a reporter or a registry wrote: the cover sheet, the headnote and the lines at an opinion's foot."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from rrl_cli.core.records import SEPARATE
from rrl_cli.law.speakers.bylines import Opinion
from rrl_cli.law.speakers.paragraphs import JudgmentParagraph
from rrl_cli.readers.layout.headings import USUAL
from rrl_cli.readers.layout.judges import cue

LONGEST_SHEET = 40  # paragraphs
LONGEST_COVER = 1500  # characters of prose


def front_matter(paragraphs: Sequence[JudgmentParagraph], opinions: Sequence[Opinion]) -> int:
    """How many paragraphs come before the first that a judge wrote."""
    limit = opinions[0].start if opinions else len(paragraphs)
    prose = next((index for index in range(limit) if paragraphs[index].has_reasons), None)
    if prose is None:
        return limit if opinions else 0
    if opinions and opinions[0].form == "announcement":
        return _end_of_report(paragraphs, limit)
    if opinions and _is_all_front(paragraphs, prose, opinions[0]):
        return limit
    if any(_opens_headnote(paragraph) for paragraph in paragraphs[: prose + 1]):
        prose = _end_of_headnote(paragraphs, prose, limit)
    while prose and _heads_reasons(paragraphs[prose - 1]):
        prose -= 1
    names = (other.text for other in paragraphs[:prose] if other.is_mostly_names)
    return prose if any(map(cue("captions", re.IGNORECASE).search, names)) else 0


def _end_of_report(paragraphs: Sequence[JudgmentParagraph], limit: int) -> int:
    """The paragraph at which a law report's front matter ends.

    A report names counsel last. If much prose stands between them and the first announcement, that is an opinion too.
    """
    length = 0
    for index in reversed(range(limit)):
        paragraph = paragraphs[index]
        if paragraph.is_mostly_names and cue("appearances", re.IGNORECASE).search(paragraph.text[:200]):
            return index + 1 if length > LONGEST_COVER else limit
        if _opens_headnote(paragraph):
            break
        length += len(paragraph.text)
    return limit


def _is_all_front(paragraphs: Sequence[JudgmentParagraph], prose: int, first: Opinion) -> bool:
    """Whether the prose above the first byline is a reporter's, and not an opinion that nobody signed."""
    if first.form == "formal":
        return True
    above = paragraphs[: first.start]
    headnote = next((index for index, other in enumerate(above) if _opens_headnote(other)), None)
    reasons = [other for other in above[prose:] if other.has_reasons and not other.byline]
    length = sum(len(other.text) for other in reasons)
    rest = sum(len(other.text) for other in paragraphs[first.start :])
    delivered = first.kind == "majority" and first.form in ("signed", "summary")
    if length > max(LONGEST_COVER, 2 * rest) and not (delivered and headnote is not None):
        return False  # a byline so near the end may be a signature, or a later judge's
    if first.kind in SEPARATE:
        return headnote is not None and above[headnote].text[:4].lower() == "held"
    if delivered:
        return ", after " not in paragraphs[first.start].text[:80]  # "after stating the case", which is above
    if headnote is not None and (headnote <= prose or not any(other.numbered for other in above[:headnote])):
        return True
    if first.form == "unsigned" or any(cue("orders").match(other.text) for other in above[:prose]):
        return length < rest
    return length < min(rest, max(LONGEST_COVER, rest / 10)) and not any(
        other.numbered and len(other.text) > 200 for other in reasons
    )


def _opens_headnote(paragraph: JudgmentParagraph) -> bool:
    return cue("headnotes").search(paragraph.text[:600]) is not None


def _end_of_headnote(paragraphs: Sequence[JudgmentParagraph], start: int, limit: int) -> int:
    """Where the headnote ends: at the judgment's title, or else its first numbered paragraph, or else `start`."""
    below = range(start, limit)
    titles = (
        index for index in below[: len(below) * 2 // 3 + 1] if cue("judgment_titles").match(paragraphs[index].text)
    )
    firsts = (
        index for index in below if paragraphs[index].numbered and paragraphs[index].first.paragraph_number == "1"
    )
    return next(chain(titles, firsts), start)


def _heads_reasons(paragraph: JudgmentParagraph) -> bool:
    text = paragraph.text
    return paragraph.is_heading and bool(USUAL.fullmatch(text.rstrip(":.")) or re.match(r"(?:[IA1]\b|\(?[a1]\))", text))


def orders_in(front: Sequence[JudgmentParagraph]) -> Iterator[JudgmentParagraph]:
    """The paragraphs of the court's order, where that is set out above the reasons."""
    within = False
    for paragraph in front:
        text = paragraph.text
        if cue("orders").match(text):
            within = True
        elif within:
            caption = text.isupper() and not paragraph.numbered and not text.endswith((":", "."))
            ends = any(cue(key).match(text) for key in ("after_orders", "headnotes", "judgment_titles"))
            within = not caption and not ends
        if within:
            yield paragraph


def without_sheet(paragraphs: Sequence[JudgmentParagraph]) -> Sequence[JudgmentParagraph]:
    """The paragraphs without the registry's record of the hearing, if one follows the judgment."""
    for index in range(max(len(paragraphs) // 2, len(paragraphs) - LONGEST_SHEET, 1), len(paragraphs)):
        if cue("sheets").match(paragraphs[index].text):
            return paragraphs[:index]
    return paragraphs


def closings_in(paragraphs: Sequence[JudgmentParagraph], start: int, reported: bool) -> Iterator[JudgmentParagraph]:
    """The paragraphs from `start` on that a reporter or a registry put under an opinion, or between two."""
    closing, within = cue("closings").match, False
    for index in range(start, len(paragraphs)):
        paragraph = paragraphs[index]
        if closing(paragraph.text) or (reported and len(paragraph.text) < 400 and _is_result(paragraphs, index)):
            within = True
        elif within and (paragraph.byline or paragraph.has_reasons):
            within = False
        if within:
            yield paragraph


def _is_result(paragraphs: Sequence[JudgmentParagraph], index: int) -> bool:
    """Whether the paragraph is a law report's own closing line, such as "Appeal dismissed."; not the court's."""
    text = paragraphs[index].text
    if not cue("results").match(text):
        return False
    return (
        index + 1 == len(paragraphs) or "Solicitor" in text or bool(cue("closings").match(paragraphs[index + 1].text))
    )
