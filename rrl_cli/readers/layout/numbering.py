"""The court's paragraph numbers, told from those of lists and quotations by the sequence that they form."""

from __future__ import annotations

import re
from dataclasses import dataclass

from rrl_cli.readers.layout.cues import closes

NUMBER = re.compile(
    r"(\d{1,4}(?:\.[1-9]\d?){0,3})(?:\.\)?|\)\.?)(?=\s|$|[A-Z“\"(])|(\d{1,3}(?:\.[1-9]\d?){1,3})(?=\s+[A-Z“\"(])"
    r"|\[(\d{1,3})\](?=\s)|\{?¶ ?(\d{1,4})|(\d{1,3})(?= [A-Z][a-z]* (?:[a-z]|[A-Z][a-z]+ [a-z]))"
)
BARE = 5  # the group of a number with no punctuation, which needs the most support
LONGEST_SKIP = 3
RESTART_COST = 2.5
LONGEST_QUOTATION = 30  # paragraphs


@dataclass(frozen=True, slots=True)
class Chain:
    score: float
    index: int
    number: str
    before: Chain | None


def paragraph_numbers(texts: list[str], labels: list[str]) -> dict[int, str]:
    """The numbers of one opinion by paragraph index. `labels` holds those that the format itself gives."""
    ending_at: dict[int, Chain] = {}
    best: Chain | None = None
    for index, (text, label, quoted) in enumerate(zip(texts, labels, _quoted(texts), strict=True)):
        number, weight = _candidate(text, label)
        if number:
            major = int(number.partition(".")[0])
            score, before = _best_before(major, "." in number, ending_at, best)
            chain = Chain(score + (weight / 4 if quoted else weight), index, number, before)
            if major not in ending_at or chain.score >= ending_at[major].score:
                ending_at[major] = chain
            if best is None or chain.score >= best.score:
                best = chain
    numbers = {}
    if best and not _is_convincing(best, len(texts)):
        best = None
    while best:
        numbers[best.index] = best.number
        best = best.before
    return numbers


def _is_convincing(chain: Chain, paragraphs: int) -> bool:
    """Whether a chain is really the paragraph numbers. A lone number must be 1 or 2, or be in a short excerpt."""
    return chain.score > 1 or (chain.score == 1 and (chain.number in ("1", "2") or paragraphs <= 3))


def _candidate(text: str, label: str) -> tuple[str, float]:
    if given := NUMBER.match(f"{label.strip().rstrip('.')}. " if label else ""):
        return given[given.lastindex or 0], 2
    match = NUMBER.match(text)
    if match is None or int(match[match.lastindex or 0].partition(".")[0]) > 1500:  # beyond that, it is a year
        return "", 0
    table_row = len(text) < 80 and not text.rstrip('”"')[-1].isalpha() and not closes(text)
    return match[match.lastindex or 0], 0.375 if match.lastindex == BARE else 0.125 if table_row else 1


def _best_before(major: int, sub: bool, ending_at: dict[int, Chain], best: Chain | None) -> tuple[float, Chain | None]:
    options: list[tuple[float, Chain | None]] = [(0, None)]
    for step in range(0 if sub else 1, LONGEST_SKIP + 1):
        if chain := ending_at.get(major - step):
            options.append((chain.score - 0.25 * max(0, step - 1), chain))
    if best:
        options.append((best.score - RESTART_COST * (1 if major <= 2 else 3), best))
    return max(options, key=lambda option: option[0])


def _quoted(texts: list[str]) -> list[bool]:
    """Which paragraphs lie inside a quotation that an earlier one opened."""
    flags, left = [], 0
    for text in texts:
        flags.append(left > 0)
        if (text.rstrip(".").endswith('"') and text.count('"') % 2) or text.count("”") > text.count("“"):
            left = 0
        elif text.count("“") > text.count("”") or (text.startswith('"') and text.count('"') % 2):
            left = LONGEST_QUOTATION
        else:
            left -= 1
    return flags
