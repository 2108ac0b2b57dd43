"""Whether a word is English. The dictionary loads on first use."""

from __future__ import annotations

import re
from collections.abc import Container
from functools import cache

AMERICAN = {"our": "or", "enc": "ens", "ise": "ize", "isa": "iza", "isi": "izi", "tre": "ter"}
BRITISH = re.compile(rf"(?<=..)(?:{'|'.join(AMERICAN)})")


@cache
def _dictionary() -> Container[str]:
    from spellchecker import SpellChecker

    return SpellChecker(language="en").word_frequency.dictionary


def is_known(word: str) -> bool:
    """Whether the word is in the dictionary. That is American, so British spellings are also tried converted."""
    american = BRITISH.sub(lambda match: AMERICAN[match[0]], word)
    return word in _dictionary() or american in _dictionary()
