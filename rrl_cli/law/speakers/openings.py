"""Which bylines open an opinion, and which only name a judge: in a list of the bench, a heading or a signature."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rrl_cli.law.speakers.paragraphs import Paragraph
from rrl_cli.law.speakers.quotations import LEAD_IN
from rrl_cli.readers.layout.headings import is_prose
from rrl_cli.readers.layout.judges import cue, surname
from rrl_cli.readers.layout.opinions import CONTENTS, Byline

NEAR = 5  # paragraphs, of headings and the like, between a byline and the first prose
SEPARATE = ("dissent", "concurrence")
FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y)\b|\b[Ww]e (?:\w+ ){0,2}(?:dis|agree|concur|regret|voted)")


@dataclass(slots=True)
class Opinion:
    """It starts at the paragraph `start`. `form` is that of its byline, or "formal" if a court's formula opens it."""

    start: int
    kind: str = ""
    authors: tuple[str, ...] = ()
    joined: tuple[str, ...] = ()
    form: str = "unsigned"

    @property
    def signers(self) -> set[str]:
        return set(map(surname, self.authors))

    @property
    def bench(self) -> set[str]:
        return {surname(name) for name in (*self.authors, *self.joined)}


def opinions_in(paragraphs: Sequence[Paragraph], quoted: set[int]) -> list[Opinion]:
    start, end = _formal_judgment(paragraphs)
    found = [] if start is None else [Opinion(start, "majority", form="formal")]
    candidates = [
        index
        for index, paragraph in enumerate(paragraphs)
        if paragraph.byline and index >= end and paragraph.start not in quoted and not _is_in_cover(paragraphs, index)
    ]
    for opinion in _joined_up(paragraphs, candidates):
        if opinion.form == "announcement" and not any(other.form in ("announcement", "signed") for other in found):
            found.clear()  # what came before was the reporter's
        if found and found[-1].form == "summary" and opinion.form == "signed" and opinion.bench >= found[-1].bench:
            summary = found.pop()
            opinion.kind = opinion.kind or summary.kind
        elif found and _was_vote(found[-1], opinion, paragraphs):
            found.pop()
        if _opens(opinion, paragraphs, found):
            found.append(opinion)
    return found


def _was_vote(earlier: Opinion, later: Opinion, paragraphs: Sequence[Paragraph]) -> bool:
    """A list of votes under the court's opinion may name a judge as "dissenting", ahead of the dissent's own byline."""
    if later.form != "signed" or later.kind != earlier.kind or later.kind not in SEPARATE:
        return False
    if not earlier.signers & later.signers or _speaks_for_self(paragraphs, earlier.start):
        return False
    head = paragraphs[later.start].text
    return not any(other.text == head for other in paragraphs[later.start + 1 : later.start + 60])  # a running head


def _is_in_cover(paragraphs: Sequence[Paragraph], index: int) -> bool:
    """Markup sometimes counts the first byline as the last line of the cover."""
    below = paragraphs[index : index + 2]
    signed = below[0].byline is not None and below[0].byline.form == "signed"
    return below[0].first.voice == "editorial" and (below[-1].first.voice == "editorial" or not signed)


def _formal_judgment(paragraphs: Sequence[Paragraph]) -> tuple[int | None, int]:
    """Where a judgment that no judge signs starts and ends, as at Strasbourg and Luxembourg."""
    for index, paragraph in enumerate(paragraphs[:400]):
        if " follow" in paragraph.text and (formula := cue("starts").search(paragraph.text)):
            start = min(index + (len(paragraph.text) - formula.end() < 60), len(paragraphs) - 1)
            ends = cue("ends").match
            return start, next((at for at in range(start, len(paragraphs)) if ends(paragraphs[at].text)), start)
    return None, 0


def _joined_up(paragraphs: Sequence[Paragraph], candidates: list[int]) -> Iterator[Opinion]:
    """Bylines with prose below them. A title or an announcement and the name under it are one."""
    held: Opinion | None = None
    for place, index in enumerate(candidates):
        line = paragraphs[index].byline
        assert line
        opinion = _merged(held, index, line) if held and _belongs(held, line) else _opinion(index, line)
        following = candidates[place + 1] if place + 1 < len(candidates) else len(paragraphs)
        prose = _has_prose_below(paragraphs, index, following, opinion)
        listed = opinion.form == "bare" and not opinion.kind and _is_listed(paragraphs, index, len(opinion.authors))
        last = following == len(paragraphs) and opinion.form == "signed" and bool(opinion.kind)
        if (prose and not listed) or last:
            yield opinion
        held = opinion if not prose and (following - index <= NEAR or opinion.form == "announcement") else None


