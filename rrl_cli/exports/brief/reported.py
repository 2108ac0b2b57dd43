"""Words in the court's voice that may be someone else's, so that no heading puts them in the wrong mouth."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, groupby, pairwise

from rrl_cli.core.labels import PART_OF, PARTS
from rrl_cli.exports.brief.court import QUOTED
from rrl_cli.exports.brief.excerpts import Excerpt
from rrl_cli.exports.rows import StoredRow

EITHER_SIDE = "Arguments"
SURE_SIDE = 0.85  # the confidence in a side that the sentence does not name
FEWEST_WORDS = 8  # a flagged sentence with fewer is mostly a fragment, or means something else out of context
CARRIES = 3  # sentences for which a report may go on without saying whose it is
ONE_ADDRESS = 8  # sentences between two that say "you"
SUBMITS = re.compile(
    r"\b(?:(?:submit|contend|argu|assert|plead|maintain|urg|conced|alleg|insist)(?:e?s?|t?ed),? that"
    r"|submits|contend(?:s|ed)|argue[sd]|asserts|alleges|pleads|submitted(?=,| on behalf)"
    r"|[Ii]t (?:is|was) (?:said|submitted)"
    r"|(?:position|submission|contention|argument|complaint|(?<=['’]s )case|ground(?: of appeal)?) (?:is|was) that"
    r"|(?:says?|claims?|responds?|answers|counters|complains?) that|[Ii]n (?:his|her|its|their) (?:submissions?|view)"
    r"|[Aa]ccording to (?:the )?(?:[Aa]ppell|[Rr]espond|[Aa]pplicant|[Pp]etit|[Pp]laint|[Dd]efend|[Cc]laimant)\w*"
    r"|[Aa]ccording to counsel|relied (?:(?:up)?on )?by)\b"
)
HELD_BELOW = re.compile(
    r"(?i)\b(?:(?:trial|district|circuit|lower|administrative|learned(?: \w+){0,2}|the(?= judge)) (?:court|judge)"
    r"|court below|magistrate) (?:has |had )?(?:also |then |further )?"
    r"(?:held|found|accepted|concluded|noted|reasoned|ruled|determined|considered|stated|said|observed|explained)\b"
)
ALLEGES = re.compile(
    r"\b(?:claim(?:s|ed) (?:that|to)|allege[sd] that|[Aa]ccording to (?:him|her|the (?:applicant|claimant|plaintiff))"
    r"|Particulars of (?:the )?(?:[Cc]harge|[Oo]ffence))\b"
)
CONCEDES = re.compile(r"(?:While|Whilst|Although|Though|Even though)\b")  # the main clause is then mostly the court's
REPLIES = re.compile(r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur|[Aa]lthough|[Ww]hile|but|(?:be|not) \w+ed that)\b")
OWN = re.compile(r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur|[Tt]h(?:e|is) (?:Court|Tribunal|Board|Panel) \w+s|However|But)\b")
NO_STATEMENT = re.compile(r"\?\W*$|^(?:Q|A|Ans?|Question|Answer) ?[:.–-] |^\W*(?:\w{1,8}\W{1,2})?[Tt]hat (?:the|an?) ")
EMPHASISED = re.compile(r"(?i)[(\[]\s*emphasis (?:added|mine|supplied)")
YOU = re.compile(r"\b[Yy]our?\b")
SIDES = {
    "ARG_PETITIONER": re.compile(r"(?i)\b(?:appellant|petitioner|applicant)s?\b"),
    "ARG_RESPONDENT": re.compile(r"(?i)\b(?:respondent|appellee)s?\b"),
}


def attributed(excerpts: list[Excerpt], rows: list[StoredRow], ruling: list[Excerpt]) -> list[Excerpt]:
    """The excerpts, less the reasoning that is not the court's, and doubtful where it may not be.

    An argument whose side is not clear goes under a heading that names none.
    """
    addressed = set() if any(_says_you(limb.text) for limb in ruling) else set(_addressed(rows))
    unsure = {*_after_a_report(rows), *_after_the_ruling(rows, ruling)}
    alleged = set(_after_an_allegation(rows))
    kept = []
    for excerpt in excerpts:
        reasons = PART_OF.get(excerpt.label) == "reasoning"
        if excerpt.label not in PART_OF:
            kept.append(excerpt)
        elif excerpt.rows[0].review and excerpt.label != "ISSUE" and len(excerpt.text.split()) < FEWEST_WORDS:
            continue
        elif excerpt.label in SIDES:
            kept.append(_with_side(excerpt))
        elif excerpt.index in alleged and excerpt.label == "FAC" and not ALLEGES.search(excerpt.text):
            kept.append(replace(excerpt, doubtful=True))
        elif excerpt.index not in addressed and not (reasons and _is_not_reasoning(excerpt)):
            kept.append(replace(excerpt, doubtful=True) if reasons and excerpt.index in unsure else excerpt)
    return kept


def _is_not_reasoning(excerpt: Excerpt) -> bool:
    """Whether it asks a question, ends an unmarked quotation, or only reports a party or the court below."""
    if NO_STATEMENT.search(excerpt.text):
        return True
    text = QUOTED.sub("", excerpt.text)
    if text == excerpt.text and EMPHASISED.search(text):
        return True
    below = excerpt.label != "PRE_RELIED" and HELD_BELOW.search(text[:120])
    return bool((below or SUBMITS.search(text)) and not REPLIES.search(text))


def _with_side(excerpt: Excerpt) -> Excerpt:
    """An argument is sure if it says that it is one. So is its side, if that alone is named ahead of the verb."""
    verb = SUBMITS.search(excerpt.text)
    subject = excerpt.text[: verb.end()] if verb else ""
    named = [label for label, side in SIDES.items() if side.search(subject)]
    sure = named == [excerpt.label] if named else excerpt.confidence >= SURE_SIDE
    doubtful = bool(CONCEDES.match(subject)) or (excerpt.doubtful and not verb)
    return replace(excerpt, section="" if sure else EITHER_SIDE, doubtful=doubtful)


def _after_an_allegation(rows: list[StoredRow]) -> Iterator[int]:
    """The rest of a paragraph that tells a party's story, or sets out a charge. The court may not have believed it."""
    for _, paragraph in groupby(rows, lambda row: row.paragraph):
        yield from (row.index for row in dropwhile(lambda row: not ALLEGES.search(row.text), paragraph))


