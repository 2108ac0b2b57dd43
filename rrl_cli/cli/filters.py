"""The options with which `export` and `show` pick sentences."""

from __future__ import annotations

from typing import Annotated

import typer

RoleOption = Annotated[
    list[str] | None,
    typer.Option("--role", metavar="ROLE", help="Keep only this role. Repeat it, or list several: RATIO,RPC."),
]
PartOption = Annotated[
    list[str] | None,
    typer.Option(
        "--part", metavar="PART", help="Keep only these parts: facts, issue, arguments, reasoning, ruling, other."
    ),
]
MinConfidenceOption = Annotated[
    float,
    typer.Option(
        "--min-confidence",
        min=0,
        max=1,
        help="Keep only sentences with at least this confidence: in the part, if only --part is given.",
    ),
]
OpinionOption = Annotated[
    list[str] | None,
    typer.Option(
        "--opinion", metavar="OPINION", help="Keep only these opinions: majority, concurrence, dissent, unknown."
    ),
]
VoiceOption = Annotated[
    list[str] | None,
    typer.Option("--voice", metavar="VOICE", help="Keep only these voices: court, quotation, editorial, unknown."),
]


def listed(values: list[str] | None) -> tuple[str, ...]:
    """The items of an option that may be repeated and may hold commas."""
    return tuple(item.strip() for value in values or () for item in value.split(",") if item.strip())
