"""The label schemes of the shipped models."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rrl_cli.core.records import Kind


@dataclass(frozen=True, slots=True)
class Label:
    """`code` is what rows carry, `name` is what the label space embeds, and `description` is for people."""

    code: str
    name: str
    description: str


JUDGMENT = (
    Label("PREAMBLE", "preamble", "Court, parties, judges and headnote"),
    Label("FAC", "facts", "The events that led to the case"),
    Label("RLC", "ruling by the lower court", "What the lower courts decided, and why"),
    Label("ISSUE", "issue", "The questions that the court sets itself"),
    Label("ARG_PETITIONER", "argument of the petitioner", "What the petitioner or appellant argues"),
    Label("ARG_RESPONDENT", "argument of the respondent", "What the respondent argues"),
    Label("ANALYSIS", "analysis", "The court's discussion of evidence and law"),
    Label("STA", "statute", "Statutes and rules, quoted or described"),
    Label("PRE_RELIED", "precedent relied on", "Earlier cases that the court follows"),
    Label("PRE_NOT_RELIED", "precedent not relied on", "Earlier cases that the court declines to follow"),
    Label("RATIO", "ratio of the decision", "The reason for the decision"),
    Label("RPC", "ruling by the present court", "This court's ruling"),
    Label("NONE", "none", "Anything else"),
)

ABSTRACT = (
    Label("BACKGROUND", "background", "What was known, and why it matters"),
    Label("OBJECTIVE", "objective", "What the study set out to do"),
    Label("METHODS", "methods", "How it was done"),
    Label("RESULTS", "results", "What was found"),
    Label("CONCLUSIONS", "conclusions", "What the findings mean"),
    Label("OTHER", "other", "Funding, registration and links"),
)

KNOWN = {label.code: label for label in JUDGMENT + ABSTRACT}
SCHEMES: dict[Kind, set[str]] = {
    "judgment": {label.code for label in JUDGMENT},
    "abstract": {label.code for label in ABSTRACT},
}

PARTS = {
    "facts": ("FAC", "RLC"),
    "issue": ("ISSUE",),
    "arguments": ("ARG_PETITIONER", "ARG_RESPONDENT"),
    "reasoning": ("ANALYSIS", "STA", "PRE_RELIED", "PRE_NOT_RELIED", "RATIO"),
    "ruling": ("RPC",),
    "other": ("PREAMBLE", "NONE"),
}
PART_OF = {code: part for part, codes in PARTS.items() for code in codes}


def kind_of_scheme(codes: Sequence[str]) -> Kind | None:
    """The kind of document whose shipped models have just these labels."""
    return next((kind for kind, own in SCHEMES.items() if set(codes) == own), None)


def parts_of(codes: Sequence[str]) -> list[str]:
    """Each label's part of a judgment. In a scheme with any other label, each label is a part of its own."""
    return [PART_OF[code] for code in codes] if set(codes) <= set(PART_OF) else list(codes)


def describe(code: str) -> Label:
    """The label with this code: one of ours, or a user's own, which is named after its code."""
    name = code.replace("_", " ").lower()
    return KNOWN.get(code, Label(code, name, name.capitalize()))
