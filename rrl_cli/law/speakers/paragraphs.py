"""Groups a judgment's sentences into paragraphs, and notes which of those are bylines."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, count, pairwise
from operator import attrgetter, ne

from rrl_cli.core.records import Sentence
from rrl_cli.readers.layout.cues import closes
from rrl_cli.readers.layout.headings import is_prose
from rrl_cli.readers.layout.judges import cue
from rrl_cli.readers.layout.opinions import Byline, announcement, byline
from rrl_cli.readers.layout.spans import collapsed

LONGEST = 40  # sentences
# The end of a line that ends as a byline may. Looking back from each line feed is quicker than looking for the words.
ENDINGS = (":", r"Court\.", r"(?:dissent|concurr)ing\.", r"in part\.")
LINE_END = re.compile(
    r"\n(?:{})".format("|".join(rf"(?<={end}{space}\n)" for end in ENDINGS for space in ("", r"\s", r"\s\s")))
)
RUNS_ON = re.compile(r"(?:[a-z,(]|\bAND)\s*$")
JUSTICES = ("Lord Justice", "Lady Justice")
LOWER_WORD = re.compile(r"\b(?:[a-z]{3}|I )")
FORMULA = re.compile(r"The,? [Jj]udge?ment of ")


@dataclass
class JudgmentParagraph:
    """The sentences from `start` up to `end`, of which `first` is the first."""

    start: int
    end: int
    first: Sentence
    text: str
    byline: Byline | None

    @property
    def numbered(self) -> bool:
        """Whether it opens with the court's own number, rather than lying under one."""
        number, text = self.first.paragraph_number, self.text[:20].lstrip("[{¶ ")
        return bool(number) and text.startswith(number) and not text[len(number) :][:1].isdigit()

    @property
    def is_heading(self) -> bool:
        section = self.first.section
        return bool(section) and len(self.text) < 250 and self.text.rstrip(".:-–— ").endswith(section.rstrip("."))

    @cached_property
    def has_reasons(self) -> bool:
        """Whether it reads as a judge's prose, unlike the lines of a cover sheet."""
        if self.first.voice == "editorial":
            return False
        text = self.text
        if self.byline:
            return self.byline.runs_in and LOWER_WORD.search(text) is not None
        if not is_prose(text):
            return False
        if self.numbered:
            return True
        if cue("notices", re.IGNORECASE).search(text[:400]):
            return False
        if not self.is_mostly_names:
            return len(text) > 100 or closes(text.rstrip("0123456789"))
        return (len(text) > 200 or closes(text)) and not cue("appearances", re.IGNORECASE).search(text[:400])

    @property
    def is_mostly_names(self) -> bool:
        words = self.text[:400].split()
        return sum(map(str.islower, words)) <= 0.6 * len(words)


def paragraphs_of(sentences: Sequence[Sentence], source: str) -> list[JudgmentParagraph]:
    """Groups sentences into paragraphs, starting a new one at each byline. `source` is the document's text."""
    texts = [sentence.text for sentence in sentences]
    numbers = [sentence.paragraph for sentence in sentences]
    starts = {0, *compress(count(1), map(ne, numbers, numbers[1:]))}
    inner = dict(_on_own_lines(sentences, source))
    for index, text in enumerate(texts):
        if index in starts:
            continue
        capitals = text[:4].isupper() or text.startswith(JUSTICES)
        if capitals and cue("closings").match(text):
            starts.add(index)
        elif (capitals or "—" in text[:40] or "issent" in text or "oncur" in text or "delivered" in text) and (
            found := _inner_byline(sentences, index)
        ):
            inner[index] = found
    for start, end in pairwise([*sorted(starts), len(texts)]):
        if end - start > LONGEST:  # the breaks are lost, so each sentence has to stand for a paragraph
            starts.update(range(start, end))
    paragraphs = []
    for start, end in pairwise([*sorted(starts.union(inner)), len(texts)]):
        text = " ".join(texts[start:end])
        found = byline(text) or inner.get(start) or ("delivered" in text and _formula(texts[start])) or None
        paragraphs.append(JudgmentParagraph(start, end, sentences[start], text, found))
    _mend_bylines(paragraphs)
    return paragraphs


def _on_own_lines(sentences: Sequence[Sentence], source: str) -> Iterator[tuple[int, Byline]]:
    """The bylines that have a line of the source to themselves, each with the sentence that it ran into."""
    for end in LINE_END.finditer(source):
        *above, line = source[max(0, end.start() - 300) : end.start()].rsplit("\n", 2)
        if not above or not above[-1].strip() or RUNS_ON.search(above[-1]):
            continue
        if (found := byline(collapsed(line))) and found.form == "signed":
            index = bisect_right(sentences, end.start() - 1, key=attrgetter("start")) - 1
            if index >= 0 and end.start() - 3 < sentences[index].end:
                yield index, found


def _mend_bylines(paragraphs: Sequence[JudgmentParagraph]) -> None:
    """Joins a byline that is broken between the name and the office, as in pages that were saved as text."""
    for above, below in pairwise(paragraphs):
        if not below.text.startswith(("J", "AJ", "C. J", "C.J")) or above.byline or len(above.text) > 120:
            continue
        whole = None if above.text.endswith(".") else byline(f"{above.text} {below.text}")
        if whole and (whole.joined or whole.opinion or whole.form == "announcement"):
            above.byline, below.byline = whole, None


def _inner_byline(sentences: Sequence[Sentence], index: int) -> Byline | None:
    sentence, above = sentences[index], sentences[index - 1].text
    if above.count("(") > above.count(")") or len(above) < 8:  # a citation or a name, cut in two
        return None
    text = " ".join(other.text for other in sentences[index : index + 3] if other.paragraph == sentence.paragraph)
    found = byline(text) or _formula(sentence.text)
    if found and found.form == "bare" and text.isupper():
        return found
    if found is None or found.form not in ("signed", "summary", "announcement"):
        return None
    return (
        found
        if found.form == "announcement"
        or found.opinion
        or text[:4].isupper()
        or text.startswith(JUSTICES)
        or "—" in text[:40]
        else None
    )


def _formula(text: str) -> Byline | None:
    """A reporter's announcement that has run together with the names of counsel before it."""
    return announcement(text[found.start() :]) if (found := FORMULA.search(text)) else None
