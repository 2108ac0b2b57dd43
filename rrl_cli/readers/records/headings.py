"""The headings that structured abstracts carry inline: "METHODS:", "Results—", "Aims."."""

from __future__ import annotations

import re
from dataclasses import dataclass

# A heading names one of these. They are too common as first words to count without a mark or each other's company.
CORE = set(
    """
    abstract aim analysis approach background conclusion context design discussion finding funding goal hypothesis
    implication importance interpretation intervention introduction limitation material measure measurement method
    methodology motivation objective outcome participant patient population presentation purpose rationale
    registration relevance result setting significance subject summary
    """.split()  # noqa: SIM905
)
# It may also hold these.
OTHER = set(
    """
    a about acquisition added adds already and animal appraisal area author availability case clinical collection
    comparator contact contribution covered criteria data description diagnosis eligibility endpoint evidence
    experimental expert exposure extraction for future general identifier impact implementation information is key
    keyword known level location main major managerial message new noteworthy novelty number of on opinion or
    originality paper perspective practical practice primary principal problem procedure prospero
    protocol question recent recommendation report research review sample scope search secondary selection social
    source statement strategy study supplementary synthesis systematic the theoretical this to topic trial type value
    what
    """.split()  # noqa: SIM905
)
WORD = re.compile(r"[A-Za-z]+")
PHRASE = r"[A-Z][A-Za-z’'()]{1,24}(?:(?:,? | ?[/&] ?|-)[A-Za-z’'()]{1,24}){0,7}"
CAPITALS = r"[A-Z][A-Z’'()]{1,24}(?:(?:,? | ?[/&] ?|-)[A-Z’'()]{1,24}){0,7}"
OPENING = r"(?<![^.?!\n:)\]”\"])(?<![^.?!][)\]”\"])[ \t]*+"
WITH_COLON = re.compile(rf"(?:{OPENING}(?P<any>{PHRASE})|(?<=\s)(?P<capitals>{CAPITALS})) ?:(?!//)")
WITH_MARK = re.compile(rf"{OPENING}(?P<any>{PHRASE}?)(?:\.?—|\.?[-–]{{1,2}}(?= ?[A-Z])| [-–—] |\.(?= |$)|(?=\r?\n))")
BARE = re.compile(rf"{OPENING}(?=(?P<any>{PHRASE}))")
COMPANY = 3
SHORTEST = 4  # "OR:" is an odds ratio


@dataclass(frozen=True, slots=True)
class Heading:
    """A heading within an abstract. `start` and `end` include its punctuation."""

    start: int
    end: int
    name: str


def find_headings(text: str) -> list[Heading]:
    """An abstract's headings, in order. The weaker their punctuation, the more of them there must be."""
    sure, doubtful = _with_colon(text)
    marked = [_heading(match) for match in WITH_MARK.finditer(text) if _is_core(match["any"])]
    found = sure + (doubtful if sure else []) + (marked if len(sure + marked) > 1 else [])
    if len(found) < COMPANY:
        bare = [heading for match in BARE.finditer(text) if (heading := _bare(match, text))]
        opens = any(not text[: heading.start].strip() for heading in bare[:1])
        if len({heading.name.lower() for heading in found + bare}) + opens >= COMPANY:
            found += marked + bare
    return _apart(found)


def _with_colon(text: str) -> tuple[list[Heading], list[Heading]]:
    """The headings that end in a colon: the sure ones, and the doubtful, since "HIV: ..." can open a sentence."""
    sure, doubtful = [], []
    for match in WITH_COLON.finditer(text, 0, text.rfind(":") + 3):
        heading = _heading(match)
        words = set(_words(heading.name))
        if _is_core(heading.name):
            sure.append(heading)
        elif match["capitals"] or len(heading.name) < SHORTEST:
            continue
        elif heading.name.isupper() and (CORE & words or words <= OTHER):
            sure.append(heading)
        elif words <= OTHER or (heading.name.isupper() and len(heading.name) > 6):
            doubtful.append(heading)
    return sure, doubtful


def _bare(match: re.Match[str], text: str) -> Heading | None:
    """Known words with a capital straight after them: "Methods We enrolled"."""
    start = match.start("any")
    for gap in reversed(list(re.finditer(r" (?=[A-Z0-9])", text[start : match.end("any") + 2]))):
        name = text[start : start + gap.start()]
        if _is_core(name) and _words(name)[-1] in CORE:
            return Heading(start, start + gap.start(), name)
    return None


def _heading(match: re.Match[str]) -> Heading:
    group = match.lastgroup or 0
    return Heading(match.start(group), match.end(), match[group])


def _words(name: str) -> list[str]:
    words = WORD.findall(re.sub(r"\(s\)|[’']s?", "", name.lower()))
    return [word if word in CORE or word in OTHER else word.removesuffix("s") for word in words]


def _is_core(name: str) -> bool:
    words = set(_words(name))
    return bool(words & CORE) and words - CORE <= OTHER


def _apart(headings: list[Heading]) -> list[Heading]:
    kept: list[Heading] = []
    for heading in sorted(headings, key=lambda heading: (heading.start, -heading.end)):
        if not kept or heading.start >= kept[-1].end:
            kept.append(heading)
    return kept
