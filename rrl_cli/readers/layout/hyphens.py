"""Words broken by a line end: "con-stitutional" loses its hyphen and "fact-finding" keeps it."""

from __future__ import annotations

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise

from rrl_cli.readers.layout.cues import words
from rrl_cli.readers.layout.dictionary import is_known
from rrl_cli.readers.layout.ligatures import spelt_out

SOFT = "\xad"
GAP = r"[-‐\xad][^\S\r\n\f]*+[\r\n\f]\s*+|\xad"
HAS_GAP = re.compile(GAP)
# The "-v-" of a caption is no broken word.
BREAK = re.compile(rf"(?<![^\W_])(?<!^-)(?<!\s-)([^\W_]++)({GAP})(?=([^\W_]+))")
DASH = re.compile(r"([–—])(?<=\w.)[^\S\r\n\f]*+[\r\n\f]\s*+(?=\w)")
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
PREFIXES = frozenset({"anti", "co", "ex", "non", "quasi", "self", "semi", "vis"})
# The dictionary lacks most technical words. These open many of them and take no hyphen.
COMBINING = words(
    """
    acetyl adeno amino angio arterio arthro bio brady broncho carbo carcino cardio cerebro chemo chloro cortico cranio
    cyclo cyto dermato dys electro encephalo endo entero erythro ethyl fibro fluoro gastro geo gluco glyco haemato haemo
    hemato hemo hepato hetero histo homo hydro hydroxy hyper hypo immuno iso laparo leuco leuko lipo lympho macro methyl
    micro mono musculo myelo myo nano nephro neuro nitro onco ortho osteo oxy patho pharmaco phenyl phospho photo physio
    pneumo poly psycho radio spectro tachy tele tetra thermo thrombo vaso
    """
)
# These close a compound, whatever opens it.
TAILS = words(
    """
    associated based bound containing controlled dependent derived driven free induced like mediated negative owned
    positive related resistant sensitive specific treated type alia facie facto fide fides initio judicata jure
    motu novo parte rata se
    """
)
NAME_PREFIXES = words("Mc Mac Fitz De Di Du La Le")  # of surnames with a capital inside
CONJUNCTIONS = frozenset({"and", "or"})


class Hyphens:
    """Joins words that a line end broke.

    It decides on the hyphen by the document's spelling elsewhere, then by a dictionary, then by whether the document
    breaks words at all.
    """

    def __init__(self, text: str) -> None:
        self._text = text

    def mend(self, text: str, keep_form_feeds: bool = False) -> str:
        """`text` with broken words joined, ligatures spelt out, and soft hyphens that stand for visible ones shown."""
        text = spelt_out(text)
        if text.isprintable():  # so it has no line end and no soft hyphen
            return text
        text = DASH.sub(lambda match: match[1] + "\f" * (keep_form_feeds and match[0].count("\f")), text)
        if not HAS_GAP.search(text):
            return text
        return BREAK.sub(lambda match: self._joined(match, keep_form_feeds), text).replace(SOFT, "-")

    def _joined(self, match: re.Match[str], keep_form_feeds: bool) -> str:
        left, gap, right = match.groups()
        if right in CONJUNCTIONS and gap != SOFT and not self._votes_for_joining(left, right):
            return match[0]  # "pre- and post-trial"
        hyphen = "" if self._is_one_word(left, right) else gap[0]
        return left + hyphen + ("\f" * gap.count("\f") if keep_form_feeds else "")

    def _is_one_word(self, left: str, right: str) -> bool:
        if not (left + right).isalpha():
            return False
        if evidence := self._votes_for_joining(left, right):
            return evidence > 0
        if left in NAME_PREFIXES and right[0].isupper() and right.lower() not in TAILS:
            return True
        if right[0].isupper() and not (left + right).isupper():
            return False
        left, right = left.lower(), right.lower()
        compound = left in PREFIXES or (self._is_word(left) and self._is_word(right))
        if is_known(left + right):
            return not compound or self._word_breaking >= 0
        if right in TAILS or self._word_breaking < 0:
            return False
        return left in COMBINING or (not compound and (self._word_breaking > 0 or not self._is_word(right)))

    def _is_word(self, part: str) -> bool:
        return len(part) > 2 and is_known(part)

    def _votes_for_joining(self, left: str, right: str) -> int:
        """How much more often the document writes the two parts as one word than with a hyphen."""
        return self._words[(left + right).lower()] - self._words[f"{left}-{right}".lower()]

    @cached_property
    def _words(self) -> Counter[str]:
        counts = Counter(WORD.findall(self._text.lower()))
        for word, count in list(counts.items()):
            if len(parts := word.split("-")) > 2:
                counts.update({f"{left}-{right}": count for left, right in pairwise(parts)})
        return counts

    @cached_property
    def _word_breaking(self) -> int:
        """Positive where the typesetter breaks words, negative where lines break only at real hyphens."""
        breaks = ((left.lower(), right.lower()) for left, _, right in BREAK.findall(self._text))
        votes = (self._votes_for_joining(left, right) or self._must_be_one_word(left, right) for left, right in breaks)
        return sum((vote > 0) - (vote < 0) for vote in votes)

    def _must_be_one_word(self, left: str, right: str) -> bool:
        """Whether the parts can only be one broken word, as in "con-stitutional"."""
        return is_known(left + right) and left not in PREFIXES and not (is_known(right) and self._is_word(left))
