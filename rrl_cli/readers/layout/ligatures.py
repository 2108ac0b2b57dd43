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
LOST_BASE = 0xF8C0  # a control code within a word is moved to the private character so far above it
# Where TeX's two encodings have the ligatures, whose codes come through if a font gives no letters for them.
IN_TEX = {
    chr(LOST_BASE + first + step): letters
    for first in (0x0B, 0x1B)
    for step, letters in enumerate(("ff", "fi", "fl", "ffi", "ffl"))
}


def spelt_out(text: str) -> str:
    return text if text.isascii() else LIGATURE.sub(lambda match: LETTERS[match[0]], text)


class StrayLigatures:
    """The stray characters of a text that stand for ligatures, because they make English of most of their words."""

    def __init__(self, text: str) -> None:
        words: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
        for start, stray, end in STRAY_WORD.findall(text) if STRAY.search(text) else ():
            if len(start + end) > (stray not in IN_TEX):
                words[stray].add((start, end))
        self._letters: dict[str, list[str]] = {}  # the likeliest first
        doubtful: dict[str, list[str]] = {}
        for stray, parts in words.items():
            candidates = dict.fromkeys([IN_TEX.get(stray, "fi"), *CANDIDATES])
            votes = Counter(letters for letters in candidates for a, b in parts if is_known(f"{a}{letters}{b}".lower()))
            fitted = sum(any(is_known(f"{a}{letters}{b}".lower()) for letters in votes) for a, b in parts)
            without = sum(is_known(f"{a}{b}".lower()) for a, b in parts)  # it may be a bullet or a space
            ranked = [letters for letters, _ in votes.most_common()]
            if fitted > len(parts) / 2:
                is_sure = fitted > without or (ranked[0] == IN_TEX.get(stray) and votes[ranked[0]] >= without)
                (self._letters if is_sure else doubtful)[stray] = ranked
        taken = {ranked[0] for ranked in self._letters.values()}
        for stray, ranked in doubtful.items() if taken else ():  # a font that loses one ligature loses the others
            if free := [letters for letters in ranked if letters[0] == "f" and letters not in taken]:
                self._letters[stray] = free
        self._table = {ord(stray): ranked[0] for stray, ranked in self._letters.items()}

    def spelt_out(self, text: str) -> str:
        return STRAY_WORD.sub(self._word, text).translate(self._table) if self._table else text

    def _word(self, match: re.Match[str]) -> str:
        """Each word chooses for itself, since a file may give one character for all its ligatures."""
        start, stray, end = match.groups()
        words = (f"{start}{letters}{end}" for letters in self._letters.get(stray, ()))
        return next((word for word in words if is_known(word.lower())), match[0])
