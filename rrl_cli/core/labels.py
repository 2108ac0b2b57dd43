"""The label schemes of the shipped models."""

from __future__ import annotations

from dataclasses import dataclass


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


def describe(code: str) -> Label:
    """The label with this code: one of ours, or a user's own, which is named after its code."""
    name = code.replace("_", " ").lower()
    return KNOWN.get(code, Label(code, name, name.capitalize()))
