"""Ligatures, written out as their letters so that "ﬁled" is found as "filed"."""

from __future__ import annotations

import re
from collections import Counter, defaultdict

from rrl_cli.readers.layout.dictionary import is_known

LETTERS = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
LETTERS |= {"\uf001": "fi", "\uf002": "fl"}  # where many fonts keep these two
LIGATURE = re.compile(f"[{''.join(LETTERS)}]")
# What PDF files give for a ligature that has no letters of its own: a private character, or a Latin one by mistake.
STRAYS = "\ue000-\uf8ff\ufffdƟƩƫŌƞ"
STRAY = re.compile(f"[{STRAYS}]")
STRAY_WORD = re.compile(f"(?<![A-Za-z{STRAYS}])([A-Za-z]*+)([{STRAYS}])([a-z]*+)(?![A-Z{STRAYS}])")
CANDIDATES = ("fi", "fl", "ff", "ffi", "ffl", "ti", "tt", "tti", "ft", "tf", "Th", "st", "ct")


def spelt_out(text: str) -> str:
    return text if text.isascii() else LIGATURE.sub(lambda match: LETTERS[match[0]], text)


def stray_ligatures(text: str) -> dict[int, str]:
    """The letters for each stray character that makes English of most of the words that it is in."""
    words: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
    for start, stray, end in STRAY_WORD.findall(text) if STRAY.search(text) else ():
        if len(start + end) > 1:
            words[stray].add((start, end))
    table = {}
    for stray, parts in words.items():
        votes = Counter(letters for letters in CANDIDATES for a, b in parts if is_known(f"{a}{letters}{b}".lower()))
        without = sum(is_known(f"{a}{b}".lower()) for a, b in parts)  # it may be a bullet or a space
        for letters, count in votes.most_common(1):
            if count > max(len(parts) / 2, without):
                table[ord(stray)] = letters
    return table
