"""The sentences that settle a case, which a brief quotes before any others."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from rrl_cli.core.labels import KNOWN, PART_OF
from rrl_cli.exports.brief.excerpts import Excerpt, whole_excerpts
from rrl_cli.exports.rows import StoredRow

DISPOSES = re.compile(
    r"\b(?:allow|dismiss|affirm|revers|remand|remit|quash|vacat|acquit|convict|grant|den[iy]|refus|reject|dispos)"
    r"(?:e|ed|s|es|ted)?\b|\b(?:set aside|upheld|uphold|fails?|succeeds?|violation)\b",
    re.IGNORECASE,
)
OWN_VIEW = re.compile(r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur|[Tt]his Court)\b")
GAP = 12  # sentences between two parts of a ruling
HOLDS = re.compile(r"\b(?:I|[Ww]e) (?:\w+ )?(?:hold|conclude)\b")
PRONOUNCES = re.compile(r"\b(?:I|[Ww]e),? (?:\w+,? )?(?:order|direct|remit|remand|quash|make (?:\w+ ){1,2}orders?)\b")
CLOSING = re.compile(r"(?i)(?:it is )?so ordered\W*")
LEADS_IN = re.compile(r"^\W*(?:\w{1,3}\W*)?$|:$")
ORDERS = re.compile(r"^\(?\w{1,3}[.)] |\b(?i:shall|must|hereby|ordered|is to|are to)\b")
TOLD = 0.7  # the confidence that a sentence tells the story or an argument, or is no part of the judgment


class WholeRuling(NamedTuple):
    """The `limbs` that settle the case, the most telling first, and the `further` orders that stand with them."""

    limbs: list[Excerpt]
    further: list[Excerpt]


def with_ruling(rows: list[StoredRow], operative: list[StoredRow]) -> tuple[WholeRuling, list[Excerpt]]:
    """Divides rows into the ruling and the other excerpts.

    The `operative` sentences are the ruling whatever their form, unless they surely tell the story. So is what is
    labelled a ruling right before them or soon after them. Any other is a reason if it is in the first person and no
    order, and is otherwise left out. Without them only the model says what the ruling is, so all of it is doubtful.
    """
    labelled = {row.index: row for row in rows if row.label == "RPC" and not CLOSING.fullmatch(row.text)}
    guessed = [row for row in labelled.values() if DISPOSES.search(row.text)][-1:] or [*labelled.values()][-1:]
    main = ordering(operative) or operative or guessed
    start = main[0].index if main else 0
    while start - 1 in labelled and not HOLDS.search(labelled[start - 1].text):
        start -= 1
    taken = {row.index for row in main}
    further, reached = [], max(taken, default=0)
    for index, row in labelled.items():
        if start <= index <= reached + (1 if Excerpt.of(row).doubtful else GAP) and index not in taken:
            further.append(row)
            reached = max(reached, index)
    ruling = WholeRuling(sorted(_limbs(main), key=lambda limb: not DISPOSES.search(limb.text)), _limbs(further))
    if not ordering(operative):
        ruling = WholeRuling(*([replace(limb, doubtful=True) for limb in limbs] for limbs in ruling))
    taken.update(row.index for row in further)
    others = whole_excerpts(row for row in rows if row.index not in taken)
    reasons = [replace(e, label="RATIO") for e in others if e.label == "RPC" and _is_a_reason(e.text)]
    return ruling, reasons + [excerpt for excerpt in others if excerpt.label != "RPC"]


def _is_a_reason(text: str) -> bool:
    return bool(OWN_VIEW.search(text)) and not PRONOUNCES.search(text)


def ordering(operative: list[StoredRow]) -> list[StoredRow]:
    """The sentences of the outcome, less signatures, strays that rule on nothing, and a summary's story."""
    last = max((row.index for row in operative if _rules(row)), default=math.inf)
    kept = [row for row in operative if not (row.index > last and _surely(row, "other") and row.text[-1:] != ".")]
    kept = [row for run in _runs(kept) if any(map(_rules, run)) for row in run] or kept
    told = [row for row in kept if _surely(row, "facts", "arguments") and not OWN_VIEW.search(row.text)]
    if not told:
        return kept
    return [row for row in kept if row not in told and (_rules(row) or ORDERS.search(row.text))]


def _runs(rows: list[StoredRow]) -> Iterator[list[StoredRow]]:
    edges = [at for at in range(1, len(rows)) if rows[at].index > rows[at - 1].index + 1]
    return (rows[start:end] for start, end in pairwise([0, *edges, len(rows)]))


def _rules(row: StoredRow) -> bool:
    return row.label == "RPC" or bool(DISPOSES.search(row.text))


def deciding(orders: list[StoredRow]) -> StoredRow:
    """The sentence to cite for the outcome: the first that both the model and its words show to be a ruling."""
    return max(orders, key=lambda row: (row.label == "RPC") + bool(DISPOSES.search(row.text)))


def _surely(row: StoredRow, *parts: str) -> bool:
    return PART_OF.get(row.label) in parts and row.confidence >= TOLD and not ORDERS.search(row.text)


def _limbs(operative: list[StoredRow]) -> list[Excerpt]:
    """Groups the ruling's sentences into excerpts. A bare number, or words that end in a colon, join the next."""
    runs: list[list[StoredRow]] = []
    for row in operative:
        if not (runs and row.follows(runs[-1][-1]) and LEADS_IN.search(runs[-1][-1].text)):
            runs.append([])
        runs[-1].append(replace(row, label="RPC") if row.label in KNOWN else row)
    return [Excerpt.of(*run) for run in runs if any(map(str.isalpha, "".join(row.text for row in run)))]
