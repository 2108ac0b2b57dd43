"""Compiles the `[case]` patterns of the courts' files, expanding placeholders such as <DATE>."""

from __future__ import annotations

import re
from functools import cache

from rrl_cli.law.courts import styles


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """The pattern, expanded and compiled. It ignores case, and ^ and $ match at the edges of a line."""
    return re.compile(_expanded(pattern), re.IGNORECASE | re.MULTILINE)


@cache
def pooled(key: str, frame: str = "{}") -> re.Pattern[str]:
    """One case-sensitive pattern that matches any court's patterns under `key`, put in place of {} in `frame`."""
    patterns = "|".join(pattern for style in styles("case").values() for pattern in style.get(key, ()))
    return re.compile(_expanded(frame.format(f"(?:{patterns})")), re.MULTILINE)


def _expanded(pattern: str) -> str:
    words = {word: meaning for style in styles("case").values() for word, meaning in style.get("words", {}).items()}
    return re.sub(r"<([A-Z]+)>", lambda word: f"(?i:{_expanded(words[word[1]])})", pattern)
