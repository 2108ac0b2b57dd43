"""Which indented paragraphs are quotations. Courts also indent their own lists and orders."""

from __future__ import annotations

import re
from itertools import groupby
from operator import attrgetter

from rrl_cli.core.records import BLOCKQUOTE, SET_OFF, Sentence
from rrl_cli.readers.layout.cues import starts_item
from rrl_cli.readers.layout.headings import is_prose

QUOTING = re.compile(
    r"(?i)\b(?:provid(?:es?|ed|ing)|reads?|stat(?:es?|ed|ing)|sa(?:ys?|id)|wrote|observed|defin(?:es|ed)|reproduced"
    r"|quoted?|extracted|terms|section|article)\b[^.]{0,80}[:.][-–— ]*$"
)
ORDERING = re.compile(
    r"(?i)\b(?:(?:we|i)(?: \w+){0,2} (?:order|direct|declare|hold|conclude|answer)|following (?:orders?|directions)"
    r"|ordered(?: and \w+)?(?: that| as follows)?(?=:))\b[^.]{0,40}:"
)


def with_indents_read(sentences: list[Sentence]) -> list[Sentence]:
    """The sentences, where each run of paragraphs that are set off has the voice `quotation` or none."""
    if SET_OFF.isdisjoint(map(attrgetter("voice"), sentences)):
        return sentences
    read: list[Sentence] = []
    lead_in = ""
    for set_off, group in groupby(sentences, key=lambda sentence: sentence.voice in SET_OFF):
        run = list(group)
        texts = [" ".join(sentence.text for sentence in own) for _, own in groupby(run, key=attrgetter("paragraph"))]
        if set_off:
            voice = "quotation" if _is_quotation(lead_in, texts, tagged=run[0].voice == BLOCKQUOTE) else ""
            run = [sentence._replace(voice=voice) for sentence in run]
        read += run
        lead_in = texts[-1][-150:]
    return read


def _is_quotation(lead_in: str, texts: list[str], tagged: bool) -> bool:
    if not lead_in or not any(map(is_prose, texts)):  # a caption, a summary on the cover or a signature
        return False
    if texts[0][0] in "“\"‘‛'" or texts[-1].rstrip(".").endswith(("”", '"')):
        return True
    if ORDERING.search(lead_in):
        return False
    if starts_item(texts[0]):
        return QUOTING.search(lead_in) is not None
    return tagged or lead_in.rstrip("-–— ").endswith(":")