def _has_prose_below(paragraphs: Sequence[Paragraph], index: int, end: int, opinion: Opinion) -> bool:
    """Whether prose comes before the next byline and any line of a cover sheet, and soon after a bare name."""
    bare = opinion.form == "bare"
    for at in range(index, end):
        paragraph = paragraphs[at]
        if opinion.kind in SEPARATE and cue("judgment_titles").match(paragraph.text):
            return False
        if cue("fields", re.IGNORECASE).match(paragraph.text) or (bare and at > index + NEAR):
            return False
        if paragraph.has_reasons:
            return True
        bare = bare and not CONTENTS.match(paragraph.text)
    return False


def _opinion(index: int, line: Byline) -> Opinion:
    return Opinion(index, line.opinion, line.authors, line.joined, line.form)


def _belongs(held: Opinion, line: Byline) -> bool:
    if line.form == "announcement":
        return False
    if not held.authors:
        return line.form != "title" or not line.opinion
    return {*map(surname, line.authors)} <= held.bench and (bool(line.authors) or held.form == "announcement")


def _merged(held: Opinion, index: int, line: Byline) -> Opinion:
    form = held.form if held.form == "announcement" or line.form == "bare" else line.form
    kind = line.opinion if line.opinion and line.form != "unsigned" else held.kind or line.opinion
    start = index if held.form in ("bare", "summary") and line.form == "signed" else held.start
    return Opinion(start, kind, line.authors or held.authors, held.joined + held.authors + line.joined, form)


def _is_listed(paragraphs: Sequence[Paragraph], index: int, names: int) -> bool:
    """Whether the line ends a list of the bench or of signatures, or is the bench above the court's order."""
    above = paragraphs[index - 1].byline if index else None
    if above and above.form == "bare":
        return True
    return names > 1 and any(cue("orders").match(below.text) for below in paragraphs[index + 1 : index + NEAR])


def _opens(opinion: Opinion, paragraphs: Sequence[Paragraph], earlier: list[Opinion]) -> bool:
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
        # Inside an opinion, "THE COURT:" is a line of a transcript.
        speaker = re.match(r"(?i)[\W\d]*(by )?the court", paragraph.text)
        closing = len(paragraphs) - opinion.start <= NEAR
        return not speaker or (bool(speaker[1]) and closing) or not (current or _has_begun(paragraphs, opinion.start))
    if opinion.form == "title" and not _is_title(opinion, paragraphs):
        return False
    if opinion.form in ("signed", "summary") or current is None or current.form == "formal":
        return True
    if earlier[0].form == "announcement" and earlier[0].kind and not paragraph.text[:4].isupper():
        return False
    # In an opinion, a name or a title in lower case is more likely a heading about the court below.
    return paragraph.text[:4].isupper() or bool(opinion.joined) or _speaks_for_self(paragraphs, opinion.start)


def _has_begun(paragraphs: Sequence[Paragraph], index: int) -> bool:
    """Whether an opinion that nobody signed is under way."""
    if (
        paragraphs[index].first.paragraph_number == "1"
        or paragraphs[min(index + 1, len(paragraphs) - 1)].first.paragraph_number == "1"
    ):
        return False
    return sum(paragraph.has_reasons for paragraph in paragraphs[:index]) > 2


def _is_reporters(opinion: Opinion, paragraphs: Sequence[Paragraph], earlier: list[Opinion]) -> bool:
    """Judges write "The judgment of the Court was delivered by Oke J." too, of the cases that they cite."""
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


def _is_title(opinion: Opinion, paragraphs: Sequence[Paragraph]) -> bool:
    """Whether it is neither an entry in a table of contents nor a heading over the court's answer to a dissent."""
    text = paragraphs[opinion.start].text.lower()
    if not any(paragraph.has_reasons for paragraph in paragraphs[: opinion.start]):
        return not any(other.byline and other.text.lower() == text for other in paragraphs[opinion.start + 1 :])
    return bool(opinion.authors) or _speaks_for_self(paragraphs, opinion.start)


def _speaks_for_self(paragraphs: Sequence[Paragraph], start: int) -> bool:
    below = [paragraph.text for paragraph in paragraphs[start + 1 : start + NEAR] if paragraph.has_reasons]
    return bool(below) and FIRST_PERSON.search(below[0][:400]) is not None