def _after_a_report(rows: list[StoredRow]) -> Iterator[int]:
    """The sentences that follow a report in its paragraph, until the court speaks for itself."""
    left = 0
    for last, row in pairwise(rows):
        if _is_report(last):
            left = CARRIES
        left = 0 if row.paragraph != last.paragraph or not left or OWN.search(row.text) else left
        if left and row.review:
            yield row.index
        left = max(0, left - 1)


def _is_report(row: StoredRow) -> bool:
    said = row.label in PARTS["arguments"] or SUBMITS.search(row.text) or HELD_BELOW.search(row.text)
    return bool(said and not REPLIES.search(row.text))


def _after_the_ruling(rows: list[StoredRow], ruling: list[Excerpt]) -> Iterator[int]:
    """What follows a ruling in the second half of an opinion, which is mostly notes, notices and appendices."""
    if ruling and rows:
        last = max(ruling, key=lambda limb: limb.index).rows[-1]
        own = [row for row in rows if row.author == last.author]
        if own and last.index > own[len(own) // 2].index:
            yield from (row.index for row in own if row.index > last.index and row.review)


def _addressed(rows: list[StoredRow]) -> Iterator[int]:
    """The passages that speak to "you": a transcript, a letter or a notice, unless the ruling does so too."""
    marks = [row.index for row in rows if _says_you(row.text)]
    yield from marks
    for first, second in pairwise(marks):
        yield from range(first, second) if second - first <= ONE_ADDRESS else ()


def _says_you(text: str) -> bool:
    return bool(YOU.search(text) and YOU.search(QUOTED.sub("", text)))
