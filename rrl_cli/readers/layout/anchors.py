"""Where footnote marks stood, found again in the finished text by the words before them.

Between the two, words are joined, spaces collapsed and stamps removed, so an offset taken early would not hold.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from rrl_cli.readers.layout.cues import NOTE_MARK

NOT_FOUND = -1
LETTERS = 40  # of the words before a mark, which are compared
WORD = re.compile(r"([A-Za-z0-9]+)[^\sA-Za-z0-9]*")


class Mark(NamedTuple):
    """A footnote's mark, and the text that it followed."""

    label: str
    before: str


def note_offsets(text: str, notes: Sequence[str], marks: Sequence[Mark]) -> list[int]:
    """For each note, where its mark stood. Notes that share a label take their marks in order, if the counts agree."""
    places: defaultdict[str, list[int]] = defaultdict(list)
    for mark, place in zip(marks, _places(text, marks) if notes else (), strict=False):
        for label in mark.label.split(","):
            places[label.strip()].append(place)
    owners: defaultdict[str, list[int]] = defaultdict(list)
    for index, note in enumerate(notes):
        if found := NOTE_MARK.match(note):
            owners[found[1]].append(index)
    offsets = [NOT_FOUND] * len(notes)
    for label, own in owners.items():
        if len(own) in (1, len(places[label])):
            for index, place in zip(own, places[label], strict=False):
                offsets[index] = place
    return offsets


def _places(text: str, marks: Sequence[Mark]) -> list[int]:
    """A mark is placed if its words occur as often as marks follow them, or only once between its neighbours."""
    keys = ["".join(WORD.findall(mark.before))[-LETTERS:] for mark in marks]
    found, counts = _ends(text, set(keys) - {""}), Counter(keys)
    sure = {key: iter(ends) for key, ends in found.items() if len(ends) == counts[key]}
    places = [next(sure[key]) if key in sure else NOT_FOUND for key in keys]
    anchors = [(-1, 0), *((index, places[index]) for index, key in enumerate(keys) if key in sure)]
    for (first, start), (last, end) in pairwise([*anchors, (len(keys), len(text) + 1)]):
        for index in range(first + 1, last):
            ends = found[keys[index]]
            if bisect_left(ends, end) - (own := bisect_right(ends, start)) == 1:
                places[index] = ends[own]
    return places


def _ends(text: str, keys: set[str]) -> defaultdict[str, list[int]]:
    """For each key, the ends of the words at which the text's letters and digits end in it."""
    words = list(WORD.finditer(text)) if keys else []
    letters, lengths = "".join(word[1] for word in words), set(map(len, keys))
    found: defaultdict[str, list[int]] = defaultdict(list)
    endings = {key[-3:] for key in keys}
    for word, end in zip(words, accumulate(len(word[1]) for word in words), strict=True):
        if any(letters[max(0, end - length) : end] in endings for length in (1, 2, 3)):
            for key in keys.intersection(letters[end - length : end] for length in lengths if length <= end):
                found[key].append(word.end())
    return found
