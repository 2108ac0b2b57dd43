"""The court's paragraph numbers, told from those of lists and quotations by the sequence that they form."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import accumulate

from rrl_cli.readers.layout.cues import closes
from rrl_cli.readers.layout.headings import is_prose, looks_like_heading

NUMBER = re.compile(
    r"(\d{1,4}(?:\.[1-9]\d?){0,3})(?:\.\)?|\)\.?| \.(?= [A-Z]))(?=\s|$|[A-Z“\"(])"
    r"|(\d{1,3}(?:\.[1-9]\d?){1,3})(?=\s+[A-Z“\"(])"
    r"|\[ ?(\d{1,3})\.? ?\]\.?(?=\s|[A-Z])|(?:[{\[] ?)?¶ ?(\d{1,4})"
    r"|(\d{1,3})(?= [“\"]?[A-Z](?![A-Z.\d]*+ [§\d]).{0,60} [a-z]+ )"
)
MARKED = (3, 4)  # the groups of [1] and ¶ 1, which form no sequence with plain numbers
BARE = 5  # the group of a number with no punctuation, which needs the most support
LONGEST_SKIP = 3
LONGEST_GAP = 8  # as where paragraphs are withheld
RESTART_COST = 2.5
LONGEST_QUOTATION = 30  # paragraphs
LEADS_INTO_LIST = re.compile(r"(?:[a-z] ?[:,]|\b(?i:that|orders?|ordered|follows)\b ?:?)[-–— ]*$")
ORDERS = re.compile(r"(?i)\b(?:orders|ordered|adjudged|decreed)\b")
SECTION = 1200  # characters, which few items of a list have
LEAST_SHARE = 0.25  # of an opinion's prose, which its numbered paragraphs span


@dataclass(frozen=True, slots=True)
class Chain:
    score: float
    index: int
    number: str
    before: Chain | None


def paragraph_numbers(texts: list[str], labels: list[str]) -> dict[int, str]:
    """The numbers of one opinion by paragraph index. `labels` holds those that the format itself gives."""
    chains: dict[bool, dict[int, Chain]] = {False: {}, True: {}}
    best: Chain | None = None
    for index, (text, label, quoted) in enumerate(zip(texts, labels, _quoted(texts), strict=True)):
        number, weight, marked = _candidate(text, label)
        if number:
            ending_at = chains[marked]
            major = _major(number)
            score, before = _best_before(major, "." in number, ending_at, best)
            chain = Chain(score + (weight / 4 if quoted else weight), index, number, before)
            if major not in ending_at or chain.score >= ending_at[major].score:
                ending_at[major] = chain
            if best is None or chain.score >= best.score:
                best = chain
    if best and not _is_convincing(best, len(texts)):
        best = None
    runs: list[dict[int, str]] = [{}]
    while best:
        runs[-1][best.index] = best.number
        if best.before and (best.number == "1" or _major(best.before.number) > _major(best.number)):
            runs.append({})
        best = best.before
    prose = list(accumulate((len(text) * is_prose(text) for text in texts), initial=0)) if runs[0] else []
    numbers: dict[int, str] = {}
    for run in runs:
        while run and not labels[min(run)] and _is_name(texts, min(run)):
            del run[min(run)]
        if run and not _is_list(texts, run, prose, declared=any(labels[index] for index in run)):
            numbers |= run
    return numbers


def _major(number: str) -> int:
    return int(number.partition(".")[0])


def _is_name(texts: list[str], index: int) -> bool:
    """Whether a numbered paragraph is a party in the caption: it is no prose, and no heading above any."""
    text, below = texts[index], "".join(texts[index + 1 : index + 2])
    words = text[:300].split()[1:]
    small = sum(map(str.islower, words))
    if text.endswith(":") or 3 * small >= len(words) > 0 or (small > 4 and 4 * small >= len(words)):
        return False
    return not (looks_like_heading(text) and (is_prose(below) or below.startswith(f"{text.split('.')[0]}.1")))


def _is_list(texts: list[str], run: dict[int, str], prose: list[int], declared: bool) -> bool:
    """Whether a run of numbers is an order's items, a list, a headnote or an appendix, and not the opinion's own.

    `prose` has the characters of prose above each paragraph. A run that the opinion leads into is a list if more stands
    above it than in it, or a tenth as much where the court "orders". Any is, if it spans little of the opinion.
    """
    first, last = min(run), max(run)
    own = prose[last + 1] - prose[first]
    lead_in = texts[first - 1][-60:] if first else ""
    if (
        run[first] == "1"
        and LEADS_INTO_LIST.search(lead_in)
        and prose[first - 1] > own / (10 if ORDERS.search(lead_in) else 1)
    ):
        return True
    if declared or texts[first][0] in "[{¶":
        return False
    if all(looks_like_heading(texts[index]) for index in run):
        return own < 2 * LEAST_SHARE * prose[-1]
    if last - first >= 2 * len(run) or own > SECTION * len(run):  # these are sections, and the last runs on
        own = prose[-1] - prose[first]
    return own < LEAST_SHARE * prose[-1]


def _is_convincing(chain: Chain, paragraphs: int) -> bool:
    """Whether a chain is really the paragraph numbers. A lone number must be 1 or 2, or be in a short excerpt."""
    return chain.score > 1 or (chain.score == 1 and (chain.number in ("1", "2") or paragraphs <= 3))


def _candidate(text: str, label: str) -> tuple[str, float, bool]:
    """The number that opens the paragraph, how much it counts, and whether it is in brackets or after a ¶."""
    if given := NUMBER.match(f"{label.strip().rstrip('.')}. " if label else ""):
        return given[given.lastindex or 0], 2, given.lastindex in MARKED
    match = NUMBER.match(text)
    if match is None or int(match[match.lastindex or 0].partition(".")[0]) > 1500:  # beyond that, it is a year
        return "", 0, False
    table_row = len(text) < 80 and not text.rstrip('”"')[-1].isalpha() and not closes(text)
    weight = 0.375 if match.lastindex == BARE else 0.125 if table_row else 1
    return match[match.lastindex or 0], weight, match.lastindex in MARKED


def _best_before(major: int, sub: bool, ending_at: dict[int, Chain], best: Chain | None) -> tuple[float, Chain | None]:
    options: list[tuple[float, Chain | None]] = [(0, None)]
    for step in range(0 if sub else 1, LONGEST_SKIP + 1):
        if chain := ending_at.get(major - step):
            options.append((chain.score - 0.25 * max(0, step - 1), chain))
    if best and 0 < major - _major(best.number) <= LONGEST_GAP:
        options.append((best.score - LONGEST_GAP / 10, best))
    elif best:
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
