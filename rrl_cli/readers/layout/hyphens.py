"""Words broken by a line end: "con-stitutional" loses its hyphen and "fact-finding" keeps it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container
from functools import cache, cached_property
from itertools import pairwise

SOFT = "\xad"
GAP = r"[-‐\xad][^\S\r\n\f]*+[\r\n\f]\s*+|\xad"
HAS_GAP = re.compile(GAP)
BREAK = re.compile(rf"(?<![^\W_])([^\W_]++)({GAP})(?=([^\W_]+))")
DASH = re.compile(r"([–—])(?<=\w.)[^\S\r\n\f]*+[\r\n\f]\s*+(?=\w)")
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
PREFIXES = frozenset({"anti", "co", "ex", "non", "quasi", "self", "semi", "vis"})
AMERICAN = {"our": "or", "enc": "ens", "ise": "ize", "isa": "iza", "isi": "izi", "tre": "ter"}
BRITISH = re.compile(rf"(?<=..)(?:{'|'.join(AMERICAN)})")
CONJUNCTIONS = frozenset({"and", "or"})


@cache
def _dictionary() -> Container[str]:
    from spellchecker import SpellChecker

    return SpellChecker(language="en").word_frequency.dictionary


def _is_known(word: str) -> bool:
    """The dictionary is American, so British spellings are tried in their American form too."""
    american = BRITISH.sub(lambda match: AMERICAN[match[0]], word)
    return word in _dictionary() or american in _dictionary()


class Hyphens:
    """Decides by the document's own spelling, then by a dictionary, then by the habit of its typesetter."""

    def __init__(self, text: str) -> None:
        self._text = text

    def mend(self, text: str, keep_form_feeds: bool = False) -> str:
        """`text` with its broken words joined, and the soft hyphens that stand for visible ones made visible."""
        if text.isprintable():  # so it has no line end and no soft hyphen
            return text
        text = DASH.sub(lambda match: match[1] + "\f" * (keep_form_feeds and match[0].count("\f")), text)
        if not HAS_GAP.search(text):
            return text
        return BREAK.sub(lambda match: self._joined(match, keep_form_feeds), text).replace(SOFT, "-")

    def _joined(self, match: re.Match[str], keep_form_feeds: bool) -> str:
        left, gap, right = match.groups()
        if right in CONJUNCTIONS and gap != SOFT and not self._spelt(left, right):
            return match[0]  # "pre- and post-trial"
        hyphen = "" if self._is_one_word(left, right) else gap[0]
        return left + hyphen + ("\f" * gap.count("\f") if keep_form_feeds else "")

    def _is_one_word(self, left: str, right: str) -> bool:
        if not (left + right).isalpha() or (right[0].isupper() and not (left + right).isupper()):
            return False
        left, right = left.lower(), right.lower()
        if evidence := self._spelt(left, right):
            return evidence > 0
        compound = left in PREFIXES or (self._is_word(left) and self._is_word(right))
        if _is_known(left + right):
            return not compound or self._habit >= 0
        return not compound and self._habit > 0

    def _is_word(self, part: str) -> bool:
        return len(part) > 2 and _is_known(part)

    def _spelt(self, left: str, right: str) -> int:
        """How much more often the document writes the two parts as one word than with a hyphen."""
        return self._words[(left + right).lower()] - self._words[f"{left}-{right}".lower()]

    @cached_property
    def _words(self) -> Counter[str]:
        words = Counter(WORD.findall(self._text.lower()))
        for word, count in list(words.items()):
            if len(parts := word.split("-")) > 2:
                words.update({f"{left}-{right}": count for left, right in pairwise(parts)})
        return words

    @cached_property
    def _habit(self) -> int:
        """Positive where the typesetter breaks words, negative where lines break only at real hyphens."""
        votes = (self._spelt(left, right) for left, _, right in BREAK.findall(self._text))
        return sum((vote > 0) - (vote < 0) for vote in votes)
