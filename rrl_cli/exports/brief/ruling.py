"""The sentences that settle a case, which a brief quotes before any others."""

from __future__ import annotations

import re
from dataclasses import replace

from rrl_cli.core.labels import KNOWN
from rrl_cli.exports.brief.excerpts import Excerpt, whole_excerpts
from rrl_cli.exports.rows import Row

DISPOSES = re.compile(
    r"\b(?:allow|dismiss|affirm|revers|remand|remit|quash|vacat|acquit|convict|grant|den[iy]|refus|reject|dispos)"
    r"(?:e|ed|s|es|ted)?\b|\b(?:set aside|upheld|uphold|fails?|succeeds?|violation)\b",
    re.IGNORECASE,
)
OWN_VIEW = re.compile(r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur|[Tt]his Court)\b")
LEADS_IN = re.compile(r"^\W*(?:\w{1,3}\W*)?$|:$")


def with_ruling(rows: list[Row], operative: list[Row]) -> tuple[list[Excerpt], list[Excerpt]]:
    """Divides rows into the ruling's excerpts and the others. Those that dispose of the case come first.

    The `operative` sentences are the ruling whatever their form, and whichever of our labels they have. What is
    labelled a ruling before them is a reason if it is in the first person, and otherwise may be another court's and is
    left out. Without them only the model says what the ruling is, so all of it is doubtful.
    """
    taken = {row.index for row in operative}
    others = whole_excerpts(row for row in rows if row.index not in taken)
    if not operative:
        others = [replace(excerpt, doubtful=True) if excerpt.label == "RPC" else excerpt for excerpt in others]
        last = [excerpt for excerpt in others if excerpt.label == "RPC" and DISPOSES.search(excerpt.text)][-1:]
        return last, [excerpt for excerpt in others if excerpt not in last]
    early = {excerpt.index for excerpt in others if excerpt.label == "RPC" and excerpt.index < operative[0].index}
    reasons = [replace(e, label="RATIO") for e in others if e.index in early and OWN_VIEW.search(e.text)]
    limbs = sorted(_limbs(operative), key=lambda limb: not DISPOSES.search(limb.text))
    return limbs, reasons + [excerpt for excerpt in others if excerpt.index not in early]


def _limbs(operative: list[Row]) -> list[Excerpt]:
    """Groups the ruling's sentences into excerpts. A bare number, or words that end in a colon, join the next."""
    runs: list[list[Row]] = []
    for row in operative:
        if not (runs and LEADS_IN.search(runs[-1][-1].text)):
            runs.append([])
        runs[-1].append(replace(row, label="RPC") if row.label in KNOWN else row)
    return [Excerpt.of(*run) for run in runs]
