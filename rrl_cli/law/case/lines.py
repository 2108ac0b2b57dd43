"""Restores a first page's line breaks. Readers join short lines, so labels such as "Citation:" show where they were."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rrl_cli.law.case.patterns import pooled
from rrl_cli.readers.layout.cues import words

RULE = re.compile(r"[_=*│┐┘─═—-](?: ?[_=*─═—-]){3,}|[│┐┘]|llllllll+| \)(?= |$)(?<!\w\w \))|(?<= \))\)|^\) ")
QUALIFIER = re.compile(r"(?i)(?:\b(?:neutral|appeal|and|of|for|the|in|on|sca|(?-i:Court)|d\.c\.) |[(\[])$")
VERBS = words(
    "is are was were has have had be been we that which it he she they this these said held filed appeals see must "
    "may should would will not did does seeks challenges"
)


def pieces_of(sentence: str) -> Iterator[tuple[str, bool]]:
    """The pieces of a sentence, with a line feed before each label, and whether each is running text."""
    text = pooled("labels", r"\b(?=[A-Zaco]){}").sub(_on_new_line, RULE.sub("\n", sentence))
    text = pooled("whole_labels", "^({}) (?=[A-Z])").sub("\\1\n", text)
    return ((part, _is_prose(part)) for part in text.splitlines(keepends=True))


def parted(heading: str) -> str:
    """The text of a caption, with a line feed wherever the courts' patterns say that a line starts or ends."""
    text = pooled("starts", " (?={})").sub("\n", heading)
    return pooled("ends", r"(?<![A-Z0-9])({}) ?(?=[A-Z\[]|(?<=\) )|(?<= )[0-9]{{5}})").sub("\\1\n", text)


def has_verb(text: str) -> bool:
    return not VERBS.isdisjoint(text.split())


def _on_new_line(label: re.Match[str]) -> str:
    qualified = QUALIFIER.search(label.string, max(0, label.start() - 12), label.start())
    return label[0] if qualified else f"\n{label[0]}"


def _is_prose(text: str) -> bool:
    parts = text.replace("of appeals", "").split()
    if parts[:1] in (["See"], ["See,"], ["Cf."], ["Compare"]):  # what follows is another case
        return True
    if len(parts) < 7:
        return False
    verbs, small = sum(map(VERBS.__contains__, parts)), sum(map(str.islower, parts)) / len(parts)
    if verbs:
        return small > (0.3 if verbs > 1 else 0.4)
    return small > 0.6 and len(parts) > 24 and not (parts[0].isupper() and len(parts[0]) > 3)
