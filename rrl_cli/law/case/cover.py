"""A judgment's first page, up to where its reasons begin."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rrl_cli.law.case.lines import has_verb, parted, pieces_of
from rrl_cli.law.case.patterns import pooled
from rrl_cli.law.sentences import AnySentence

LONGEST = 5000  # characters
LONGEST_SENTENCE = 1200
MOST_SENTENCES = 150
MOST_PROSE = 3  # sentences, since a summary can stand between two parts of a first page
FIRST_PARAGRAPH = re.compile(r"(?:[\[{]¶? ?1 ?[\]}]|1[.)]?|¶ ?1\.?) ")
TITLE_PARTS = re.compile(r" (?:\||::) ")
WARNING = re.compile(r"(?i:warning|important notice|if this transcript|this judgment was delivered in private)")
HEADING = re.compile(r"Neutral Citation|CITATION:|Case No|(?:IN THE )?(?:[A-Z]+ ){0,3}COURT\b")
NOTICE = re.compile(
    r"(?i)subject to|notif|redact|\bthis (?:opinion|judgment|document|syllabus|decision|disposition|memorandum)\b"
    r"|headnote|•|on (?:the )?brief|argued the cause|precedent|^\(? ?reference for|^request for|publi(?:cation|sh)"
)
LINES_BELOW = 3  # after the one that begins to speak of the court below


class CoverLine(NamedTuple):
    """A line of the cover. From the offset `below` on, if set, it is about the court below or other cases."""

    start: int
    text: str
    prose: bool
    below: int | None = None


class Cover:
    """A first page, as `lines` and as one `text`. `body` is the offset of the first prose that is not a notice."""

    def __init__(self, pieces: Sequence[tuple[str, bool]]) -> None:
        self.lines = list(_lines(pieces))
        self.text = "\n".join(line.text for line in self.lines)
        self.body = next((line.start for line in self.lines if line.prose and _is_body(line.text)), len(self.text))
        self._starts = [line.start for line in self.lines]

    @classmethod
    def of(cls, sentences: Sequence[AnySentence], title: str = "") -> Cover:
        """The cover of these sentences, with the file's title as its first line.

        The title is left out if the page shares no name with it, as when it was left over from a template.
        """
        sentences = _past_warning(sentences[:MOST_SENTENCES])
        pieces = list(_pieces(sentences))
        shown = "".join(text for text, _ in pieces).lower() if title else ""
        fits = any(name in shown for name in re.findall(r"[^\W\d_]{4,}", title[:200].lower())[:4])
        return cls([(TITLE_PARTS.sub("\n", f"{title[:300]}\n"), False), *pieces] if fits else pieces)

    def line_at(self, position: int) -> CoverLine:
        return self.lines[bisect_right(self._starts, position) - 1]

    def is_below(self, position: int) -> bool:
        below = self.line_at(position).below
        return below is not None and position >= below

    def is_own(self, position: int) -> bool:
        """Whether the text at `position` is about this case, and not the one appealed from or one that is cited."""
        return not self.line_at(position).prose and not self.is_below(position)

    def own(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """The matches of `pattern` that are about this case. After the first prose, they must also begin a line."""
        for match in pattern.finditer(self.text) if self.lines else ():
            start = match.start()
            if self.is_own(start) and (start < self.body or start == self.line_at(start).start):
                yield match


def opening(sentences: Sequence[AnySentence], characters: int) -> str:
    """The judgment's first characters, with each paragraph on a line."""
    pieces, paragraph = [], 0
    for sentence in _past_warning(sentences[:MOST_SENTENCES]):
        pieces += [" " if sentence.paragraph == paragraph else "\n", sentence.text[:characters]]
        paragraph = sentence.paragraph
    return "".join(pieces)[:characters]


def _past_warning(sentences: Sequence[AnySentence]) -> Sequence[AnySentence]:
    """Skips an opening notice that restricts publication, which can fill a page before the cover."""
    warned = any(WARNING.match(sentence.text) for sentence in sentences[:2])
    headed = (index for index, sentence in enumerate(sentences) if warned and HEADING.match(sentence.text))
    return sentences[next(headed, 0) :]


def _pieces(sentences: Sequence[AnySentence]) -> Iterator[tuple[str, bool]]:
    length = prose = paragraph = 0
    for sentence in sentences:
        yield " " if sentence.paragraph == paragraph else "\n", False
        paragraph = sentence.paragraph
        for text, is_prose in pieces_of(sentence.text[:LONGEST_SENTENCE]):
            yield text, is_prose
            length += len(text)
            if is_prose and _is_body(text):
                prose += MOST_PROSE if FIRST_PARAGRAPH.match(text) else 1
        if prose >= MOST_PROSE or length > LONGEST:
            return


def _is_body(prose: str) -> bool:
    return has_verb(prose) and not NOTICE.search(prose)


def _lines(pieces: Sequence[tuple[str, bool]]) -> Iterator[CoverLine]:
    prose = {text.strip() for text, is_prose in pieces if is_prose}
    runs = ((is_prose, [text for text, _ in run]) for is_prose, run in groupby(pieces, lambda piece: piece[1]))
    page = "\n".join("\n".join(run) if is_prose else parted("".join(run)) for is_prose, run in runs)
    start = left = 0
    for text in filter(None, map(str.strip, page.split("\n"))):
        left = 0 if pooled("own_again", "(?i){}").match(text) else left
        cue = pooled("below", r"\b{}|\( ?@").search(text[:300].lower())
        yield CoverLine(start, text, text in prose, start if left else cue and start + cue.start())
        left = LINES_BELOW if cue and not _is_closed(text, cue.start()) and text not in prose else max(0, left - 1)
        start += len(text) + 1


def _is_closed(text: str, cue: int) -> bool:
    """Whether the mention of the court below, at `cue`, is within brackets that close on the same line."""
    return text.endswith((")", "]")) and any(mark in text[: cue + 1] for mark in "([")
