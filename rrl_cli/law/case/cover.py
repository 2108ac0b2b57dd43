"""A judgment's first page, up to where its reasons begin."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from rrl_cli.core.records import Span
from rrl_cli.law.passage import Passage
from rrl_cli.readers.layout.cues import words

LONGEST = 5000  # characters
LONGEST_LINE = 900
MOST_SENTENCES = 150
MOST_PROSE = 4  # sentences, since a first page can hold notices and a summary
VERBS = words(
    "is are was were has have had be been we that which it he she they this these said held filed appeals see must "
    "may should would will not did does seeks challenges"
)
NUMBERED = re.compile(r"(?:[\[{]1[\]}]|1[.)]?|¶ ?1\.?) ")
BELOW = re.compile(
    r"""(?ix)
    (?:\b(?:appeal(?:s|ed)?|review|application|reference|certified|transferred|remand|removal)\b[^\n]{0,30}?\bfrom\b
      |\b(?:certiorari|error)\ to\b|^from\ the\b|\barising\b|\(\s?@|\bagainst\ the\b|\bunder\ (?:appeal|review)\b
      |\b(?:lower|trial)\ (?:court|tribunal|case)|\bcourt\ (?:below|a\ quo)|\b(?:cases?|authorities)\ (?:cited|referred)
      |\bcitator\b|\b(?:reported|decision|judgment)\ below|\b(?:prior|subsequent)\ history|\brelated\b)
    (?:[^\n]{0,160}|\W{0,3}(?:the\s)?)\Z
    """,
    re.MULTILINE,
)


@dataclass(frozen=True, slots=True)
class Cover:
    """`text` has a line for each paragraph. `prose` lists the spans of the whole sentences in it."""

    text: str
    prose: tuple[Span, ...] = ()

    @classmethod
    def of(cls, sentences: Sequence[Passage], title: str = "") -> Cover:
        """The title is the first line, unless the page shares no name with it, as when a template left it behind."""
        page = cls._page(sentences, "")
        names = re.findall(r"[^\W\d_]{4,}", title.lower()[:200])[:4]
        shown = page.text.lower()
        return cls._page(sentences, title[:300]) if any(name in shown for name in names) else page

    @classmethod
    def _page(cls, sentences: Sequence[Passage], title: str) -> Cover:
        text, prose = f"{title}\n" if title else "", []
        for _, paragraph in groupby(sentences[:MOST_SENTENCES], lambda sentence: sentence.paragraph):
            for sentence in paragraph:
                line = sentence.text[:LONGEST_LINE]
                if start := _prose_start(line):
                    prose.append((len(text) + start - 1, len(text) + len(line)))
                text += f"{line} "
                if len(text) > LONGEST or len(prose) > MOST_PROSE or (start and NUMBERED.match(line)):
                    return cls(text[:-1], tuple(prose))
            text = f"{text[:-1]}\n"
        return cls(text.rstrip("\n"), tuple(prose))

    def is_own(self, position: int) -> bool:
        """Whether what stands there can be said of this case, and not of the one appealed from or of one cited."""
        return not self.in_prose(position) and not self.is_below(position)

    def in_prose(self, position: int) -> bool:
        return any(start <= position < end for start, end in self.prose)

    def is_below(self, position: int) -> bool:
        return BELOW.search(self.text, max(0, position - 220), position) is not None

    def own(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        return (match for match in pattern.finditer(self.text) if self.is_own(match.start()))

    def line_around(self, start: int, end: int) -> tuple[str, str]:
        """What stands before and after a span on its line."""
        return self.text[self.text.rfind("\n", 0, start) + 1 : start], self.text[end:].partition("\n")[0]


def _prose_start(text: str) -> int:
    """One more than the offset at which running text begins, or 0. A caption can be joined to the front of it."""
    parts = text.split(" ")
    verbs = [index for index, part in enumerate(parts) if part in VERBS]
    if not verbs or len(parts) < 8 or (len(verbs) < 2 and sum(map(str.islower, parts)) < 0.5 * len(parts)):
        return 0
    capitals = [index for index, part in enumerate(parts[: verbs[0]]) if part.isupper() and len(part) > 3]
    return len(" ".join(parts[: capitals[-1] + 1])) + 1 if len(capitals) > 2 else 1
