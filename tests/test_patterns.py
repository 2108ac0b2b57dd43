"""Before 3.11.5, Python matches a possessive repeat of a group wrongly, and Debian 12 has 3.11.2."""

import re
from pathlib import Path

import rrl_cli

POSSESSIVE_GROUP = re.compile(r"(?<![\\(])\)(?:[*+?]|\{+[\d,]+\}+)\+")


def test_a_group_is_made_atomic_and_never_possessive():
    files = [path for path in Path(rrl_cli.__file__).parent.rglob("*") if path.suffix in (".py", ".toml")]
    assert files and [path.name for path in files if POSSESSIVE_GROUP.search(path.read_text("utf-8"))] == []
