"""Each court's style, as data: one TOML file for a court, with a table for each topic."""

from __future__ import annotations

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


def styles(topic: str) -> dict[str, dict[str, Any]]:
    """The table `topic` of each court that has one, by the name of the court's file."""
    return {court: tables[topic] for court, tables in _files() if topic in tables}


@cache
def _files() -> list[tuple[str, dict[str, Any]]]:
    paths = sorted(Path(__file__).parent.glob("*.toml"))
    return [(path.stem, tomllib.loads(path.read_text("utf-8"))) for path in paths]
