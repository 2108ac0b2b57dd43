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


def with_ruling(rows: list[Row], operative: list[Row]) -> tuple[list[Excerpt], list[Excerpt]]:
    """The ruling, with what disposes of the case first, and the other excerpts.

    The `operative` sentences are the ruling whatever their form, and whichever of our labels they have. What is
    labelled a ruling before them may be another court's, and is left out. Without them only the model says what the
    ruling is, so all of it is doubtful.
    """
    taken = {row.index for row in operative}
    others = whole_excerpts(row for row in rows if row.index not in taken)
    if not operative:
        others = [replace(excerpt, doubtful=True) if excerpt.label == "RPC" else excerpt for excerpt in others]
        last = [excerpt for excerpt in others if excerpt.label == "RPC" and DISPOSES.search(excerpt.text)][-1:]
        return last, [excerpt for excerpt in others if excerpt not in last]
    limbs = [Excerpt.of(replace(row, label="RPC") if row.label in KNOWN else row) for row in operative]
    others = [excerpt for excerpt in others if excerpt.label != "RPC" or excerpt.index > limbs[0].index]
    return sorted(limbs, key=lambda limb: not DISPOSES.search(limb.text)), others
